//! What a chart does with its room, with long and foreign texts, and with its small board.

use ttt_stats::{ChartOptions, Experiment, Hard, ImageFormat, Rules};

use crate::chart::{drawing_of, summary};
use crate::drawing::{Drawing, middle_x};
use crate::inputs::rows_where;
use crate::sandbox::Sandbox;

/// The height of the highest strip across the page that has nothing in it, as a share of the page.
fn largest_blank_share(drawing: &Drawing) -> f32 {
    // The vertical title beside a plot would hide a blank strip.
    let texts = drawing.texts.iter().map(|text| text.bounds);
    let level_texts = texts.filter(|bounds| bounds.height() < 3.0 * bounds.width());
    let shapes = drawing.shapes[1..].iter().map(|shape| shape.bounds);
    let mut all_bounds: Vec<_> = level_texts.chain(shapes).collect();
    all_bounds.sort_by(|one, other| one.top().total_cmp(&other.top()));

    let mut largest: f32 = 0.0;
    let mut filled_down_to = 0.0;
    for bounds in all_bounds {
        largest = largest.max(bounds.top() - filled_down_to);
        filled_down_to = bounds.bottom().max(filled_down_to);
    }
    largest / drawing.page().height()
}

#[test]
fn few_classes_fill_the_page() {
    for size in [5, 6] {
        let summary = summary(size, 100, |_| 40);
        for plot in ["s --kind outcomes", "s s", "s --kind heat-map"] {
            for page in ["", "--chart-size 700x1400", "--bare"] {
                let arguments = format!("plot {plot} {page}");
                let blank = largest_blank_share(&drawing_of(&summary, &arguments));
                assert!(blank < 0.08, "{size}, {arguments}: {blank}");
            }
        }
    }
}

/// The words by which the legend explains the colour of each field of a small 3x3 board.
fn small_board_in_words(drawing: &Drawing, words: [&'static str; 2]) -> Vec<&'static str> {
    let explanation = |colour| {
        let has_colour = |words: &&str| {
            let mut texts = drawing.texts.iter();
            texts.any(|text| text.content == *words && drawing.swatch_of(text) == Some(colour))
        };
        words.into_iter().find(has_colour).unwrap()
    };
    let cells = drawing.board_cells(3 * 3);
    cells.iter().map(|cell| explanation(cell.colour)).collect()
}

#[test]
fn the_small_board_of_a_comparison_shows_where_the_files_differ() {
    const DIFFER: &str = "files differ";
    const ALIKE: &str = "within chance";
    let compared_with = |wins: fn(u64) -> u64| {
        let sandbox = Sandbox::new();
        sandbox.write("first", summary(3, 1000, |_| 400));
        sandbox.write("second", summary(3, 1000, wins));
        sandbox.run("plot first second -o chart.svg").ok();
        small_board_in_words(&Drawing::of(&sandbox.text("chart.svg")), [DIFFER, ALIKE])
    };

    assert_eq!(compared_with(|_| 405), [ALIKE; 9]);
    let mut only_centre = [ALIKE; 9];
    only_centre[4] = DIFFER;
    assert_eq!(
        compared_with(|field| if field == 4 { 600 } else { 400 }),
        only_centre
    );
    // Three points more are chance in 4,000 games of a class, but not in all 9,000.
    assert_eq!(compared_with(|_| 430), [DIFFER; 9]);
}

#[test]
fn the_small_board_of_a_check_shows_the_fields_that_are_off() {
    const OFF: &str = "clearly off";
    const FINE: &str = "not clearly off";
    // A correct program wins about 300 of 1000 games from the centre.
    const WINS: [usize; 9] = [357, 269, 357, 269, 500, 269, 350, 275, 357];
    let rows = rows_where(1000, |field, game| game < WINS[field]);

    let mut expected = [FINE; 9];
    expected[4] = OFF;
    let drawing = drawing_of(&rows, "check s");
    assert_eq!(small_board_in_words(&drawing, [OFF, FINE]), expected);
}

/// The texts of a chart of six files, whose labels differ only in a letter in their middle.
fn texts_with_six_long_labels(options: &str) -> Vec<String> {
    let mut arguments = format!("plot s s s s s s {options}");
    for group in 'A'..='F' {
        arguments += &format!(
            " --label simulation_of_the_course_project_by_group_{group}_with_the_corrected_generator"
        );
    }
    let drawing = drawing_of(&summary(3, 100, |_| 40), &arguments);
    drawing.texts.into_iter().map(|text| text.content).collect()
}

#[test]
fn long_labels_keep_what_tells_them_apart() {
    for kind in ["bars", "outcomes", "heat-map"] {
        let texts = texts_with_six_long_labels(&format!("--bare --kind {kind}"));
        for (number, group) in (1..).zip('A'..='F') {
            let start = format!("{number}. ");
            let is_shown = texts
                .iter()
                .any(|text| text.starts_with(&start) && text.contains(group));
            assert!(is_shown, "{kind}: {texts:?}");
        }
    }
}

#[test]
fn long_labels_are_shown_whole_where_there_is_room() {
    for kind in ["bars", "outcomes", "heat-map"] {
        let all_text = texts_with_six_long_labels(&format!("--kind {kind}")).concat();
        assert!(!all_text.contains('…'), "{kind}: {all_text}");
        assert_eq!(all_text.matches("corrected_generator").count(), 6);
    }
}

fn drawing_with(options: ChartOptions) -> Drawing {
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard);
    let results = experiment.games(100).seed(1).run().unwrap();
    let svg = results.chart(&options, ImageFormat::Svg).unwrap();
    Drawing::of(&String::from_utf8(svg).unwrap())
}

#[test]
fn subtitle_and_footnote_can_be_replaced_or_left_out() {
    let all_text = |options: ChartOptions| -> String {
        let texts = drawing_with(options).texts;
        texts.into_iter().map(|text| text.content + "\n").collect()
    };
    let usual = all_text(ChartOptions::default());
    assert!(usual.contains("The corners win most"));
    assert!(usual.contains("seed 1"));

    let german = ChartOptions::default()
        .subtitle("Die Ecken führen.")
        .footnote("100 Spiele\tje Feld");
    let german = all_text(german);
    assert!(german.contains("Die Ecken führen.\n"));
    assert!(german.contains("100 Spiele\\tje Feld\n"));

    let neither = all_text(ChartOptions::default().subtitle("").footnote(""));
    let two_lines_and_a_footnote = 3;
    assert_eq!(
        neither.lines().count(),
        usual.lines().count() - two_lines_and_a_footnote
    );
    for text in [german, neither] {
        assert!(!text.contains("The corners win most"));
        assert!(!text.contains("seed 1"));
    }
}

#[test]
fn a_right_to_left_title_is_on_the_right_and_its_3x3_stays_whole() {
    let drawing = drawing_with(ChartOptions::default().title("שלום עולם 3x3"));
    let title = &drawing.texts[0];
    assert!(title.bounds.left() > middle_x(&drawing.page()));
    assert!(
        title.left_to_right.contains("3x3 "),
        "{}",
        title.left_to_right
    );
}

#[test]
fn a_text_that_is_cut_gets_a_warning() {
    let sandbox = Sandbox::new();
    let long = "W".repeat(300);
    let cut = sandbox.run(&format!("run -o chart.svg --y-label {long}"));
    cut.ok()
        .says_on_stderr("warning: the chart has room for only a part of \"WWW");
    sandbox.run("run -o chart.svg").ok().has_empty_stderr();
}
