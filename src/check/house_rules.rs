//! Programs that get the rules of 3x3 wrong, played by easy and hard bots.

use rustc_hash::FxHashMap;

use super::behaviour::Behaviour;
use crate::bots::{BotKind, Pairing};
use crate::rules::{Board, Field, FieldSet, PerPlayer, Player, Rules};

type Known = FxHashMap<(FieldSet, FieldSet), [f64; 3]>;

#[derive(Clone)]
pub(super) struct HouseRules {
    /// The lines that its win check knows.
    pub(super) lines: Vec<FieldSet>,
    pub(super) last_move_counts: bool,
    pub(super) x_moves_twice: bool,
    looks_ahead: PerPlayer<bool>,
}

impl HouseRules {
    /// The right ones. None on another board, and for bots that rely on the right rules.
    pub(super) fn new(rules: Rules, pairing: Pairing) -> Option<Self> {
        let looks_ahead = pairing.map(|kind| match kind {
            BotKind::Easy => Some(false),
            BotKind::Hard => Some(true),
            BotKind::Expert | BotKind::Master | BotKind::Perfect => None,
        });
        let looks_ahead = PerPlayer {
            x: looks_ahead.x?,
            o: looks_ahead.o?,
        };
        (rules.with_at_least(false) == Rules::default()).then(|| Self {
            lines: rules.whole_lines(),
            last_move_counts: true,
            x_moves_twice: false,
            looks_ahead,
        })
    }

    pub(super) fn behaviour(&self) -> Behaviour {
        let mut known = Known::default();
        Behaviour::Exact(
            Board::CLASSIC
                .fields()
                .map(|opening| self.after(PerPlayer::default(), Player::X, opening, &mut known))
                .collect(),
        )
    }

    fn wins(&self, marks: FieldSet) -> bool {
        self.lines.iter().any(|&line| (line - marks).is_empty())
    }

    /// The chances of a win, a draw and a loss for X once `mover` has taken `field`.
    fn after(
        &self,
        mut marks: PerPlayer<FieldSet>,
        mover: Player,
        field: Field,
        known: &mut Known,
    ) -> [f64; 3] {
        marks[mover] = marks[mover] | field.into();
        let free = Board::CLASSIC.all() - marks.x - marks.o;
        if self.wins(marks[mover]) && (self.last_move_counts || !free.is_empty()) {
            return mover.choose([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
        } else if free.is_empty() {
            return [0.0, 1.0, 0.0];
        } else if let Some(&chances) = known.get(&(marks.x, marks.o)) {
            return chances;
        }
        let next = if self.x_moves_twice && free.len() == 8 {
            mover
        } else {
            mover.opponent()
        };
        let winning = |player: Player| -> FieldSet {
            free.iter()
                .filter(|&field| self.wins(marks[player] | field.into()))
                .collect()
        };
        let candidates = if self.looks_ahead[next] {
            winning(next).or(winning(next.opponent())).or(free)
        } else {
            free
        };
        let all: Vec<[f64; 3]> = candidates
            .iter()
            .map(|field| self.after(marks, next, field, known))
            .collect();
        let chances = [0, 1, 2]
            .map(|end| all.iter().map(|chances| chances[end]).sum::<f64>() / all.len() as f64);
        known.insert((marks.x, marks.o), chances);
        chances
    }
}
