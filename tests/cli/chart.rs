//! Charts: their layout, the values that they show, their options and their file formats.

use serde_json::{Value, json};

use crate::drawing::{Drawing, Rgb, middle_y};
use crate::inputs::rows_where;
use crate::sandbox::{Ran, Sandbox};

/// ColorBrewer's Oranges at 10%, 55% and 100%, by linear steps between its nine colours.
const ORANGES: [Rgb; 3] = [[254, 233, 212], [248, 127, 44], [127, 39, 4]];

/// How far a channel of a colour may be from ColorBrewer's.
const MAX_CHANNEL_ERROR: u8 = 3;

/// A summary with `wins(field)` wins for each field. A third of the other games are draws. Its
/// settings are those that take the most room in a chart.
pub fn summary(size: u64, games: u64, wins: impl Fn(u64) -> u64) -> String {
    let mut fields: Vec<Value> = Vec::new();
    for field in 0..size * size {
        let wins = wins(field);
        let draws = (games - wins) / 3;
        fields.push(json!({"field": field, "games": games, "wins": wins, "draws": draws}));
    }
    let summary = json!({
        "version": 1,
        "size": size,
        "fields": fields,
        "win": size.min(3),
        "at_least": true,
        "x": "perfect",
        "o": "perfect",
        "seed": u64::MAX.to_string(),
    });
    summary.to_string()
}

/// The SVG that a command draws, in a folder where the file `s` holds `input`.
fn svg_of(input: &str, arguments: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("s", input);
    // The exit status is left open, since `check` also draws a file that does not fit.
    sandbox.run(&format!("{arguments} -o chart.svg"));
    sandbox.text("chart.svg")
}

pub fn drawing_of(input: &str, arguments: &str) -> Drawing {
    Drawing::of(&svg_of(input, arguments))
}

/// Asserts that everything in the chart is on the page, and that no two texts overlap.
fn assert_tidy(summary: &str, arguments: &str) {
    let drawing = drawing_of(summary, arguments);
    let page = drawing.page();
    assert!(drawing.texts.len() > 4);
    // The text below the title helps to tell which summary failed.
    let case = format!("{arguments}: {:?}", drawing.texts[1].content);

    for (index, text) in drawing.texts.iter().enumerate() {
        let clipped = format!("{:?} is clipped in {case}", text.content);
        assert!(text.bounds.left() > 0.0, "{clipped}");
        assert!(text.bounds.top() > 0.0, "{clipped}");
        assert!(text.bounds.right() < page.right(), "{clipped}");
        assert!(text.bounds.bottom() < page.bottom(), "{clipped}");
        for other in &drawing.texts[..index] {
            assert!(
                text.bounds.intersect(&other.bounds).is_none(),
                "{:?} overlaps {:?} in {case}",
                text.content,
                other.content
            );
        }
    }
    for shape in &drawing.shapes {
        assert!(shape.bounds.top() >= 0.0, "{case}");
        assert!(shape.bounds.bottom() <= page.bottom(), "{case}");
        assert!(shape.bounds.right() <= page.right(), "{case}");
    }
}

/// Summaries whose numbers are hard to lay out.
fn extreme_summaries(size: u64) -> [String; 7] {
    const BILLION: u64 = 1_000_000_000;
    const MAX_GAMES: u64 = 1_000_000_000_000_000;
    [
        // X never wins, or always.
        summary(size, 100, |_| 0),
        summary(size, 100, |_| 100),
        // Long and very short bars are neighbours.
        summary(size, 100, |field| [37, 36, 1][field as usize % 3]),
        // The intervals are as wide as they can be.
        summary(size, 1, |field| field % 2),
        // The rates differ only in a late digit: in the middle, near 0% and near 100%.
        summary(size, BILLION, |field| 356_000_000 + field % 5 * 1000),
        summary(size, BILLION, |field| field),
        summary(size, MAX_GAMES, |field| MAX_GAMES - field % 2),
    ]
}

/// Arguments of `plot` that crowd a chart: long texts, six files with long labels, and two files.
fn crowding_arguments() -> [String; 3] {
    let long = "Wm_".repeat(67);
    let six_labels = format!("--label {long} ").repeat(6);
    [
        format!("s --title {long} --x-label {long} --y-label {long}"),
        format!("s s s s s s {six_labels}"),
        "s s".to_owned(),
    ]
}

#[test]
fn no_text_overlaps_or_is_clipped() {
    const BOARD_SIZES: [u64; 7] = [1, 2, 3, 4, 5, 7, 10];
    const KINDS: [&str; 3] = ["bars", "heat-map", "outcomes"];
    const METRICS: [&str; 3] = ["wins", "score", "unbeaten"];
    const PAGES: [&str; 5] = [
        "",
        "--chart-size 600x400",
        "--chart-size 4000x1000",
        "--chart-size 700x1400",
        "--bare",
    ];
    let crowds = crowding_arguments();

    // Every board meets every summary in every kind. The other options take turns, since all their
    // combinations would be too slow.
    for (board_index, size) in BOARD_SIZES.into_iter().enumerate() {
        for (summary_index, summary) in extreme_summaries(size).iter().enumerate() {
            let metric = METRICS[summary_index % METRICS.len()];
            let crowd = &crowds[(board_index + summary_index) % crowds.len()];
            for (kind_index, kind) in KINDS.into_iter().enumerate() {
                let turn = board_index + summary_index + kind_index;
                let page = PAGES[turn % PAGES.len()];
                let plain = format!("plot s --kind {kind} --metric {metric} {page}");
                assert_tidy(summary, &plain);

                let other_page = PAGES[(turn + 2) % PAGES.len()];
                let crowded = format!("plot {crowd} --kind {kind} {other_page}");
                assert_tidy(summary, &crowded);
            }
        }
    }
}

#[test]
fn no_text_overlaps_where_everything_is_long_at_once() {
    let long = "Wm_".repeat(100);
    let texts = format!("--title {long} --x-label {long} --y-label {long}");
    let labels = format!("--label {long} ").repeat(6);
    for size in [3, 10] {
        let summary = summary(size, 100, |_| 40);
        for kind in ["bars", "heat-map", "outcomes"] {
            for page in [
                "--chart-size 600x400",
                "--chart-size 600x8000",
                "--chart-size 8000x400 --bare",
                "--bare",
            ] {
                let arguments = format!("plot s s s s s s --kind {kind} {page} {texts} {labels}");
                assert_tidy(&summary, &arguments);
            }
        }
    }
}

#[test]
fn every_tied_field_is_marked_and_none_without_wins() {
    fn stars(wins: fn(u64) -> u64) -> usize {
        drawing_of(&summary(3, 100, wins), "plot s").count_texts_with('★')
    }

    // Each is above its bar and on the small board.
    let in_legend = 1;
    assert_eq!(stars(|_| 40), 2 * 9 + in_legend);
    // Fields 7 and 8 are tied.
    assert_eq!(stars(|field| field.min(7)), 2 * 2 + in_legend);
    assert_eq!(stars(|_| 0), 0);
}

#[test]
fn a_chart_of_classes_has_the_star_in_the_icon_of_a_class() {
    let results = summary(5, 100, |field| 40 + u64::from(field == 11));
    let in_legend = 1;
    let stars = drawing_of(&results, "plot s --kind outcomes").count_texts_with('★');
    assert_eq!(stars, 1 + in_legend);
}

/// Asserts that the bars have the expected heights, to within 0.2 percentage points.
#[track_caller]
fn assert_heights(drawn: &[f32], expected: &[f32]) {
    assert_eq!(drawn.len(), expected.len(), "{drawn:?}");
    for (height, percent) in drawn.iter().zip(expected) {
        assert!((height - percent).abs() < 0.2, "{drawn:?} for {expected:?}");
    }
}

#[test]
fn bars_and_stacks_end_at_their_values_on_the_axis() {
    // Each leaves a multiple of three of the 100 games, so that exactly a third of those are draws.
    const WINS: [u64; 9] = [40, 22, 31, 4, 28, 25, 34, 37, 13];
    let summary = summary(3, 100, |field| WINS[field as usize]);
    let bars = drawing_of(&summary, "plot s --kind bars");
    let stacks = drawing_of(&summary, "plot s --kind outcomes");
    for (field, wins) in WINS.into_iter().enumerate() {
        let wins = wins as f32;
        let draws = (100.0 - wins) / 3.0;
        let losses = 2.0 * draws;
        assert_heights(&bars.bar_heights(field), &[wins]);
        assert_heights(&stacks.bar_heights(field), &[wins, draws, losses]);
    }
}

#[test]
fn each_cell_has_the_colour_of_its_value() {
    // The three rates are evenly spaced, and are spread over the board without any symmetry.
    const WINS: [u64; 3] = [200_000, 500_000, 800_000];
    let level = |field: usize| field % 7 % 3;
    let summary = summary(5, 1_000_000, |field| WINS[level(field as usize)]);

    let colours = drawing_of(&summary, "plot s").cell_colours();
    assert_eq!(colours.len(), 5 * 5);
    for (field, colour) in colours.into_iter().enumerate() {
        for (channel, expected) in colour.into_iter().zip(ORANGES[level(field)]) {
            let error = channel.abs_diff(expected);
            assert!(error <= MAX_CHANNEL_ERROR, "{field}: {colour:?}");
        }
    }
}

#[test]
fn a_heat_map_of_noise_looks_plain() {
    // Every rate is within one standard error, half a point, of 50%.
    let noise = summary(5, 10_000, |field| 4950 + field * 37 % 100);
    let svg = svg_of(&noise, "plot s");
    assert!(svg.contains("no more than chance"));

    let [_, middle_green, _] = ORANGES[1];
    for [_, green, _] in Drawing::of(&svg).cell_colours() {
        assert!(green.abs_diff(middle_green) <= MAX_CHANNEL_ERROR, "{green}");
    }
}

#[test]
fn the_leading_class_is_the_first_of_the_sorted_classes() {
    // The rows of the classes are right of the heat map. Their rates have a decimal point, which
    // those on the axis lack.
    const RIGHT_OF_HEAT_MAP: f32 = 900.0;
    let drawing = drawing_of("", "run --size 10 --win 5 --seed 1");
    let rate_labels: Vec<_> = drawing
        .texts
        .iter()
        .filter(|text| text.bounds.left() > RIGHT_OF_HEAT_MAP)
        .filter(|text| text.content.ends_with('%') && text.content.contains('.'))
        .collect();
    let rates: Vec<f32> = rate_labels
        .iter()
        .map(|text| text.content.trim_end_matches('%').parse().unwrap())
        .collect();

    // An eighth of the board is a triangle of 5 + 4 + 3 + 2 + 1 fields, one of each class.
    assert_eq!(rates.len(), 15, "{rates:?}");
    assert!(rates.iter().rev().is_sorted(), "{rates:?}");
    let leader_y = drawing.y_of("◆ 3 down, 4 across");
    let top_rate_y = middle_y(&rate_labels[0].bounds);
    assert!(
        (top_rate_y - leader_y).abs() < 3.0,
        "{top_rate_y}, {leader_y}"
    );
}

#[test]
fn a_check_marks_the_fields_that_are_off() {
    // A correct program wins about 357 of 1000 games from a corner, 269 from an edge and 300 from
    // the centre. So only the centre is off.
    const WINS: [usize; 9] = [357, 269, 357, 269, 500, 269, 350, 275, 357];
    let rows = rows_where(1000, |field, game| game < WINS[field]);
    let drawing = drawing_of(&rows, "check s");

    let in_legend = 1;
    assert_eq!(drawing.count_texts_with('✕'), 1 + in_legend);
    let mut texts = drawing.texts.iter();
    assert!(texts.any(|text| text.content == "a correct program"));
}

#[test]
fn nothing_but_draws_gets_a_chart_of_its_own() {
    let svg = svg_of("", "exact --x perfect --o perfect");
    assert!(svg.contains("Every opening is a draw"));
    assert_eq!(svg.matches("100.0%").count(), 3 * 3);
}

#[test]
fn an_empty_text_leaves_its_part_out() {
    let sandbox = Sandbox::new();
    sandbox.write("s", summary(3, 100, |field| field));
    let mut command = sandbox.command("plot s -o chart.svg");
    command.args(["--title", "", "--x-label", "", "--y-label", "Mine"]);
    Ran::of(command, "").ok();

    let svg = sandbox.text("chart.svg");
    // The usual title begins with "Which", and the footnote has the seed.
    assert!(!svg.contains("Which"));
    assert!(!svg.contains("Start field"));
    assert!(svg.contains(">Mine<"));
    assert!(svg.contains("seed"));
}

#[test]
fn a_bare_chart_has_no_footnote_and_is_readable_at_8_cm() {
    const POINTS_IN_8_CM: f32 = 227.0;
    const SVG_WIDTH: f32 = 500.0;
    let svg = svg_of(&summary(3, 100, |field| field), "plot s --bare");
    assert!(!svg.contains("seed"));
    assert!(svg.contains(&format!("viewBox=\"0 0 {SVG_WIDTH:.3}")));

    for rest in svg.split("font-size=\"").skip(1) {
        let (font_size, _) = rest.split_once('"').unwrap();
        let font_size: f32 = font_size.parse().unwrap();
        let points = font_size * POINTS_IN_8_CM / SVG_WIDTH;
        assert!(points > 6.0, "{points}");
    }
}

#[test]
fn a_chart_size_beyond_the_limits_is_refused_before_the_games() {
    let sandbox = Sandbox::new();
    for size in ["599x400", "600x8001", "wide"] {
        sandbox
            .run(&format!("run --games 1e15 --chart-size {size}"))
            .fails(2, "--chart-size");
    }
}

#[test]
fn a_png_has_the_size_and_the_name_that_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.run("run --chart-size 601x403 -o odd.png").ok();
    // The header of a PNG has the width and the height at these places.
    let png = sandbox.read("odd.png");
    assert_eq!(png[16..20], 601_u32.to_be_bytes());
    assert_eq!(png[20..24], 403_u32.to_be_bytes());
    assert!(!sandbox.path("statistics.png").exists());
}

#[test]
fn letters_that_the_font_lacks_get_the_advice_to_take_svg() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart").ok();
    sandbox
        .run("plot statistics.json --title 結果")
        .ok()
        .says_on_stderr(".svg");
    sandbox
        .run("plot statistics.json --title 結果 -o chart.svg")
        .ok()
        .has_empty_stderr();
}

/// These tests need poppler's pdftotext and pdftoppm.
#[cfg(target_os = "linux")]
mod pdf {
    use resvg::tiny_skia::{IntRect, Pixmap};

    use crate::drawing::{Drawing, rasterise};
    use crate::sandbox::Sandbox;

    /// A title with markup, a letter beyond ASCII and a terminal's escape sequence.
    const TITLE: &str = "<b> & \"Bär\" \x1b[2J";
    const TITLE_AS_SHOWN: &str = r#"<b> & "Bär" \u{1b}[2J"#;

    /// A folder with the same chart under each of these names.
    fn charts(names: &[&str]) -> Sandbox {
        let sandbox = Sandbox::new();
        for name in names {
            let script = format!("ttt-stats run --seed 1 --title '{TITLE}' -o {name}");
            sandbox.shell(&script).ok().has_empty_stderr();
        }
        sandbox
    }

    #[test]
    fn a_title_stays_text_in_svg_and_pdf() {
        let sandbox = charts(&["chart.svg", "chart.pdf"]);
        let drawing = Drawing::of(&sandbox.text("chart.svg"));
        assert_eq!(drawing.texts[0].content, TITLE_AS_SHOWN);

        let rate_of_a_field = "39.0%";
        sandbox
            .shell("pdftotext chart.pdf -")
            .ok()
            .says(TITLE_AS_SHOWN)
            .says(rate_of_a_field)
            .has_empty_stderr();
    }

    #[test]
    fn equal_runs_give_the_same_pdf() {
        let sandbox = charts(&["chart.pdf", "again.pdf"]);
        assert!(sandbox.read("chart.pdf") == sandbox.read("again.pdf"));
    }

    /// How many pixels of two pictures are dark in one and light in the other.
    fn unlike_pixels(one: &Pixmap, other: &Pixmap) -> usize {
        assert_eq!(one.width(), other.width());
        assert_eq!(one.height(), other.height());
        std::iter::zip(one.pixels(), other.pixels())
            .filter(|(one, other)| one.green().abs_diff(other.green()) > 128)
            .count()
    }

    fn picture_of_pdf(sandbox: &Sandbox) -> Pixmap {
        // At 192 dots per inch the page has as many pixels as the PNG.
        sandbox
            .shell("pdftoppm -r 192 -singlefile -png chart.pdf from-pdf")
            .ok()
            .has_empty_stderr();
        Pixmap::decode_png(&sandbox.read("from-pdf.png")).unwrap()
    }

    #[test]
    fn png_pdf_and_svg_show_the_same_picture() {
        let sandbox = charts(&["chart.png", "chart.pdf", "chart.svg"]);
        let png = Pixmap::decode_png(&sandbox.read("chart.png")).unwrap();

        // Two rasterisers do not agree on the edges of letters and lines.
        let unlike_pdf = unlike_pixels(&png, &picture_of_pdf(&sandbox));
        assert!(unlike_pdf < 15_000, "{unlike_pdf}");
        let unlike_svg = unlike_pixels(&png, &rasterise(&sandbox.text("chart.svg")));
        assert!(unlike_svg < 100, "{unlike_svg}");
    }

    #[test]
    fn a_letter_that_only_the_regular_face_has_is_right_in_a_bold_title() {
        let sandbox = Sandbox::new();
        let title = "𝖷𝖮𝖶𝖬".repeat(10);
        for name in ["chart.png", "chart.pdf"] {
            let arguments = format!("run --seed 1 --title {title} -o {name}");
            sandbox.run(&arguments).ok().has_empty_stderr();
        }
        sandbox.shell("pdftotext chart.pdf -").ok().says(&title);

        let strip_of_title = IntRect::from_xywh(0, 0, 2000, 125).unwrap();
        let png = Pixmap::decode_png(&sandbox.read("chart.png")).unwrap();
        let unlike = unlike_pixels(
            &png.clone_rect(strip_of_title).unwrap(),
            &picture_of_pdf(&sandbox).clone_rect(strip_of_title).unwrap(),
        );
        assert!(unlike < 3_000, "{unlike}");
    }
}

#[test]
fn a_star_leaves_the_rate_of_its_cell() {
    let summary = summary(15, 1000, |field| if field == 112 { 777 } else { 500 });
    let drawing = drawing_of(&summary, "plot s");
    let centre = &drawing.board_cells(225)[112];
    let texts = drawing.texts_within(centre);
    assert!(texts.contains(&"★") && texts.contains(&"77.7"), "{texts:?}");
}

#[test]
fn a_bare_map_fills_its_page() {
    for command in [
        "run --size 7 --win 4 --seed 1 --bare",
        "solve --size 4 --bare",
    ] {
        let drawing = drawing_of("", command);
        let row = drawing.board_cells(if command.starts_with("run") { 7 } else { 4 });
        let width = row[row.len() - 1].bounds.right() - row[0].bounds.left();
        assert!(width > 0.75 * drawing.page().width(), "{command}: {width}");
    }
}
