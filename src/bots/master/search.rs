//! Alpha-beta over the most promising moves. Forced moves cost no depth, and at the end of a line
//! the search goes on while there are threats to make.

use std::cmp::Reverse;

use super::windows::{Side, Windows};
use crate::rules::{Field, FieldSet, Rules};

/// The work for one move, in marks made and fields weighed.
const WORK: i64 = 400_000;
const WORK_OF_A_MARK: i64 = 5;

/// A win, less the moves that it takes.
const WIN: i32 = 1_000_000;
const SURE: i32 = WIN - 1000;

/// Moves this close to the best are about as good.
const MARGIN: i32 = 5;

/// How many moves are searched: at the start, and by the depth that is left.
const FIRST_WIDTH: usize = 20;
const WIDTHS: [usize; 4] = [8, 8, 10, 12];

/// How many threats in a row are tried at the end of a line, and how many defences after it.
const THREATS: u32 = 6;
const OVERTIME: i32 = 2;

struct Search {
    board: Windows,
    work: i64,
}

/// `marks` are those of the side to move, and the other's. The game goes on.
pub(super) fn best_moves(rules: Rules, marks: [FieldSet; 2]) -> FieldSet {
    let mut search = Search {
        board: Windows::new(rules, marks),
        work: WORK,
    };
    let urgent = search
        .board
        .all_gaps(0, 1)
        .or(search.board.all_gaps(1, 1))
        .or(search.board.forks(0));
    if !urgent.is_empty() {
        return urgent;
    }
    let mut moves: Vec<(i32, Field)> =
        search.promising(0, search.defences(0).or(search.board.now.free), FIRST_WIDTH);
    let mut best: FieldSet = moves
        .iter()
        .take_while(|(promise, _)| *promise == moves[0].0)
        .map(|(_, field)| *field)
        .collect();
    // Where neither side can win any more, all fields are alike.
    if moves[0].0 == 0 {
        return search.board.now.free;
    }
    for depth in 0..search.board.now.free.len() as i32 {
        let (mut top, mut searched) = (-WIN, 0);
        for (value, field) in &mut moves {
            let found = -search.after(0, *field, |search| {
                search.value(1, depth, -WIN, MARGIN + 1 - top, 1)
            });
            if search.work < 0 {
                break;
            }
            (*value, top, searched) = (found, top.max(found), searched + 1);
        }
        // A round that was cut short began with the best moves so far, so it knows more about those.
        let (margin, is_cut_short) = (
            if top.abs() > SURE { 0 } else { MARGIN },
            searched < moves.len(),
        );
        if top > -SURE {
            best = moves[..searched]
                .iter()
                .filter(|(value, _)| *value >= top - margin)
                .map(|(_, field)| *field)
                .collect();
        } else if is_cut_short {
            best = (best - moves[..searched].iter().map(|(_, field)| *field).collect())
                .or(moves[searched].1.into());
        }
        if is_cut_short || top.abs() > SURE || moves.len() == 1 {
            break;
        }
        moves.sort_by_key(|&(value, _)| Reverse(value));
    }
    best
}

impl Search {
    fn after<T>(&mut self, side: Side, field: Field, look: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.board.now;
        self.work -= WORK_OF_A_MARK;
        self.board.take(side, field);
        let seen = look(self);
        self.board.take_back(side, field, &before);
        seen
    }

    /// The best `most` of `fields`, each with its promise.
    fn promising(&mut self, side: Side, fields: FieldSet, most: usize) -> Vec<(i32, Field)> {
        let mut moves: Vec<(i32, Field)> = Vec::with_capacity(fields.len());
        moves.extend(
            fields
                .iter()
                .map(|field| (self.board.promise(side, field), field)),
        );
        self.work -= moves.len() as i64;
        let order = |&(promise, field): &(i32, Field)| (Reverse(promise), field);
        if moves.len() > most {
            moves.select_nth_unstable_by_key(most, order);
            moves.truncate(most);
        }
        moves.sort_unstable_by_key(order);
        moves
    }

    /// If the other side has a fork to make: the moves that spoil it, or that threaten. Else none.
    fn defences(&self, side: Side) -> FieldSet {
        let forks = self.board.forks(1 - side);
        let spoilers = |fork: Field| {
            let threats = self.board.threats_from(1 - side, fork);
            FieldSet::from(fork)
                | if threats.len() == 2 {
                    threats
                } else {
                    FieldSet::default()
                }
        };
        match forks
            .iter()
            .map(spoilers)
            .reduce(|all, spoilers| all & spoilers)
        {
            Some(spoilers) => (spoilers | self.board.all_gaps(side, 2)).or(forks),
            None => FieldSet::default(),
        }
    }

    /// For `side`, which is to move and has no winning field. Exact between `floor` and `ceiling`.
    fn value(
        &mut self,
        side: Side,
        depth: i32,
        mut floor: i32,
        ceiling: i32,
        moves_made: i32,
    ) -> i32 {
        let (other, threats) = (1 - side, self.board.all_gaps(1 - side, 1));
        if self.board.now.free.is_empty() || self.work < 0 {
            return 0;
        } else if threats.has_several() {
            return moves_made + 2 - WIN;
        } else if let Some(block) = threats.first() {
            return -self.after(side, block, |search| {
                search.value(other, depth, -ceiling, -floor, moves_made + 1)
            });
        } else if let Some(moves) = self.forced_win(
            side,
            if depth > 0 { 1 } else { THREATS },
            self.board.now.free,
        ) {
            return WIN - moves_made - moves;
        }
        let defences = self.defences(side);
        if depth <= if defences.is_empty() { 0 } else { -OVERTIME } {
            // Whoever is to move can cash in on what it has.
            return self.board.now.worth[side] * 5 / 4 - self.board.now.worth[other];
        }
        let near = |lacking: usize| {
            self.board.all_gaps(side, lacking) | self.board.all_gaps(other, lacking)
        };
        let fields = if defences.is_empty() {
            Some(near(2) | near(3))
                .filter(|near| near.len() >= 12)
                .unwrap_or(self.board.now.free)
        } else {
            defences
        };
        let mut best = -WIN;
        for (place, (_, field)) in self
            .promising(
                side,
                fields,
                WIDTHS[(depth.max(0) as usize).min(WIDTHS.len() - 1)],
            )
            .into_iter()
            .enumerate()
        {
            let value = -self.after(side, field, |search| {
                // It is cheaper to prove that a later move is no better than to find its value.
                let probe = (place > 0 && depth > 1)
                    .then(|| search.value(other, depth - 1, -floor - 1, -floor, moves_made + 1));
                probe
                    .filter(|&probe| -probe <= floor || -probe >= ceiling)
                    .unwrap_or_else(|| {
                        search.value(other, depth - 1, -ceiling, -floor, moves_made + 1)
                    })
            });
            (best, floor) = (best.max(value), floor.max(value));
            if floor >= ceiling {
                break;
            }
        }
        best
    }

    /// The moves in which `side` wins by at most `threats` in a row, the first of them on one of `fields`.
    fn forced_win(&mut self, side: Side, threats: u32, fields: FieldSet) -> Option<i32> {
        if !(self.board.forks(side) & fields).is_empty() {
            return Some(3);
        } else if threats <= 1 || self.work < 0 {
            return None;
        }
        (self.board.all_gaps(side, 2) & fields)
            .iter()
            .find_map(|field| {
                let block = self.board.threats_from(side, field).first()?;
                let moves = self.after(side, field, |search| {
                    search.after(1 - side, block, |search| {
                        let counter = search.board.all_gaps(1 - side, 1);
                        // Threats that owe nothing to this one are tried without it.
                        let next = if counter.is_empty() {
                            search.board.gaps_with(side, field)
                        } else {
                            counter
                        };
                        (!counter.has_several())
                            .then(|| search.forced_win(side, threats - 1, next))?
                    })
                });
                moves.map(|moves| moves + 2)
            })
    }
}
