//! Hard bots as people write them, with their slips.

use crate::bots::Bot;
use crate::rules::{Field, FieldSet, Position, Rules};

/// What one pass over the board looks for.
#[derive(Clone, Copy)]
pub(super) enum Look {
    Win,
    Block,
    Either,
}

/// Which of several finds it takes. That leaves a correct bot's odds alone, but not a faulty one's.
#[derive(Clone)]
pub(super) enum Scan {
    Any,
    ByField,
    ByLine(Vec<FieldSet>),
}

impl Scan {
    /// The usual ones, up to turning and flipping the board.
    pub(super) fn usual(rules: Rules) -> Vec<Self> {
        let lines = rules.whole_lines();
        let mut scans = vec![Self::Any, Self::ByField];
        if let [r0, r1, r2, c0, c1, c2, falling, rising] = lines[..] {
            let (rows, columns, mixed) = (
                &[r0, r1, r2][..],
                &[c0, c1, c2][..],
                &[r0, c0, r1, c1, r2, c2][..],
            );
            for diagonals in [&[falling, rising][..], &[rising, falling]] {
                let orders = [
                    [rows, columns, diagonals],
                    [diagonals, rows, columns],
                    [rows, diagonals, columns],
                    [mixed, diagonals, &[]],
                    [diagonals, mixed, &[]],
                ];
                scans.extend(orders.map(|order| Self::ByLine(order.concat())));
            }
        }
        scans
    }
}

pub(super) struct Habit {
    pub(super) looks: &'static [Look],
    pub(super) scan: Scan,
    /// Without a find it picks from the first of these that has a free field.
    pub(super) favourites: Vec<FieldSet>,
}

impl Bot for Habit {
    fn candidates(&self, position: &Position) -> FieldSet {
        let (mover, free) = (position.to_move(), position.free());
        let find = |look: &Look| {
            let players = match look {
                Look::Win => [mover; 2],
                Look::Block => [mover.opponent(); 2],
                Look::Either => [mover, mover.opponent()],
            };
            let found = position.winning_fields(players[0]) | position.winning_fields(players[1]);
            let first = found.first()?;
            match &self.scan {
                Scan::Any => Some(found),
                Scan::ByField => Some(first.into()),
                Scan::ByLine(lines) => (lines
                    .iter()
                    .flat_map(|&line| players.map(|player| line - position.marks(player))))
                .find(|&gap| gap.len() == 1 && !(gap & free).is_empty()),
            }
        };
        let favourite = || {
            self.favourites
                .iter()
                .map(|&fields| fields & free)
                .find(|fields| !fields.is_empty())
        };
        self.looks
            .iter()
            .find_map(find)
            .or_else(favourite)
            .unwrap_or(free)
    }
}

/// A random move lands on `field` also when one of the taken fields just before it was drawn.
pub(super) fn stepping_on(position: &Position, candidates: FieldSet, field: Field) -> u8 {
    if candidates != position.free() {
        return 1;
    }
    let count = position.rules().board().field_count();
    let distance = |other: Field| (field.index() + count - 1 - other.index()) % count + 1;
    candidates.iter().map(distance).min().unwrap_or(1) as u8
}
