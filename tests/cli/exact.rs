use serde_json::json;

use crate::sandbox::{Sandbox, column, reference};

const ODDS: &str = include_str!("../reference/odds.tsv");
const EXPERT_ODDS: &str = include_str!("../reference/expert-odds.tsv");

#[test]
fn exact_matches_every_reference_row() {
    let (sandbox, rows) = (
        Sandbox::new(),
        [reference(ODDS), reference(EXPERT_ODDS)].concat(),
    );
    for case in rows.chunk_by(|one, other| one.0 == other.0) {
        let exact = sandbox
            .run(&format!("exact {} --format json", case[0].0))
            .json();
        for (flags, cells) in case {
            let field = &exact["fields"][cells[0].parse::<usize>().unwrap()];
            for (key, expected) in ["p_win", "p_draw", "p_loss"].into_iter().zip(&cells[1..]) {
                assert!(
                    (field[key].as_f64().unwrap() - expected.parse::<f64>().unwrap()).abs() < 1e-9,
                    "{flags}"
                );
            }
            assert_eq!(field["perfect_play"], cells[4], "{flags}");
        }
    }
}

#[test]
fn runs_lie_within_five_standard_errors_of_the_reference() {
    let (sandbox, rows) = (
        Sandbox::new(),
        [reference(ODDS), reference(EXPERT_ODDS)].concat(),
    );
    for case in rows.chunk_by(|one, other| one.0 == other.0) {
        let games: f64 = if case[0].0.contains("perfect") || case[0].0.contains("expert") {
            1e4
        } else {
            2e5
        };
        let run = sandbox
            .run(&format!(
                "run {} --games {games} --seed 1 --no-rows --no-chart --format json",
                case[0].0
            ))
            .json();
        for (flags, cells) in case {
            let field = &run["fields"][cells[0].parse::<usize>().unwrap()];
            for (key, chance) in ["wins", "draws", "losses"].into_iter().zip(&cells[1..]) {
                let (count, chance) =
                    (field[key].as_f64().unwrap(), chance.parse::<f64>().unwrap());
                assert!(
                    (count - games * chance).abs()
                        <= 5.0 * (games * chance * (1.0 - chance)).sqrt(),
                    "{flags}: {field}"
                );
            }
        }
    }
}

#[test]
fn the_fractions_of_corner_edge_and_centre_are_the_known_ones() {
    for (flags, expected) in [
        (
            "",
            "719/2016 2629/5040 409/3360, 2711/10080 4759/10080 29/112, 3/10 79/120 1/24",
        ),
        (
            "--x easy --o easy",
            "17/28 9/70 37/140, 15/28 9/70 47/140, 97/140 4/35 27/140",
        ),
        (
            "--x expert --o expert",
            "43/112 59/112 5/56, 23/112 61/112 1/4, 3/7 4/7 0",
        ),
        (
            "--o easy",
            "457/504 859/10080 9/1120, 8761/10080 1109/10080 1/48, 241/252 13/315 1/420",
        ),
        (
            "--x easy",
            "689/10080 407/1680 6949/10080, 79/1440 2153/10080 1229/1680, 1/18 119/360 221/360",
        ),
    ] {
        let fractions = column(
            &Sandbox::new()
                .run(&format!("exact {flags} --format json"))
                .json(),
            "fractions",
        );
        let of = |field: usize| {
            ["win", "draw", "loss"]
                .map(|key| fractions[field][key].as_str().unwrap())
                .join(" ")
        };
        assert_eq!([0, 1, 4].map(of).join(", "), expected);
    }
}

#[test]
fn the_best_field_depends_on_the_measure() {
    let sandbox = Sandbox::new();
    for (metric, best) in [
        ("wins", json!([0, 2, 6, 8])),
        ("score", json!([4])),
        ("unbeaten", json!([4])),
    ] {
        assert_eq!(
            sandbox
                .run(&format!("exact --metric {metric} --format json"))
                .json()["best"],
            best
        );
    }
    sandbox
        .run("exact -o odds.svg")
        .says("depends on the measure: the centre scores best");
    assert!(!sandbox.text("odds.svg").contains("interval"));
    sandbox
        .run("exact --x perfect --o perfect")
        .says("X never wins");
    sandbox
        .run("exact --format csv")
        .says("field,p_win,p_draw,p_loss,perfect_play,fractions.win");
    sandbox.run("exact --size 5").fails(2, "ttt-stats run");
}
