//! Chooses the master's moves by iterative deepening: it searches the same few moves in rounds,
//! each one move deeper than the last, until the work is used up or the game is decided.

use std::cmp::Reverse;

use super::search::{Bounds, DECIDED, MasterSearch, Node, ScoredMove, WIN};
use super::worth::worths;
use crate::rules::{FieldSet, PerPlayer, Player, Rules, WindowBoard, Windows};

/// How many of the most promising moves are searched.
const MAX_MOVES: usize = 20;

/// A move whose value is at most this far below the best counts as equally good.
const MARGIN: i32 = 5;

/// The moves of `mover` that are about as good as the best. The game must not be over.
pub(super) fn best_moves(rules: Rules, marks: PerPlayer<FieldSet>, mover: Player) -> FieldSet {
    // Narrow sets of fields are faster.
    match rules.board().field_count() {
        ..=64 => best_moves_with::<1>(rules, marks, mover),
        65..=128 => best_moves_with::<2>(rules, marks, mover),
        _ => best_moves_with::<4>(rules, marks, mover),
    }
}

fn best_moves_with<const WORDS: usize>(
    rules: Rules,
    marks: PerPlayer<FieldSet>,
    mover: Player,
) -> FieldSet {
    let windows = Windows::<WORDS>::new(rules);
    let worths = worths(rules);
    let board = WindowBoard::new(&windows, &worths, marks);
    let wins = board.threats(mover);
    let blocks = board.threats(mover.opponent());
    let urgent = wins.or(blocks).or(board.forks(mover));
    if !urgent.is_empty() {
        return urgent.into();
    }

    let free = board.free();
    let mut search = MasterSearch::new(board);
    let playable = search.defences(mover).or(free);
    let mut moves = search.most_promising(mover, playable, MAX_MOVES);
    let highest_promise = moves[0].score;
    if highest_promise == 0 {
        // Neither side can win any more, so all fields are alike.
        return free.into();
    }

    let mut best = fields_scoring_at_least(&moves, highest_promise);
    for depth in 0..free.len() as i32 {
        let round = DepthSearch::search(&mut search, mover, &moves, depth);
        best = round.best_fields(best);
        if round.is_last() {
            break;
        }
        moves = round.into_best_first();
    }
    best
}

/// What a search of the moves to one depth has found.
struct DepthSearch {
    /// The moves that were searched to the end, each scored with its value.
    searched: Vec<ScoredMove>,
    /// The highest of those values.
    best_value: i32,
    /// The move at which the work ran out, if it did.
    interrupted: Option<ScoredMove>,
}

impl DepthSearch {
    /// Searches `moves` in their order, looking `depth` moves beyond each.
    fn search<const WORDS: usize>(
        search: &mut MasterSearch<'_, WORDS>,
        mover: Player,
        moves: &[ScoredMove],
        depth: i32,
    ) -> Self {
        let mut round = Self {
            searched: Vec::with_capacity(moves.len()),
            best_value: -WIN,
            interrupted: None,
        };
        let reply = Node {
            mover: mover.opponent(),
            depth,
            ply: 1,
        };
        for &candidate in moves {
            // The value has to be exact only for a move that is within the margin of the best.
            let bounds = Bounds {
                alpha: round.best_value - MARGIN - 1,
                beta: WIN,
            };
            let value = search.with_mark(mover, candidate.field, |search| {
                -search.value(reply, bounds.for_opponent())
            });
            if search.is_out_of_work() {
                round.interrupted = Some(candidate);
                break;
            }
            round.best_value = round.best_value.max(value);
            round.searched.push(ScoredMove {
                field: candidate.field,
                score: value,
            });
        }
        round
    }

    /// The best moves after this round, given those that were the best `before` it.
    fn best_fields(&self, before: FieldSet) -> FieldSet {
        if self.best_value > DECIDED {
            // A slower win is not as good, so there is no margin here.
            return fields_scoring_at_least(&self.searched, self.best_value);
        }
        if self.best_value > -DECIDED {
            // Even an interrupted round knows best, because it began with the best moves so far.
            return fields_scoring_at_least(&self.searched, self.best_value - MARGIN);
        }
        // Every move that was searched loses, but one that was not may still hold.
        let Some(interrupted) = self.interrupted else {
            return before;
        };
        let losing: FieldSet = self.searched.iter().map(|scored| scored.field).collect();
        (before - losing).or(interrupted.field.into())
    }

    /// Whether a deeper round is impossible, or could not change the choice.
    fn is_last(&self) -> bool {
        let is_decided = self.best_value.abs() > DECIDED;
        let has_no_choice = self.searched.len() == 1;
        self.interrupted.is_some() || is_decided || has_no_choice
    }

    /// The moves in the order for the next round. Those of equal value keep their order.
    fn into_best_first(mut self) -> Vec<ScoredMove> {
        self.searched.sort_by_key(|scored| Reverse(scored.score));
        self.searched
    }
}

fn fields_scoring_at_least(moves: &[ScoredMove], score: i32) -> FieldSet {
    moves
        .iter()
        .filter(|scored| scored.score >= score)
        .map(|scored| scored.field)
        .collect()
}
