//! The mistakes that `check` recognises by their odds, in words that a student can act on.
//!
//! All lie in how the games are set up and counted. A slip in a bot can take too many forms for
//! counts to name it.

use super::diagnosis::Cause;
use super::distribution::{Distribution, Recording};
use super::faulty_rules::{self, RuleFault, has_only_easy_and_hard_bots};
use crate::bots::{Pairing, Roster};
use crate::rules::{Outcome, Rules};

/// Beyond 3x3, other bots are simulated with this many games per field.
const GAMES_OF_OTHER_BOTS: u64 = 10_000;

/// The remedy for every mistake that writes a 1 for the wrong games.
const COUNT_ONLY_WINS: &str =
    "write 1 only if X, who moves first, has won, and 0 for a draw or a loss";

/// Whether these are the rules and the bots of the course's experiment.
pub(crate) fn is_the_course(rules: Rules, pairing: Pairing) -> bool {
    rules.is_classic() && pairing == Pairing::HARD
}

/// A mistake that people make when they write the experiment themselves.
pub(super) struct Mistake {
    pub(super) cause: Cause,
    /// The odds of a program that has it, unless it is not modelled for the board and the bots.
    pub(super) distribution: Option<Distribution>,
    pub(super) games_per_field: GamesPerField,
}

/// How the numbers of rows of a faulty program compare from field to field.
#[derive(Clone, Copy)]
pub(super) enum GamesPerField {
    Equal,
    Unequal,
    Either,
}

impl Mistake {
    fn new(id: &'static str, description: &str, remedy: &str, odds: Option<Distribution>) -> Self {
        Self {
            cause: Cause::new(id, description, remedy),
            distribution: odds,
            games_per_field: GamesPerField::Either,
        }
    }

    /// Every mistake that can be made in a program whose odds would be `correct` without it.
    pub(super) fn all(rules: Rules, pairing: Pairing, correct: &Distribution) -> Vec<Self> {
        let mut mistakes = in_the_game_loop(rules, pairing, correct);
        mistakes.extend(in_the_choice_of_bots(rules, pairing));
        mistakes.extend(in_what_counts_as_a_win(correct));
        mistakes.extend(in_leaving_out_draws(correct));
        mistakes
    }
}

fn in_the_game_loop(rules: Rules, pairing: Pairing, correct: &Distribution) -> Vec<Mistake> {
    let breaking = |fault| faulty_rules::distribution_with(fault, rules, pairing);
    vec![
        Mistake::new(
            "ninth-move",
            "a win on the last free field is missed",
            "play until the board is full, and look for a win before calling it a draw",
            breaking(RuleFault::IgnoresWinOnLastField),
        ),
        Mistake::new(
            "x-moves-twice",
            "X moves again straight after the opening",
            "the opening is X's first move, so let O move next",
            breaking(RuleFault::XMovesTwice),
        ),
        Mistake::new(
            "ignores-opening",
            "X opens at random, not on the start field",
            "put X's first mark on the start field before the bots take over",
            Some(correct.averaged_over_fields()),
        ),
    ]
}

/// Correct programs that let another pairing of the course's two bots play.
fn in_the_choice_of_bots(rules: Rules, pairing: Pairing) -> Vec<Mistake> {
    let roster = Roster::default();
    let with_bots = |other: Pairing| {
        let bots = other.bots(&roster);
        let odds = if rules.board().is_tiny() {
            Distribution::solve(rules, bots)
        } else {
            Distribution::simulate(rules, bots, GAMES_OF_OTHER_BOTS)
        };
        let remedy = format!(
            "check which bot moves for each side, or pass --x {} --o {}",
            other.x, other.o
        );
        let description = format!("the bots play like {other}");
        Mistake::new("other-bots", &description, &remedy, odds.ok())
    };
    Pairing::all()
        .filter(|&other| other != pairing && has_only_easy_and_hard_bots(other))
        .map(with_bots)
        .collect()
}

fn in_what_counts_as_a_win(correct: &Distribution) -> Vec<Mistake> {
    use Outcome::{Draw, Loss, Win};
    // The three outcomes are what is written for a win, for a draw and for a loss.
    let recording = |id, description, [win_as, draw_as, loss_as]: [Outcome; 3]| {
        let odds = correct.recorded_by(Recording {
            win_as,
            draw_as: Some(draw_as),
            loss_as,
        });
        Mistake::new(id, description, COUNT_ONLY_WINS, Some(odds))
    };
    vec![
        recording(
            "draws-as-wins",
            "draws were counted as wins",
            [Win, Win, Loss],
        ),
        recording("inverted", "0 and 1 are swapped", [Loss, Win, Win]),
        recording("o-wins-counted", "O's wins were counted", [Loss, Draw, Win]),
        recording(
            "decided-counted",
            "every decided game was counted",
            [Win, Draw, Win],
        ),
    ]
}

/// These two have the same odds, and only the number of rows tells them apart.
fn in_leaving_out_draws(correct: &Distribution) -> Vec<Mistake> {
    let odds = correct.recorded_by(Recording {
        win_as: Outcome::Win,
        draw_as: None,
        loss_as: Outcome::Loss,
    });
    let without_draws = |id, description, games_per_field| Mistake {
        cause: Cause::new(
            id,
            description,
            "write a row for every game, with 0 for a draw",
        ),
        distribution: Some(odds.clone()),
        games_per_field,
    };
    vec![
        without_draws(
            "draws-left-out",
            "drawn games were left out",
            GamesPerField::Unequal,
        ),
        without_draws(
            "draws-replayed",
            "drawn games were played again",
            GamesPerField::Equal,
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected percentages come from an independent solver, and are rounded to one decimal.
    #[test]
    fn faulty_rules_have_their_known_odds() {
        let rules = Rules::default();
        let correct = Distribution::solve(rules, Pairing::HARD.bots(&Roster::default())).unwrap();
        let mistakes = Mistake::all(rules, Pairing::HARD, &correct);
        for (id, [corner, edge, centre]) in [
            ("ninth-move", [32.3, 19.5, 30.0]),
            ("x-moves-twice", [84.3, 76.0, 79.2]),
        ] {
            let mistake = mistakes.iter().find(|mistake| mistake.cause.id == id);
            let distribution = mistake.unwrap().distribution.as_ref().unwrap();
            let rates = distribution.win_rates().per_field();
            let expected = [
                corner, edge, corner, edge, centre, edge, corner, edge, corner,
            ];
            for (rate, percent) in rates.iter().zip(expected) {
                assert!((100.0 * rate - percent).abs() < 0.051, "{id}: {rates:?}");
            }
        }
    }
}
