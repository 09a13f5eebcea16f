//! The exact odds of programs that get the rules of the classic 3x3 game wrong.
//!
//! The solver cannot work these out, because a `Position` always follows the right rules.

use rustc_hash::FxHashMap;

use super::distribution::{Distribution, mean_odds};
use crate::bots::{BotKind, Pairing};
use crate::odds::Odds;
use crate::rules::{Board, Field, FieldSet, PerPlayer, Player, Rules};

const X_WINS: Odds = Odds {
    win: 1.0,
    draw: 0.0,
    loss: 0.0,
};
const DRAW: Odds = Odds {
    win: 0.0,
    draw: 1.0,
    loss: 0.0,
};
const O_WINS: Odds = Odds {
    win: 0.0,
    draw: 0.0,
    loss: 1.0,
};

/// The fields that each player has taken.
type Marks = PerPlayer<FieldSet>;

/// The odds of the positions that have been worked out so far, by the marks of X and those of O.
type OddsCache = FxHashMap<(FieldSet, FieldSet), Odds>;

/// A mistake in the rules of the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleFault {
    /// A full board is called a draw, even if the last move has completed a line.
    IgnoresWinOnLastField,
    /// X makes the second move as well as the first.
    XMovesTwice,
}

/// The odds of a program with the `fault`. They can be worked out only for the classic game, and
/// only for easy and hard bots, since the stronger bots rely on the right rules.
pub(super) fn distribution_with(
    fault: RuleFault,
    rules: Rules,
    pairing: Pairing,
) -> Option<Distribution> {
    if !rules.is_classic() || !has_only_easy_and_hard_bots(pairing) {
        return None;
    }

    let game = FaultyGame {
        fault,
        lines: rules.whole_lines(),
        pairing,
    };

    let mut cache = OddsCache::default();
    let odds = Board::CLASSIC
        .fields()
        .map(|opening| game.odds_after(Marks::default(), Player::X, opening, &mut cache))
        .collect();
    Some(Distribution::Exact(odds))
}

/// Whether each side is played by the easy or the hard bot.
pub(super) fn has_only_easy_and_hard_bots(pairing: Pairing) -> bool {
    let is_easy_or_hard = |kind: BotKind| match kind {
        BotKind::Easy | BotKind::Hard => true,
        BotKind::Expert | BotKind::Master | BotKind::Perfect => false,
    };
    is_easy_or_hard(pairing.x) && is_easy_or_hard(pairing.o)
}

/// The classic game as a faulty program plays it.
struct FaultyGame {
    fault: RuleFault,
    lines: Vec<FieldSet>,
    pairing: Pairing,
}

impl FaultyGame {
    /// X's odds after `mover` has added `field` to the `marks`.
    fn odds_after(
        &self,
        mut marks: Marks,
        mover: Player,
        field: Field,
        cache: &mut OddsCache,
    ) -> Odds {
        marks[mover] = marks[mover] | field.into();
        if let Some(odds) = self.final_odds(marks, mover) {
            return odds;
        }
        if let Some(&odds) = cache.get(&(marks.x, marks.o)) {
            return odds;
        }

        let next = self.next_player(marks, mover);
        let odds_per_move: Vec<Odds> = self
            .candidates(marks, next)
            .iter()
            .map(|field| self.odds_after(marks, next, field, cache))
            .collect();
        let odds = mean_odds(&odds_per_move);
        cache.insert((marks.x, marks.o), odds);
        odds
    }

    /// The result, as odds, if the program ends the game after this move of `mover`.
    fn final_odds(&self, marks: Marks, mover: Player) -> Option<Odds> {
        let is_full = free_fields(marks).is_empty();
        let misses_win = is_full && self.fault == RuleFault::IgnoresWinOnLastField;
        if self.has_line(marks[mover]) && !misses_win {
            return Some(mover.choose(X_WINS, O_WINS));
        }
        is_full.then_some(DRAW)
    }

    fn next_player(&self, marks: Marks, mover: Player) -> Player {
        let was_opening = (marks.x | marks.o).len() == 1;
        if was_opening && self.fault == RuleFault::XMovesTwice {
            mover
        } else {
            mover.opponent()
        }
    }

    /// The fields that the bot of `player` picks from.
    fn candidates(&self, marks: Marks, player: Player) -> FieldSet {
        let free = free_fields(marks);
        if self.pairing[player] == BotKind::Easy {
            return free;
        }
        let winning_fields = |player: Player| -> FieldSet {
            free.iter()
                .filter(|&field| self.has_line(marks[player] | field.into()))
                .collect()
        };
        let wins = winning_fields(player);
        let blocks = winning_fields(player.opponent());
        wins.or(blocks).or(free)
    }

    fn has_line(&self, fields: FieldSet) -> bool {
        self.lines.iter().any(|&line| line.is_subset(fields))
    }
}

fn free_fields(marks: Marks) -> FieldSet {
    Board::CLASSIC.all() - marks.x - marks.o
}
