//! A run whose exact odds are at hand gives the true answer, whatever its sample says.

use crate::drawing::Drawing;
use crate::sandbox::Sandbox;

/// X's wins between hard bots in percent, from tests/reference/odds.tsv.
const CORNER: f32 = 35.665;
const EDGE: f32 = 26.895;
const CENTRE: f32 = 30.0;

#[test]
fn the_headline_of_a_plain_run_names_the_corners() {
    let sandbox = Sandbox::new();
    let mut misleading_samples = 0;
    for seed in 0..40 {
        let printed = sandbox
            .run(&format!("run --seed {seed} --no-chart"))
            .ok()
            .out;
        let sentence = printed.lines().nth(1).unwrap();
        assert!(sentence.starts_with("The corners win most ("), "{sentence}");
        if sentence.contains("the centre leads") {
            assert!(sentence.contains("(35.7%) by the exact odds"), "{sentence}");
            misleading_samples += 1;
        }
    }
    assert!(misleading_samples > 0);
}

#[test]
fn a_sample_that_settles_it_speaks_for_itself() {
    let run = Sandbox::new()
        .run("run --seed 1 --games 1e4 --no-chart")
        .ok();
    run.says("every other opening is clearly behind")
        .does_not_say("exact odds");
}

#[test]
fn the_truth_is_by_the_metric_and_the_position_of_the_run() {
    let sandbox = Sandbox::new();
    for flags in ["--metric unbeaten", "--from 4", "--o easy --fields 0,1"] {
        let exact = sandbox.run(&format!("exact {flags}")).ok().out;
        let truth = exact.lines().nth(1).unwrap().split(").").next().unwrap();
        sandbox
            .run(&format!("run --seed 1 --games 3 --no-chart {flags}"))
            .ok()
            .says(&format!("{truth}) by the exact odds."));
    }
}

#[test]
fn rows_of_unknown_bots_get_no_exact_odds() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart").ok();
    let plot = sandbox.feed("plot - -o chart.svg", sandbox.read("statistics.txt"));
    plot.ok().does_not_say("exact");
    assert!(!sandbox.text("chart.svg").contains("exact"));
}

#[test]
fn each_bar_has_its_exact_rate_and_the_name_of_its_class() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 -o chart.svg").ok();
    let drawing = Drawing::of(&sandbox.text("chart.svg"));
    let expected = [
        CORNER, EDGE, CORNER, EDGE, CENTRE, EDGE, CORNER, EDGE, CORNER,
    ];
    let drawn = drawing.exact_rates();
    assert_eq!(drawn.len(), expected.len());
    for (drawn, expected) in drawn.iter().zip(expected) {
        assert!((drawn - expected).abs() < 0.2, "{drawn} for {expected}");
    }
    let count = |name: &str| {
        drawing
            .texts
            .iter()
            .filter(|text| text.content == name)
            .count()
    };
    assert_eq!([count("corner"), count("edge"), count("centre")], [4, 4, 1]);
}

#[test]
fn no_run_is_advised_to_settle_an_exact_tie() {
    let run = Sandbox::new().run("run --from 0,1 --x perfect --o perfect --no-chart");
    run.ok()
        .says("by the exact odds")
        .does_not_say("would settle it");
}
