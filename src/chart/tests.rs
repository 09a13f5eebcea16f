use resvg::usvg::{Group, Node, Rect};

use super::*;
use crate::bot::{BotKind, Pairing};
use crate::report::{Report, Sample, Settings};
use crate::rules::Rules;
use crate::stats::Counts;
use crate::stream::Seed;

fn chart(size: usize, games: u64, wins: impl Fn(u64) -> u64, metric: Metric, source: Option<&str>) -> String {
    let rules = Rules::new(size, size.min(3)).unwrap().with_at_least(true);
    let pairing = Pairing { x: BotKind::Perfect, o: BotKind::Perfect };
    let counts =
        (0..(size * size) as u64).map(|field| Counts { games, wins: wins(field), draws: Some(0) }).collect();
    let settings = source.is_none().then_some(Settings { rules, pairing, seed: Seed(u64::MAX) });
    let report = Report::new(Sample { board: rules.board(), settings, counts }, metric).unwrap();
    String::from_utf8(draw(&report.standing, source, ImageFormat::Svg).unwrap()).unwrap()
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
    collect(raster::parse(svg).unwrap().root(), &mut found);
    found
}

fn assert_tidy(svg: &str) {
    let texts = texts(svg);
    assert!(texts.len() > 10);
    for (place, (text, own)) in texts.iter().enumerate() {
        let inside = own.left() > 8.0 && own.top() > 8.0 && own.right() < WIDTH as f32 - 8.0;
        assert!(inside && own.bottom() < HEIGHT as f32 - 8.0, "{text:?} is clipped");
        assert!(!text.ends_with('…') || text.contains("; from "), "{text:?} is cut short");
        for (other_text, other) in &texts[..place] {
            assert!(own.intersect(other).is_none(), "{text:?} overlaps {other_text:?} in {:?}", texts[1].0);
        }
    }
}

#[test]
fn no_text_overlaps_or_is_clipped() {
    let (billion, most) = (1_000_000_000, crate::sim::MOST_GAMES);
    for size in 1..=10 {
        let metric = Metric::ALL[size % 3];
        assert_tidy(&chart(size, 100, |_| 0, metric, None));
        assert_tidy(&chart(size, 100, |_| 100, metric, None));
        assert_tidy(&chart(size, 100, |_| 4, metric, None));
        assert_tidy(&chart(size, 100, |field| [37, 36, 1][field as usize % 3], metric, None));
        assert_tidy(&chart(size, 1, |field| field % 2, metric, Some(&"長い名前".repeat(50))));
        assert_tidy(&chart(size, billion, |field| 356_000_000 + field % 5 * 1000, metric, None));
        assert_tidy(&chart(size, billion, |field| field, metric, None));
        assert_tidy(&chart(size, most, |field| most - field % 2, metric, None));
    }
}

#[test]
fn every_tied_field_is_marked_and_none_without_wins() {
    let stars = |svg: String| texts(&svg).iter().filter(|(text, _)| text.contains('★')).count();
    // The legend has a star too.
    assert_eq!(stars(chart(3, 100, |_| 40, Metric::Wins, None)), 9 + 1);
    assert_eq!(stars(chart(3, 100, |field| field.min(7), Metric::Wins, None)), 2 + 1);
    assert_eq!(stars(chart(3, 100, |_| 0, Metric::Wins, None)), 0);
}

#[test]
fn a_file_name_stays_text() {
    let svg = chart(3, 10, |field| field, Metric::Wins, Some("<b>&.txt"));
    assert!(texts(&svg).iter().any(|(text, _)| text.ends_with("from <b>&.txt")));
}
