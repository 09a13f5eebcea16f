//! Rectangles, positions and chosen start fields, through the library.

mod naive;

use std::collections::HashMap;

use naive::{Naive, random_rules};
use ttt_stats::{
    Bot, Easy, Experiment, Expert, Field, Hard, Odds, Question, Rules, Tally, exact_odds_of,
};

/// The chances of a win, a draw and a loss.
type Chances = [f64; 3];

/// Follows every game of two bots that are each hard or easy.
struct Recursion {
    /// For X and for O.
    is_hard: [bool; 2],
    known: HashMap<Vec<u8>, Chances>,
}

impl Recursion {
    /// The chances of the player who takes `field`.
    fn after(&mut self, game: &Naive, field: usize) -> Chances {
        if game.wins(field, game.mover()) {
            return [1.0, 0.0, 0.0];
        }
        let next = game.after(field);
        if next.free().is_empty() {
            return [0.0, 1.0, 0.0];
        }
        if let Some(&chances) = self.known.get(&next.owners) {
            return chances;
        }
        let replies = self.candidates(&next);
        let mut chances = [0.0; 3];
        for &reply in &replies {
            let [loss, draw, win] = self.after(&next, reply);
            for (sum, chance) in chances.iter_mut().zip([win, draw, loss]) {
                *sum += chance / replies.len() as f64;
            }
        }
        self.known.insert(next.owners, chances);
        chances
    }

    fn candidates(&self, game: &Naive) -> Vec<usize> {
        let mover = game.mover();
        if !self.is_hard[usize::from(mover) - 1] {
            return game.free();
        }
        let choices = [game.winning(mover), game.winning(3 - mover), game.free()];
        let first = choices.into_iter().find(|fields| !fields.is_empty());
        first.unwrap()
    }
}

fn bot(is_hard: bool) -> &'static dyn Bot {
    if is_hard { &Hard } else { &Easy }
}

fn chances_of(odds: Odds) -> Chances {
    [odds.win, odds.draw, odds.loss]
}

#[track_caller]
fn assert_close(found: Chances, expected: Chances, tolerance: f64) {
    let is_close = |outcome: usize| (found[outcome] - expected[outcome]).abs() <= tolerance;
    assert!((0..3).all(is_close), "{found:?}, not {expected:?}");
}

/// Asserts that each count is within five standard errors of its chance, or a few games off.
#[track_caller]
fn assert_within_chance(tally: Tally, chances: Chances) {
    let games = tally.games() as f64;
    let counts = [tally.wins, tally.draws, tally.losses];
    for (count, chance) in counts.into_iter().zip(chances) {
        let error = (games * chance * (1.0 - chance).max(0.0)).sqrt();
        let margin = 5.0 * error + error.min(3.0) + 1e-6;
        let is_within = (count as f64 - games * chance).abs() <= margin;
        assert!(is_within, "{tally:?}, not {chances:?}");
    }
}

#[test]
fn exact_odds_equal_a_naive_recursion_and_games_are_within_chance_of_them() {
    for seed in 0..200 {
        let game = Naive::random(random_rules(16, seed), 1 + seed as usize % 10, seed);
        let is_hard = [seed % 4 != 0, seed % 3 != 0];
        let [x, o] = is_hard.map(bot);
        let mut recursion = Recursion {
            is_hard,
            known: HashMap::new(),
        };
        let experiment = Experiment::of(game.question(), x, o).games(20_000);
        let results = experiment.seed(seed).threads(1).run().unwrap();

        let odds = exact_odds_of(game.question(), x, o).unwrap();
        let fields: Vec<usize> = odds.iter().map(|(field, _)| field.index()).collect();
        assert_eq!(fields, game.free());
        for (field, odds) in odds {
            let expected = recursion.after(&game, field.index());
            assert_close(chances_of(odds), expected, 1e-12);
            assert_within_chance(results.tallies()[field.index()], expected);
        }
    }
}

/// The values are from a solver that was written apart from this one.
#[test]
fn exact_odds_match_known_values() {
    let after_centre = Question::after(Rules::default(), &[4]).unwrap();
    let rectangle = Question::from(Rules::rectangle(3, 4, 3).unwrap());
    for (question, field, expected) in [
        (after_centre, 0, [0.0571, 0.8762, 0.0667]),
        (after_centre, 1, [0.0262, 0.4405, 0.5333]),
        (rectangle, 1, [0.6074, 0.2075, 0.1851]),
        (rectangle, 4, [0.4033, 0.2355, 0.3613]),
    ] {
        let odds = exact_odds_of(question.only(&[field]).unwrap(), &Hard, &Hard).unwrap();
        assert_close(chances_of(odds[0].1), expected, 0.000_05);
    }
}

#[test]
fn a_board_and_its_transpose_have_the_same_exact_odds() {
    for seed in 0..100 {
        let rules = random_rules(16, seed);
        let game = Naive::random(rules, 4 + seed as usize % 8, seed);
        let transpose = |field: usize| {
            let row = field / rules.columns();
            let column = field % rules.columns();
            column * rules.rows() + row
        };
        let turned_rules = Rules::rectangle(rules.columns(), rules.rows(), rules.win()).unwrap();
        let turned_moves: Vec<usize> = game.moves.iter().copied().map(transpose).collect();
        let turned = Question::after(turned_rules.with_at_least(rules.at_least()), &turned_moves);

        let turned_odds: HashMap<usize, Odds> = exact_odds_of(turned.unwrap(), &Expert, &Hard)
            .unwrap()
            .into_iter()
            .map(|(field, odds): (Field, Odds)| (field.index(), odds))
            .collect();
        for (field, odds) in exact_odds_of(game.question(), &Expert, &Hard).unwrap() {
            let expected = chances_of(turned_odds[&transpose(field.index())]);
            assert_close(chances_of(odds), expected, 1e-12);
        }
    }
}

#[test]
fn chosen_fields_get_the_games_of_a_full_run() {
    for seed in 0..40 {
        let game = Naive::random(random_rules(225, seed), 5 * seed as usize + 1, seed);
        let run = |question: Question| {
            let experiment = Experiment::of(question, &Hard, bot(seed % 2 == 0));
            experiment.games(70).seed(seed).run().unwrap()
        };
        let chosen: Vec<usize> = game.free().into_iter().step_by(3).collect();
        let all = run(game.question());
        let some = run(game.question().only(&chosen).unwrap());
        for (field, &tally) in some.tallies().iter().enumerate() {
            if chosen.contains(&field) {
                assert_eq!(tally, all.tallies()[field]);
            } else {
                assert_eq!(tally, Tally::default());
            }
        }
    }
}

/// The means are those of benches/speed/large.c, over one and two million games.
#[test]
fn large_boards_agree_with_a_program_in_c() {
    for (rows, columns, win, expected) in [
        (15, 15, 5, [0.509, 0.0034, 0.488]),
        (6, 7, 4, [0.485, 0.098, 0.417]),
    ] {
        let rules = Rules::rectangle(rows, columns, win).unwrap();
        let games = 1_000_000 / (rows * columns) as u64;
        let experiment = Experiment::new(rules, &Hard, &Hard).games(games).seed(1);
        let results = experiment.run().unwrap();
        let total: Tally = results.tallies().iter().copied().sum();
        let counts = [total.wins, total.draws, total.losses];
        let shares = counts.map(|count| count as f64 / total.games() as f64);
        assert_close(shares, expected, 0.002_5);
    }
}
