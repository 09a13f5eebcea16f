//! Property tests that no field has a standing at odds with the sentence of the verdict.
//!
//! The tests read the sentence as a person would. They find the fields that its words name from the
//! geometry of the board, without the code that makes classes.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::format::Format;
use super::verdict::Advice;
use crate::analysis::{Analysis, Metric, MirrorTrust, Standing, Verdict};
use crate::answer::Answer;
use crate::bots::{Bot, Easy, Hard};
use crate::experiment::{Experiment, Results};
use crate::odds::exact_odds;
use crate::rules::{Board, Field, FieldSet, Openings, Position, Rules};
use crate::sim::Tally;

/// How far a field is from its nearest corner, with the shorter distance first. Mirror images have
/// the same way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    down: usize,
    across: usize,
}

impl Way {
    fn to(field: Field, board: Board) -> Self {
        let size = board.rows();
        let from_border = |line: usize| line.min(size - 1 - line);
        let rows = from_border(field.index() / size);
        let columns = from_border(field.index() % size);
        Self {
            down: rows.min(columns),
            across: rows.max(columns),
        }
    }

    /// Whether the fields at the end of this way are those that `name` speaks of.
    fn is_called(self, name: &str, board: Board) -> bool {
        let Self { down, across } = self;
        match name {
            "the corners" => across == 0,
            "the edges" => down == 0 && across > 0,
            "the centre" => down == (board.rows() - 1) / 2,
            _ if down == 0 => name == format!("the fields {across} along the edge from a corner"),
            _ => name == format!("the fields {down} down, {across} across from a corner"),
        }
    }
}

/// The number of a field, or beyond 4x4 the letter of its column and its row from the bottom.
fn label_of(field: Field, board: Board) -> String {
    let size = board.rows();
    if size <= 4 {
        return field.to_string();
    }
    let letter = ('a'..='o').nth(field.index() % size).unwrap();
    format!("{letter}{}", size - field.index() / size)
}

/// What a sentence says about the fields that have one standing.
#[derive(Debug)]
enum Statement {
    Exactly(FieldSet),
    FieldCount(usize),
    ClassCount(usize),
    /// They are all fields that the sentence gives no other standing.
    AllOthers,
}

impl Statement {
    fn none() -> Self {
        Self::Exactly(FieldSet::default())
    }

    /// Reads words such as `the corners and the centre`, `fields 1 and 3` or `4 other classes`.
    fn read(words: &str, board: Board) -> Self {
        let numbers: Vec<usize> = words
            .split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect();
        if words.ends_with("other opening") {
            Self::AllOthers
        } else if words.ends_with("classes") {
            Self::ClassCount(numbers[0])
        } else if words.ends_with("fields") {
            Self::FieldCount(numbers[0])
        } else if words.starts_with("field") {
            let is_listed = |&field: &Field| {
                let label = label_of(field, board);
                words.split([' ', ',']).any(|word| word == label)
            };
            Self::Exactly(board.fields().filter(is_listed).collect())
        } else {
            let is_named = |&field: &Field| {
                let way = Way::to(field, board);
                words.split(" and ").any(|name| way.is_called(name, board))
            };
            Self::Exactly(board.fields().filter(is_named).collect())
        }
    }

    fn holds_for(&self, fields: FieldSet, board: Board) -> bool {
        match *self {
            Self::Exactly(named) => fields == named,
            Self::FieldCount(count) => fields.len() == count,
            Self::ClassCount(count) => {
                let ways: BTreeSet<Way> =
                    fields.iter().map(|field| Way::to(field, board)).collect();
                let is_in_a_class = |&field: &Field| ways.contains(&Way::to(field, board));
                let whole_classes: FieldSet = board.fields().filter(is_in_a_class).collect();
                ways.len() == count && fields == whole_classes
            }
            // The other claims leave them no choice, as long as every field has a standing.
            Self::AllOthers => true,
        }
    }
}

/// All that the first sentence of a verdict says about standings.
struct Claims {
    leading: Statement,
    not_ruled_out: Statement,
    behind: Statement,
}

impl Claims {
    fn read(text: &str, board: Board) -> Self {
        let text = text.to_lowercase();
        let sentence = text.split(". ").next().unwrap().trim_end_matches('.');
        let mut story = Self {
            leading: Statement::none(),
            not_ruled_out: Statement::none(),
            behind: Statement::none(),
        };
        if sentence.ends_with("no field is best") {
            return story;
        }
        if sentence.contains("the only field") || sentence.contains("fields tie") {
            story.leading = Statement::Exactly(board.all());
            return story;
        }

        let (claim, rivals) = sentence.split_once(" (").unwrap();
        story.leading = Statement::read(
            before_any(claim, &[" lead", " win", " score", " lose"]),
            board,
        );
        if !claim.contains(" lead") {
            // Whoever wins most, scores best or loses least has no rival left.
            story.behind = Statement::AllOthers;
        }
        if let Some((_, rest)) = rivals.split_once("cannot rule out ") {
            story.not_ruled_out = Statement::read(before_any(rest, &[";"]), board);
        }
        if let Some((_, clause)) = rivals.split_once("; ") {
            assert!(clause.ends_with("clearly behind"), "{sentence}");
            story.behind = Statement::read(before_any(clause, &[" is ", " are "]), board);
        }
        story
    }

    /// Whether the standing that `standing_of` gives each field is the one that the story tells.
    fn agrees_with(&self, standing_of: impl Fn(Field) -> Option<Standing>, board: Board) -> bool {
        let with = |standing: Option<Standing>| -> FieldSet {
            let has_it = |&field: &Field| standing_of(field) == standing;
            board.fields().filter(has_it).collect()
        };
        let holds = |claim: &Statement, standing| claim.holds_for(with(Some(standing)), board);
        let is_all_or_none = with(None).is_empty() || with(None) == board.all();
        is_all_or_none
            && holds(&self.leading, Standing::Leading)
            && holds(&self.not_ruled_out, Standing::NotRuledOut)
            && holds(&self.behind, Standing::Behind)
    }
}

/// The part of `text` before the first of `endings` that it holds, or else all of it.
fn before_any<'a>(text: &'a str, endings: &[&str]) -> &'a str {
    let end = endings.iter().find_map(|ending| text.find(ending));
    &text[..end.unwrap_or(text.len())]
}

fn assert_one_story(analysis: &Analysis) {
    let verdict = analysis.verdict();
    for text in [
        verdict.sentence(None, Advice::Without),
        verdict.sentence(None, Advice::With),
    ] {
        let story = Claims::read(&text, analysis.openings.board());
        let agrees = story.agrees_with(
            |field| verdict.standing_of(field.into()),
            analysis.openings.board(),
        );
        assert!(agrees, "{text}\n{verdict:?}");
    }
    assert!(!verdict.sentence(None, Advice::Without).contains("--"));
    assert_best_fields_are_explained(analysis, &verdict);
}

/// A best field either leads or is said to be the highest in this sample only.
fn assert_best_fields_are_explained(analysis: &Analysis, verdict: &Verdict) {
    let text = verdict.sentence(None, Advice::Without).to_lowercase();
    if text.contains("no field is best") {
        assert!(verdict.best.is_empty(), "{text}");
        return;
    }
    assert_eq!(verdict.best, analysis.best);
    let remark = text
        .split(". ")
        .find(|sentence| sentence.contains("in this sample only"));
    let claim = match remark {
        Some(remark) => Statement::read(
            before_any(remark, &[" is ", " are "]),
            analysis.openings.board(),
        ),
        None => Statement::none(),
    };
    let outsiders = analysis.best - verdict.fields(Standing::Leading);
    assert!(
        claim.holds_for(outsiders, analysis.openings.board()),
        "{text}"
    );
}

/// Holds the last column of the printed table of fields against the printed sentence.
fn assert_table_tells_the_story(results: &Results) {
    let board = results.setup.board();
    let page = Format::Table.render(&Answer::new(results.counts.clone()), &[]);
    let lines: Vec<&str> = page.lines().collect();
    let Some(heading) = lines.iter().position(|line| line.starts_with("field ")) else {
        assert!(
            board.rows() > 4,
            "only a large board lacks this table:\n{page}"
        );
        return;
    };
    let standing_of = |field: Field| {
        let row = lines[heading + 1 + field.index()];
        match row.split(' ').next_back() {
            Some("leading") => Some(Standing::Leading),
            Some("contender") => Some(Standing::NotRuledOut),
            Some("behind") => Some(Standing::Behind),
            _ => None,
        }
    };
    // The table is of the sample, which the sentence speaks of after the exact odds.
    let of_the_sample = lines[1].split("odds. In this sample ").last().unwrap();
    let story = Claims::read(of_the_sample, board);
    assert!(story.agrees_with(standing_of, board), "{page}");
}

/// A bot of a user's own, whose fields are never pooled.
struct FirstThreeFree;

impl Bot for FirstThreeFree {
    fn candidates(&self, position: &Position) -> FieldSet {
        position.free().iter().take(3).collect()
    }
}

const BOTS: [&dyn Bot; 3] = [&Easy, &Hard, &FirstThreeFree];

/// The places in [`BOTS`] of those that play alike in mirror positions.
const SYMMETRIC_BOTS: std::ops::Range<usize> = 0..2;

fn rules_up_to(max_size: usize) -> impl Strategy<Value = Rules> {
    (1..=max_size)
        .prop_flat_map(|size| (Just(size), 1..=size))
        .prop_map(|(size, win)| Rules::new(size, win).unwrap())
}

/// A board with counts that no bots need give: ties, unequal games and fields without games.
fn made_up_counts() -> impl Strategy<Value = (Board, Vec<Tally>)> {
    let sizes = select(vec![1, 2, 3, 3, 3, 4, 5, 10]);
    let max_counts = select(vec![0_u64, 1, 3, 30, 300]);
    (sizes, max_counts).prop_flat_map(|(size, max)| {
        let board = Board::square(size).unwrap();
        let tally = (0..=max, 0..=max, 0..=max).prop_map(|(wins, draws, losses)| Tally {
            wins,
            draws,
            losses,
        });
        (
            Just(board),
            prop::collection::vec(tally, board.field_count()),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn played_games_tell_one_story(
        rules in prop_oneof![Just(Rules::default()), rules_up_to(5), rules_up_to(10)],
        x in 0..BOTS.len(),
        o in 0..BOTS.len(),
        games in select(vec![1_u64, 5, 30, 100, 300]),
        metric in select(Metric::ALL),
        tolerance in prop::option::of(select(vec![0.1, 30.0])),
        seed: u64,
    ) {
        // Games on a large board are slow, so it gets few.
        let games = if rules.size() > 5 { games.min(30) } else { games };
        let mut experiment = Experiment::new(rules, BOTS[x], BOTS[o])
            .games(games)
            .metric(metric)
            .seed(seed)
            .threads(1);
        if let Some(tolerance) = tolerance {
            experiment = experiment.until_decided(tolerance);
        }
        let results = experiment.run().unwrap();
        assert_one_story(results.counts.analysis());
        assert_table_tells_the_story(&results);
    }

    #[test]
    fn made_up_counts_tell_one_story(
        (board, tallies) in made_up_counts(),
        metric in select(Metric::ALL),
        symmetry in select(vec![MirrorTrust::Known, MirrorTrust::Expected, MirrorTrust::Unknown]),
    ) {
        assert_one_story(&Analysis::of_games(&Openings::of_empty(board), &tallies, metric, symmetry, None));
    }

    #[test]
    fn exact_odds_tell_one_story(
        rules in rules_up_to(3),
        x in SYMMETRIC_BOTS,
        o in SYMMETRIC_BOTS,
        metric in select(Metric::ALL),
    ) {
        let odds = exact_odds(rules, BOTS[x], BOTS[o]).unwrap();
        assert_one_story(&Analysis::of_odds(&Openings::of_empty(rules.board()), &odds, metric));
    }
}
