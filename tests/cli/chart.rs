//! Charts, read back as a rasteriser lays them out.

use std::sync::Arc;

use resvg::usvg::{self, Color, Group, Node, Paint, Rect, fontdb};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const METRICS: [&str; 3] = ["wins", "score", "unbeaten"];

/// Without the name of a `source` file, the footnote has the longest settings.
fn chart(size: usize, games: u64, wins: impl Fn(u64) -> u64, metric: &str, source: Option<&str>) -> String {
    let fields: Vec<Value> = (0..(size * size) as u64)
        .map(|field| json!({"field": field, "games": games, "wins": wins(field), "draws": 0}))
        .collect();
    let summary = match source {
        Some(_) => json!({"version": 1, "size": size, "fields": fields}),
        None => json!({"version": 1, "size": size, "fields": fields, "win": size.min(3), "at_least": true,
            "x": "perfect", "o": "perfect", "seed": u64::MAX.to_string()}),
    };
    let (sandbox, name) = (Sandbox::new(), source.unwrap_or("summary"));
    sandbox.write(name, summary.to_string());
    sandbox.run(&format!("plot {name} --metric {metric} -o chart.svg")).ok();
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
    usvg::Tree::from_str(svg, &Default::default(), &usvg::Resolvers { font: &fonts, ..Default::default() })
        .unwrap()
}

/// Each filled shape with its colour.
fn shapes(svg: &str) -> Vec<(Rect, Color)> {
    let filled = |node: &Node| match node {
        Node::Path(path) if let Paint::Color(colour) = path.fill()?.paint() => {
            Some((path.data().bounds(), *colour))
        }
        _ => None,
    };
    parse(svg).root().children().iter().filter_map(filled).collect()
}

/// Each text with the box around its glyphs, as the rasteriser lays them out.
fn texts(svg: &str) -> Vec<(String, Rect)> {
    fn collect(group: &Group, found: &mut Vec<(String, Rect)>) {
        for node in group.children() {
            match node {
                Node::Group(inner) => collect(inner, found),
                Node::Text(text) => {
                    let content = text.chunks().iter().map(|chunk| chunk.text()).collect();
                    found.push((
                        content,
                        text.flattened().bounding_box().unwrap().transform(text.abs_transform()).unwrap(),
                    ));
                }
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    collect(parse(svg).root(), &mut found);
    found
}

fn assert_tidy(svg: &str) {
    let (texts, page) = (texts(svg), parse(svg).size());
    assert!(texts.len() > 10);
    for (place, (text, own)) in texts.iter().enumerate() {
        let inside = own.left() > 8.0 && own.top() > 8.0 && own.right() < page.width() - 8.0;
        assert!(inside && own.bottom() < page.height() - 8.0, "{text:?} is clipped");
        assert!(!text.ends_with('…') || text.contains("; from "), "{text:?} is cut short");
        for (other_text, other) in &texts[..place] {
            assert!(own.intersect(other).is_none(), "{text:?} overlaps {other_text:?} in {:?}", texts[1].0);
        }
    }
}

#[test]
fn no_text_overlaps_or_is_clipped() {
    let (billion, most) = (1_000_000_000, 1_000_000_000_000_000);
    for size in 1..=10 {
        let metric = METRICS[size % 3];
        assert_tidy(&chart(size, 100, |_| 0, metric, None));
        assert_tidy(&chart(size, 100, |_| 100, metric, None));
        assert_tidy(&chart(size, 100, |_| 4, metric, None));
        assert_tidy(&chart(size, 100, |field| [37, 36, 1][field as usize % 3], metric, None));
        assert_tidy(&chart(size, 1, |field| field % 2, metric, Some(&"長い名前".repeat(20))));
        assert_tidy(&chart(size, billion, |field| 356_000_000 + field % 5 * 1000, metric, None));
        assert_tidy(&chart(size, billion, |field| field, metric, None));
        assert_tidy(&chart(size, most, |field| most - field % 2, metric, None));
    }
}

#[test]
fn every_tied_field_is_marked_and_none_without_wins() {
    let stars = |svg: String| texts(&svg).iter().filter(|(text, _)| text.contains('★')).count();
    // The legend has a star too.
    assert_eq!(stars(chart(3, 100, |_| 40, "wins", None)), 9 + 1);
    assert_eq!(stars(chart(3, 100, |field| field.min(7), "wins", None)), 2 + 1);
    assert_eq!(stars(chart(3, 100, |_| 0, "wins", None)), 0);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let svg = chart(3, 10, |field| field, "wins", Some("<b>&.txt"));
    assert!(texts(&svg).iter().any(|(text, _)| text.ends_with("from <b>&.txt")));
}

fn middle(rect: &Rect) -> (f32, f32) {
    (rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0)
}

#[test]
fn each_bar_ends_at_its_value_on_the_axis() {
    let wins = [39, 23, 32, 5, 27, 28, 35, 31, 12];
    let svg = chart(3, 100, |field| wins[field as usize], "wins", None);
    let (texts, shapes) = (texts(&svg), shapes(&svg));
    let place = |label: &str| middle(&texts.iter().find(|(text, _)| text == label).unwrap().1);
    let (zero, forty) = (place("0%").1, place("40%").1);
    for (field, wins) in wins.into_iter().enumerate() {
        let is_bar = |bar: &&Rect| {
            (middle(bar).0 - place(&field.to_string()).0).abs() < 3.0 && (bar.bottom() - zero).abs() < 3.0
        };
        let bar = shapes.iter().map(|(rect, _)| rect).find(is_bar).unwrap();
        assert!((40.0 * bar.height() / (zero - forty) - wins as f32).abs() < 0.3, "field {field}");
    }
}

#[test]
fn each_cell_has_the_colour_of_its_value() {
    let wins = |field: u64| [2000, 5000, 8000][field as usize % 7 % 3];
    let shapes = shapes(&chart(5, 10_000, wins, "wins", None));
    let cells = shapes.iter().filter(|(rect, _)| rect.width() == rect.height() && rect.width() > 50.0);
    let colours: Vec<[u8; 3]> = cells.map(|(_, colour)| [colour.red, colour.green, colour.blue]).collect();
    assert_eq!(colours.len(), 25);
    // The start, the middle and the end of viridis, as matplotlib has them.
    let viridis = [[68, 1, 84], [33, 145, 140], [253, 231, 37]];
    for (field, colour) in colours.into_iter().enumerate() {
        assert!(
            colour.iter().zip(viridis[field % 7 % 3]).all(|(own, known)| own.abs_diff(known) < 8),
            "{field}: {colour:?}"
        );
    }
}
