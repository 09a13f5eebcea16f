//! A chart tells one story: no field has a colour or a mark at odds with the sentence above it.
//!
//! The claim is read from the sentence's words, and the colours from the drawing by way of its
//! legend, as a reader would.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ttt_stats::{
    Bot, ChartKind, ChartOptions, Easy, Experiment, FieldSet, Hard, ImageFormat, Metric, Position,
    Results, Rules,
};

use crate::drawing::{Drawing, Rgb, Shape, Text};

/// A bot of a user's own, whose fields are never pooled.
struct Custom;

impl Bot for Custom {
    fn candidates(&self, position: &Position) -> FieldSet {
        Hard.candidates(position)
    }
}

const BOTS: [&dyn Bot; 3] = [&Hard, &Easy, &Custom];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Leading,
    NotRuledOut,
    Behind,
}

/// How the legend names each standing.
const LEGEND: [(Standing, &str); 4] = [
    (Standing::Leading, "leading class"),
    (Standing::Leading, "leading field"),
    (Standing::NotRuledOut, "not ruled out"),
    (Standing::Behind, "clearly behind"),
];

/// A class, or a field where nothing is pooled.
struct Opening {
    /// The name of the class, or the label of the field.
    name: String,
    fields: Vec<usize>,
}

/// The number of a field of a square, or beyond 4x4 the letter of its column and its row from the
/// bottom.
fn label_of(field: usize, field_count: usize) -> String {
    let size = field_count.isqrt();
    if size <= 4 {
        return field.to_string();
    }
    let letter = ('a'..='o').nth(field % size).unwrap();
    format!("{letter}{}", size - field / size)
}

fn openings_of(results: &Results) -> Vec<Opening> {
    let Some(classes) = results.classes() else {
        let single = |field: usize| Opening {
            name: label_of(field, results.tallies().len()),
            fields: vec![field],
        };
        return (0..results.tallies().len()).map(single).collect();
    };
    let pooled = |class: &ttt_stats::Class| Opening {
        name: class.name.clone(),
        fields: class.fields.iter().map(|field| field.index()).collect(),
    };
    classes.iter().map(pooled).collect()
}

/// What a sentence says about the openings of one standing.
#[derive(Debug)]
enum Claim {
    Named(BTreeSet<String>),
    Counted(usize),
    /// All openings of which the sentence says nothing else.
    TheRest,
}

impl Claim {
    fn nobody() -> Self {
        Self::Counted(0)
    }

    /// Reads words such as `the corners and the centre`, `fields 0 and 4` or `3 other classes`.
    fn of_words(words: &str) -> Self {
        if words.ends_with("other opening") {
            return Self::TheRest;
        }
        let (first_word, rest) = words.split_once(' ').unwrap();
        if let Ok(count) = first_word.parse() {
            return Self::Counted(count);
        }
        if first_word.starts_with("field") {
            let labels = rest.replace(" and ", ", ");
            return Self::Named(labels.split(", ").map(str::to_owned).collect());
        }
        let class_name = |words: &str| {
            let name = words.trim_start_matches("the ");
            match name.strip_prefix("fields ") {
                Some(way) => way.trim_end_matches(" from a corner").to_owned(),
                None => name.trim_end_matches('s').to_owned(),
            }
        };
        Self::Named(words.split(" and ").map(class_name).collect())
    }
}

/// The text before the first of `ends`.
fn before<'a>(text: &'a str, ends: &[&str]) -> &'a str {
    let end = ends.iter().filter_map(|end| text.find(end)).min();
    &text[..end.unwrap_or(text.len())]
}

/// The claims of a sentence that names a leader.
fn claims_of(sentence: &str) -> [(Standing, Claim); 3] {
    let sentence = sentence.to_lowercase();
    // The colours are of the sample, which the sentence speaks of after the exact odds.
    let of_the_sample = sentence.split("odds. in this sample ").last().unwrap();
    let answer = before(of_the_sample, &[". "]).trim_end_matches('.');

    let leading = if answer.contains(" tie at ") || answer.contains("the only field") {
        Claim::TheRest
    } else {
        Claim::of_words(before(answer, &[" lead", " win", " score", " lose"]))
    };
    let not_ruled_out = match answer.split_once("cannot rule out ") {
        Some((_, rest)) => Claim::of_words(before(rest, &[";"])),
        None => Claim::nobody(),
    };
    let behind = match answer.rsplit_once("; ").or(answer.split_once("), and ")) {
        Some((_, clause)) if clause.ends_with("clearly behind") => {
            Claim::of_words(before(clause, &[" is ", " are "]))
        }
        _ => Claim::nobody(),
    };
    [
        (Standing::Leading, leading),
        (Standing::NotRuledOut, not_ruled_out),
        (Standing::Behind, behind),
    ]
}

/// Asserts that the standings that a chart shows for the fields are those of the sentence.
/// `shown` has `None` for a field whose bar is too short to have a colour.
fn assert_agree(sentence: &str, openings: &[Opening], shown: &[Option<Standing>]) {
    let mut unseen = BTreeSet::new();
    let mut seen = Vec::new();
    for opening in openings {
        let standings: Vec<Standing> = opening.fields.iter().filter_map(|&f| shown[f]).collect();
        let Some(&standing) = standings.first() else {
            unseen.insert(opening.name.clone());
            continue;
        };
        let is_uniform = standings.iter().all(|&other| other == standing);
        assert!(is_uniform, "{}: {standings:?}", opening.name);
        seen.push((opening.name.clone(), standing));
    }

    for (standing, claim) in claims_of(sentence) {
        let drawn: BTreeSet<String> = seen
            .iter()
            .filter(|(_, own)| *own == standing)
            .map(|(name, _)| name.clone())
            .collect();
        let agrees = match &claim {
            Claim::Named(names) => drawn == names - &unseen,
            Claim::Counted(count) => (drawn.len()..=drawn.len() + unseen.len()).contains(count),
            // The other two claims leave these no choice.
            Claim::TheRest => true,
        };
        assert!(agrees, "{standing:?} is {drawn:?} under {sentence:?}");
    }
}

/// A chart on a page so wide that the sentence has one line, and every bar has its label.
struct Chart {
    drawing: Drawing,
}

impl Chart {
    fn of(results: &Results, kind: ChartKind) -> Self {
        let options = ChartOptions::default().kind(kind).size(8000, 1320);
        let svg = results.chart(&options, ImageFormat::Svg).unwrap();
        let drawing = Drawing::of(&String::from_utf8(svg).unwrap());
        Self { drawing }
    }

    fn sentence(&self) -> &str {
        &self.drawing.texts[1].content
    }

    /// The entries of the legends that name a standing.
    fn legend(&self) -> Vec<(Standing, &Text)> {
        let mut entries = Vec::new();
        for text in &self.drawing.texts[2..] {
            for (standing, words) in LEGEND {
                if text.content.ends_with(words) {
                    entries.push((standing, text));
                }
            }
        }
        entries
    }

    fn standing_of_colour(&self, colour: Rgb) -> Standing {
        let mut entries = self.legend().into_iter();
        let entry = entries.find(|(_, text)| self.drawing.swatch_of(text) == Some(colour));
        entry.expect("the legend explains the colour").0
    }

    /// The standing that the signs in a cell stand for.
    fn standing_of_signs(&self, cell: &Shape) -> Standing {
        let texts = self.drawing.texts_within(cell);
        let sign = ["◆", "○"]
            .into_iter()
            .find(|sign| texts.iter().any(|text| text.contains(sign)));
        let explains = |text: &Text| match sign {
            Some(sign) => {
                text.content.starts_with(sign) || self.drawing.sign_before(text) == Some(sign)
            }
            None => text.content.starts_with("no mark"),
        };
        let entry = self.legend().into_iter().find(|(_, text)| explains(text));
        entry.expect("the legend explains the sign").0
    }

    fn standings_of_columns(&self, field_count: usize) -> Vec<Option<Standing>> {
        let standing = |field: usize| {
            let colour = self.drawing.column_colour(&label_of(field, field_count))?;
            Some(self.standing_of_colour(colour))
        };
        (0..field_count).map(standing).collect()
    }

    fn standings_on_small_board(&self, field_count: usize) -> Vec<Option<Standing>> {
        let cells = self.drawing.board_cells(field_count);
        let standing = |cell: &Shape| Some(self.standing_of_colour(cell.colour));
        cells.iter().map(standing).collect()
    }

    fn standings_on_heat_map(&self, field_count: usize) -> Vec<Option<Standing>> {
        let cells = self.drawing.board_cells(field_count);
        let standing = |cell: &Shape| Some(self.standing_of_signs(cell));
        cells.iter().map(standing).collect()
    }

    /// The standing of each field by the colour of the row of its class.
    fn standings_of_rows(&self, classes: &[Opening], field_count: usize) -> Vec<Option<Standing>> {
        let mut standings = vec![None; field_count];
        for class in classes {
            let colour = self.drawing.row_colour(&class.name);
            for &field in &class.fields {
                standings[field] = colour.map(|colour| self.standing_of_colour(colour));
            }
        }
        standings
    }

    fn starred_cells(&self, field_count: usize) -> Vec<usize> {
        let cells = self.drawing.board_cells(field_count);
        let has_star = |&field: &usize| {
            let texts = self.drawing.texts_within(&cells[field]);
            texts.iter().any(|text| text.contains('★'))
        };
        (0..field_count).filter(has_star).collect()
    }
}

/// Asserts that every chart of `results` ranks the fields as the sentence above it does.
fn assert_one_story(results: &Results) {
    const MAX_FIELDS_WITH_SMALL_BOARD: usize = 16;
    let field_count = results.tallies().len();
    let openings = openings_of(results);
    let bars = Chart::of(results, ChartKind::Bars);
    let heat_map = Chart::of(results, ChartKind::HeatMap);
    let sentence = bars.sentence();
    assert_eq!(heat_map.sentence(), sentence);
    // A chart is read far from the command line, so it names no flag.
    assert!(!sentence.contains("--"), "{sentence}");

    if sentence.contains("no field is best") {
        for chart in [&bars, &heat_map] {
            assert!(chart.legend().is_empty());
            assert_eq!(chart.drawing.count_texts_with('★'), 0);
        }
        return;
    }

    // A view is one part of a chart, read as the standing that it gives each field.
    let on_heat_map = heat_map.standings_on_heat_map(field_count);
    let mut views = vec![on_heat_map.clone(), bars.standings_of_columns(field_count)];
    if results.classes().is_some() {
        views.push(heat_map.standings_of_rows(&openings, field_count));
    }
    if field_count <= MAX_FIELDS_WITH_SMALL_BOARD {
        let outcomes = Chart::of(results, ChartKind::Outcomes);
        views.push(bars.standings_on_small_board(field_count));
        views.push(outcomes.standings_on_small_board(field_count));
    }
    for view in &views {
        assert_agree(sentence, &openings, view);
        // Where the sentence only counts openings, all views must still mean the same ones.
        for (shown, marked) in view.iter().zip(&on_heat_map) {
            assert!(shown.is_none() || shown == marked, "{sentence}");
        }
    }

    assert_stars_mark_the_best_fields(results, &heat_map);
}

/// Asserts that the fields with the highest rate have a star, and that the sentence warns of
/// chance just if one of them is not among the leading fields.
fn assert_stars_mark_the_best_fields(results: &Results, heat_map: &Chart) {
    let field_count = results.tallies().len();
    let sentence = heat_map.sentence();
    let standings = heat_map.standings_on_heat_map(field_count);
    let best: Vec<usize> = results.best().iter().map(|field| field.index()).collect();
    assert_eq!(heat_map.starred_cells(field_count), best);
    let is_not_leading = |&field: &usize| standings[field] != Some(Standing::Leading);
    assert_eq!(
        sentence.contains("highest in this sample only"),
        best.iter().any(is_not_leading),
        "{sentence}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_field_has_a_colour_at_odds_with_the_sentence(
        size in select(&[1, 2, 3, 3, 3, 4, 4, 5, 6, 7, 10][..]),
        win in 3..=5_usize,
        x in 0..BOTS.len(),
        o in select(&[0, 0, 1][..]),
        games in select(&[1, 5, 30, 100, 400][..]),
        metric in select(&[Metric::Wins, Metric::Score, Metric::Unbeaten][..]),
        seed: u64,
    ) {
        let rules = Rules::new(size, win.min(size)).unwrap();
        let experiment = Experiment::new(rules, BOTS[x], BOTS[o]).games(games).metric(metric);
        assert_one_story(&experiment.seed(seed).run().unwrap());
    }
}

#[test]
fn runs_whose_single_fields_say_less_than_their_classes_tell_one_story() {
    let seeded = |size, win| Experiment::new(Rules::new(size, win).unwrap(), &Hard, &Hard).seed(1);
    for experiment in [
        seeded(3, 3).games(100),
        seeded(4, 3).until_decided(0.1),
        seeded(10, 5).games(100),
    ] {
        assert_one_story(&experiment.run().unwrap());
    }
}
