//! Charts, read back as a rasteriser lays them out.

use std::sync::Arc;

use resvg::usvg::{self, Color, Group, Node, Paint, Rect, fontdb};
use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const METRICS: [&str; 3] = ["wins", "score", "unbeaten"];

const SIZES: [&str; 5] = [
    "",
    "--chart-size 600x400",
    "--chart-size 4000x1000",
    "--chart-size 700x1400",
    "--bare",
];

/// A summary with the longest settings, in which a third of the games that X does not win are draws.
fn summary(size: usize, games: u64, wins: impl Fn(u64) -> u64) -> String {
    let entry = |field: u64| json!({"field": field, "games": games, "wins": wins(field), "draws": (games - wins(field)) / 3});
    let fields: Vec<Value> = (0..(size * size) as u64).map(entry).collect();
    json!({"version": 1, "size": size, "fields": fields, "win": size.min(3), "at_least": true, "x": "perfect", "o": "perfect", "seed": u64::MAX.to_string()})
        .to_string()
}

fn chart(summary: &str, arguments: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("s", summary);
    sandbox.run(&format!("{arguments} -o chart.svg"));
    sandbox.text("chart.svg")
}

fn parse(svg: &str) -> usvg::Tree {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut database = fontdb::Database::new();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            database.load_font_source(fontdb::Source::Binary(Arc::new(face)));
        }
        database
    });
    usvg::Tree::from_str(
        svg,
        &Default::default(),
        &usvg::Resolvers {
            font: &fonts,
            ..Default::default()
        },
    )
    .unwrap()
}

/// Each text with the box around its glyphs, and each filled shape with its colour.
#[derive(Default)]
struct Drawing {
    texts: Vec<(String, Rect)>,
    shapes: Vec<(Rect, [u8; 3])>,
}

impl Drawing {
    fn of(svg: &str) -> Self {
        let mut drawing = Self::default();
        drawing.collect(parse(svg).root());
        drawing
    }

    fn collect(&mut self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.collect(inner),
                Node::Text(text) => {
                    let glyphs = text
                        .flattened()
                        .bounding_box()
                        .unwrap()
                        .transform(text.abs_transform())
                        .unwrap();
                    self.texts.push((
                        text.chunks().iter().map(|chunk| chunk.text()).collect(),
                        glyphs,
                    ));
                }
                Node::Path(path)
                    if let Paint::Color(Color { red, green, blue }) =
                        *path.fill().unwrap().paint() =>
                {
                    self.shapes.push((
                        path.data()
                            .bounds()
                            .transform(path.abs_transform())
                            .unwrap(),
                        [red, green, blue],
                    ));
                }
                _ => {}
            }
        }
    }

    fn place_of(&self, label: &str) -> (f32, f32) {
        middle(
            &self
                .texts
                .iter()
                .find(|(text, _)| text == label)
                .expect(label)
                .1,
        )
    }

    fn count(&self, sign: char) -> usize {
        self.texts
            .iter()
            .filter(|(text, _)| text.contains(sign))
            .count()
    }

    /// The heights of the wide shapes above a field's label, from the bottom up, in percent of the axis.
    fn stack(&self, field: usize) -> Vec<f32> {
        let (zero, label) = (
            self.place_of("0%").1,
            self.texts
                .iter()
                .rfind(|(text, _)| *text == field.to_string())
                .unwrap(),
        );
        let is_part = |(rect, colour): &&(Rect, [u8; 3])| {
            (middle(rect).0 - middle(&label.1).0).abs() < 3.0
                && (30.0..200.0).contains(&rect.width())
                && *colour != [255; 3]
        };
        self.shapes
            .iter()
            .filter(is_part)
            .map(|(rect, _)| 40.0 * rect.height() / (zero - self.place_of("40%").1))
            .collect()
    }

    /// The colours of the cells of a 5x5 map.
    fn cells(&self) -> Vec<[u8; 3]> {
        let is_cell = |(rect, _): &&(Rect, [u8; 3])| {
            (rect.width() - rect.height()).abs() < 0.1 && rect.width() > 60.0
        };
        self.shapes
            .iter()
            .filter(is_cell)
            .map(|(_, colour)| *colour)
            .collect()
    }
}

fn middle(rect: &Rect) -> (f32, f32) {
    (
        rect.x() + rect.width() / 2.0,
        rect.y() + rect.height() / 2.0,
    )
}

fn assert_tidy(summary: &str, arguments: &str) {
    let Drawing { texts, shapes } = Drawing::of(&chart(summary, arguments));
    let page = shapes[0].0;
    assert!(texts.len() > 4);
    for (place, (text, own)) in texts.iter().enumerate() {
        let inside = own.left() > 0.0
            && own.top() > 0.0
            && own.right() < page.right()
            && own.bottom() < page.bottom();
        assert!(
            inside,
            "{text:?} is clipped in {arguments}: {:?}",
            texts[1].0
        );
        for (other_text, other) in &texts[..place] {
            assert!(
                own.intersect(other).is_none(),
                "{text:?} overlaps {other_text:?} in {arguments}: {:?}",
                texts[1].0
            );
        }
    }
    assert!(
        shapes.iter().all(|(shape, _)| shape.top() >= 0.0
            && shape.bottom() <= page.bottom()
            && shape.right() <= page.right()),
        "{arguments}"
    );
}

#[test]
fn no_text_overlaps_or_is_clipped() {
    let (billion, most, long) = (1_000_000_000, 1_000_000_000_000_000, "Wm_".repeat(67));
    let (labels, words) = (
        format!("--label {long} ").repeat(6),
        format!("--title {long} --x-label {long} --y-label {long}"),
    );
    for (case, size) in [1, 2, 3, 4, 5, 7, 10].into_iter().enumerate() {
        let summaries = [
            summary(size, 100, |_| 0),
            summary(size, 100, |_| 100),
            summary(size, 100, |field| [37, 36, 1][field as usize % 3]),
            summary(size, 1, |field| field % 2),
            summary(size, billion, |field| 356_000_000 + field % 5 * 1000),
            summary(size, billion, |field| field),
            summary(size, most, |field| most - field % 2),
        ];
        for (turn, summary) in summaries.iter().enumerate() {
            for (number, kind) in ["bars", "heat-map", "outcomes"].into_iter().enumerate() {
                let [one, other] =
                    [0, 2].map(|shift| SIZES[(case + turn + number + shift) % SIZES.len()]);
                assert_tidy(
                    summary,
                    &format!("plot s --kind {kind} --metric {} {one}", METRICS[turn % 3]),
                );
                let crowd = [
                    format!("s {words}"),
                    format!("s s s s s s {labels}"),
                    "s s".to_owned(),
                ];
                assert_tidy(
                    summary,
                    &format!("plot {} --kind {kind} {other}", crowd[(case + turn) % 3]),
                );
            }
        }
    }
}

#[test]
fn every_tied_field_is_marked_and_none_without_wins() {
    let stars =
        |wins: fn(u64) -> u64| Drawing::of(&chart(&summary(3, 100, wins), "plot s")).count('★');
    // The legend has a star too.
    assert_eq!(
        [stars(|_| 40), stars(|field| field.min(7)), stars(|_| 0)],
        [9 + 1, 2 + 1, 0]
    );
}

#[test]
fn bars_and_stacks_end_at_their_values_on_the_axis() {
    let wins = [40, 22, 31, 4, 28, 25, 34, 37, 13];
    let summary = summary(3, 100, |field| wins[field as usize]);
    let [bars, stacks] = ["bars", "outcomes"]
        .map(|kind| Drawing::of(&chart(&summary, &format!("plot s --kind {kind}"))));
    for (field, wins) in wins.map(|wins| wins as f32).into_iter().enumerate() {
        let drawn = [bars.stack(field), stacks.stack(field)].concat();
        let expected = [wins, wins, (100.0 - wins) / 3.0, (100.0 - wins) * 2.0 / 3.0];
        assert!(
            drawn.len() == 4
                && drawn
                    .iter()
                    .zip(expected)
                    .all(|(drawn, expected)| (drawn - expected).abs() < 0.2),
            "{drawn:?}"
        );
    }
}

#[test]
fn each_cell_has_the_colour_of_its_value_and_noise_looks_plain() {
    let cells = Drawing::of(&chart(
        &summary(5, 1_000_000, |field| {
            [200_000, 500_000, 800_000][field as usize % 7 % 3]
        }),
        "plot s",
    ))
    .cells();
    assert_eq!(cells.len(), 25);
    // The start, the middle and the end of viridis, as matplotlib has them.
    let viridis = [[68, 1, 84], [33, 145, 140], [253, 231, 37]];
    for (field, colour) in cells.into_iter().enumerate() {
        assert!(
            colour
                .iter()
                .zip(viridis[field % 7 % 3])
                .all(|(own, known)| own.abs_diff(known) < 4),
            "{field}: {colour:?}"
        );
    }
    let noise = chart(
        &summary(5, 10_000, |field| 4950 + field * 37 % 100),
        "plot s",
    );
    assert!(
        noise.contains("no more than chance")
            && Drawing::of(&noise)
                .cells()
                .iter()
                .all(|colour| colour[1].abs_diff(145) < 4)
    );
}

#[test]
fn the_star_is_on_the_longest_of_the_sorted_classes() {
    let drawing = Drawing::of(&chart("", "run --size 10 --win 5 --seed 1"));
    let (_, top) = drawing.place_of("★ 3 down, 4 across");
    let values = drawing
        .texts
        .iter()
        .filter(|(text, place)| text.ends_with('%') && place.left() > 900.0 && text.contains('.'));
    let values: Vec<(f32, f32)> = values
        .map(|(text, place)| (text.trim_end_matches('%').parse().unwrap(), middle(place).1))
        .collect();
    assert!(
        values.len() == 15
            && values.is_sorted_by(|one, other| one.0 >= other.0)
            && (values[0].1 - top).abs() < 3.0,
        "{values:?}"
    );
}

#[test]
fn a_check_marks_the_fields_that_are_off_and_draws_get_their_own_chart() {
    let wins = |field: u64| [357, 269, 357, 269, 500, 269, 350, 275, 357][field as usize];
    let rows: String = (0..9000)
        .map(|row| {
            format!(
                "{} {}\n",
                row / 1000,
                u8::from(row % 1000 < wins(row / 1000))
            )
        })
        .collect();
    let drawing = Drawing::of(&chart(&rows, "check s"));
    assert!(
        drawing.count('✕') == 2
            && drawing
                .texts
                .iter()
                .any(|(text, _)| text == "a correct program")
    );
    let draws = chart("", "exact --x perfect --o perfect");
    assert!(draws.contains("Every opening is a draw") && draws.matches("100.0%").count() == 9);
}

#[test]
fn parts_can_be_left_out_and_a_bare_chart_is_readable_at_8_cm() {
    let (sandbox, summary) = (Sandbox::new(), summary(3, 100, |field| field));
    sandbox.write("s", &summary);
    let mut command = sandbox.command("plot s -o chart.svg");
    command.args(["--title", "", "--x-label", "", "--y-label", "Mine"]);
    Ran::of(command, "").ok();
    let svg = sandbox.text("chart.svg");
    assert!(
        !svg.contains("Which")
            && !svg.contains("Start field")
            && svg.contains(">Mine<")
            && svg.contains("seed")
    );
    let bare = chart(&summary, "plot s --bare");
    let sizes = bare
        .split("font-size=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().parse::<f32>().unwrap());
    // 8 cm are 227 points.
    assert!(
        !bare.contains("seed")
            && bare.contains("viewBox=\"0 0 500.000")
            && sizes.fold(f32::MAX, f32::min) * 227.0 / 500.0 > 6.0
    );
    for size in ["599x400", "600x8001", "wide"] {
        sandbox
            .run(&format!("run --games 1e15 --chart-size {size}"))
            .fails(2, "--chart-size");
    }
    sandbox.run("run --chart-size 601x403 -o odd.png").ok();
    assert!(
        sandbox.read("odd.png")[16..24] == [0, 0, 2, 89, 0, 0, 1, 147]
            && !sandbox.path("statistics.png").exists()
    );
}

/// Needs poppler's pdftotext and pdftoppm.
#[cfg(target_os = "linux")]
#[test]
fn a_title_stays_text_in_every_format_and_the_pdf_shows_the_picture_of_the_png() {
    let sandbox = Sandbox::new();
    let script = r#"for name in c.svg c.png c.pdf again.pdf; do
        ttt-stats run --seed 1 --title "$(printf '<b> & "Bär" \033[2J')" -o $name >/dev/null; done
        cmp c.pdf again.pdf && pdftoppm -r 192 -singlefile -png c.pdf pdf && pdftotext c.pdf -"#;
    let title = r#"<b> & "Bär" \u{1b}[2J"#;
    assert_eq!(sandbox.shell(script).ok().says(title).says("39.0%").err, "");
    assert_eq!(Drawing::of(&sandbox.text("c.svg")).texts[0].0, title);
    let [png, pdf] = ["c.png", "pdf.png"]
        .map(|name| resvg::tiny_skia::Pixmap::decode_png(&sandbox.read(name)).unwrap());
    let unlike = png
        .pixels()
        .iter()
        .zip(pdf.pixels())
        .filter(|(one, other)| one.green().abs_diff(other.green()) > 128)
        .count();
    assert!(
        (png.width(), png.height()) == (pdf.width(), pdf.height()) && unlike < 15_000,
        "{unlike}"
    );
    assert!(
        sandbox
            .run("plot statistics.json --title 結果")
            .ok()
            .err
            .contains(".svg")
    );
    assert_eq!(
        sandbox
            .run("plot statistics.json --title 結果 -o c.svg")
            .ok()
            .err,
        ""
    );
}
