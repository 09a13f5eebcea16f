//! Finds the value of a position by an alpha-beta search over its most promising moves.
//!
//! A value is always seen by the player to move, so it changes its sign from one move to the next.
//! Forced moves cost no depth, and where the depth is used up the search still looks for a win by a
//! sequence of threats. A *ply* is one move of one player. *Threats*, *forks* and *gaps* are
//! defined in `rules::window_board`.
//!
//! The search is limited by counted work and not by time, so it gives the same answer everywhere.

use std::cmp::Reverse;

use super::worth::promise;
use crate::rules::{BitSet, Field, Player, WindowBoard};

/// The work that the choice of one move may take. Guessing the promise of a field is one unit.
const WORK_PER_MOVE: i64 = 400_000;

/// The work of making a mark and taking it back.
const WORK_PER_MARK: i64 = 5;

/// The value of a win. Each ply that it takes is subtracted, so that a quicker win is worth more.
pub(super) const WIN: i32 = 1_000_000;

/// A value above this is a sure win, and one below its negative is a sure loss.
pub(super) const DECIDED: i32 = WIN - 1000;

/// How many moves are searched in a position, by the depth that is left. The last entry serves for
/// all greater depths.
const WIDTH_BY_DEPTH: [usize; 4] = [8, 8, 10, 12];

/// Only the gaps of well-filled windows are tried as moves, if there are at least this many.
const ENOUGH_GAPS: usize = 12;

/// How many threats in a row are tried where the depth is used up.
const MAX_THREATS: u32 = 6;

/// How many plies the search goes on beyond its depth while there is a fork to defend against.
const EXTRA_DEPTH_FOR_DEFENCE: i32 = 2;

/// A threat and its block take two plies.
const PLIES_PER_THREAT: i32 = 2;

/// A fork wins in three plies: the fork, a block of one threat, and the mark on another.
const PLIES_TO_WIN_BY_FORK: i32 = 3;

/// Whoever faces several threats loses in two plies: a block of one, and the mark on another.
const PLIES_TO_LOSE_TO_THREATS: i32 = 2;

/// A move with a measure of how good it is: first its promise, and after a search its value.
#[derive(Clone, Copy)]
pub(super) struct ScoredMove {
    pub(super) field: Field,
    pub(super) score: i32,
}

/// Where a position stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) mover: Player,
    /// How many more moves are to be searched, not counting forced ones.
    pub(super) depth: i32,
    /// How many moves have been made since the search began.
    pub(super) ply: i32,
}

impl Node {
    fn after_forced_move(self) -> Self {
        Self {
            mover: self.mover.opponent(),
            depth: self.depth,
            ply: self.ply + 1,
        }
    }

    fn after_chosen_move(self) -> Self {
        Self {
            mover: self.mover.opponent(),
            depth: self.depth - 1,
            ply: self.ply + 1,
        }
    }

    /// How many moves are searched here.
    fn width(self) -> usize {
        let depth = self.depth.max(0) as usize;
        WIDTH_BY_DEPTH[depth.min(WIDTH_BY_DEPTH.len() - 1)]
    }
}

/// The values between which a search must be exact. Of any other value it need only tell on which
/// side it lies.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The mover can get this much in another way.
    pub(super) alpha: i32,
    /// The opponent can keep the mover down to this in another way.
    pub(super) beta: i32,
}

impl Bounds {
    /// The same bounds as the opponent sees them.
    pub(super) fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}

/// A board, and the work that may still be spent on it.
pub(super) struct MasterSearch<'a, const WORDS: usize> {
    board: WindowBoard<'a, WORDS>,
    work_left: i64,
}

impl<'a, const WORDS: usize> MasterSearch<'a, WORDS> {
    pub(super) fn new(board: WindowBoard<'a, WORDS>) -> Self {
        Self {
            board,
            work_left: WORK_PER_MOVE,
        }
    }

    /// Whether the work is used up. Values that are found from then on mean nothing.
    pub(super) fn is_out_of_work(&self) -> bool {
        self.work_left < 0
    }

    /// Calls `examine` while `player` has a mark on `field`, and takes the mark back afterwards.
    pub(super) fn with_mark<T>(
        &mut self,
        player: Player,
        field: Field,
        examine: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.work_left -= WORK_PER_MARK;
        let undo = self.board.take(player, field);
        let result = examine(self);
        self.board.take_back(undo);
        result
    }

    /// The `count` most promising of `fields`, best first. The lower field wins a tie.
    pub(super) fn most_promising(
        &mut self,
        mover: Player,
        fields: BitSet<WORDS>,
        count: usize,
    ) -> Vec<ScoredMove> {
        let mut moves = Vec::with_capacity(fields.len());
        for field in fields {
            let score = promise(&self.board, mover, field);
            moves.push(ScoredMove { field, score });
        }
        self.work_left -= moves.len() as i64;

        let best_first = |scored: &ScoredMove| (Reverse(scored.score), scored.field);
        if moves.len() > count {
            moves.select_nth_unstable_by_key(count, best_first);
            moves.truncate(count);
        }
        moves.sort_unstable_by_key(best_first);
        moves
    }

    /// The moves that `mover` must choose from if the opponent has a fork to make: those that spoil
    /// all its forks, and those that make a threat. The set is empty only if there is no fork.
    pub(super) fn defences(&self, mover: Player) -> BitSet<WORDS> {
        let opponent = mover.opponent();
        let forks = self.board.forks(opponent);
        if forks.is_empty() {
            return BitSet::EMPTY;
        }
        let mut spoiling_all = self.board.free();
        for fork in forks {
            let threats = self.board.threats_from(opponent, fork);
            spoiling_all = spoiling_all & threats.spoilers_of(fork);
        }
        let defences = spoiling_all | self.board.gaps(mover, 2);
        // If nothing helps, the mover at least takes one of the forks away.
        defences.or(forks)
    }

    /// The value of the position for the mover, who must have no field that wins at once.
    pub(super) fn value(&mut self, node: Node, bounds: Bounds) -> i32 {
        if self.board.free().is_empty() || self.is_out_of_work() {
            return 0;
        }

        let threats = self.board.threats(node.mover.opponent());
        if threats.has_several() {
            return -win_at(node.ply + PLIES_TO_LOSE_TO_THREATS);
        }
        if let Some(block) = threats.first() {
            return self.with_mark(node.mover, block, |search| {
                -search.value(node.after_forced_move(), bounds.for_opponent())
            });
        }

        // While there is depth left, the search itself comes upon longer sequences of threats.
        let max_threats = if node.depth > 0 { 1 } else { MAX_THREATS };
        if let Some(plies) = self.plies_to_forced_win(node.mover, max_threats, self.board.free()) {
            return win_at(node.ply + plies);
        }

        let defences = self.defences(node.mover);
        let must_defend = !defences.is_empty();
        let extra_depth = if must_defend {
            EXTRA_DEPTH_FOR_DEFENCE
        } else {
            0
        };
        if node.depth + extra_depth <= 0 {
            return self.estimate(node.mover);
        }

        let fields = if must_defend {
            defences
        } else {
            self.fields_worth_trying()
        };
        self.value_of_best_move(node, fields, bounds)
    }

    /// Guesses the value of a quiet position without a search.
    fn estimate(&self, mover: Player) -> i32 {
        // The mover's windows count a quarter more, since it is the first to make use of them.
        let worth = |player: Player| self.board.total(player) as i32;
        worth(mover) * 5 / 4 - worth(mover.opponent())
    }

    /// The gaps of the windows in which either player lacks two or three marks, or all free fields
    /// if those gaps are few.
    fn fields_worth_trying(&self) -> BitSet<WORDS> {
        let mut gaps: BitSet<WORDS> = BitSet::EMPTY;
        for player in Player::BOTH {
            gaps = gaps | self.board.gaps(player, 2) | self.board.gaps(player, 3);
        }
        if gaps.len() >= ENOUGH_GAPS {
            gaps
        } else {
            self.board.free()
        }
    }

    /// Searches the most promising of `fields`, and gives the highest value among them.
    fn value_of_best_move(&mut self, node: Node, fields: BitSet<WORDS>, mut bounds: Bounds) -> i32 {
        let moves = self.most_promising(node.mover, fields, node.width());
        let reply = node.after_chosen_move();
        let mut best = -WIN;
        for (rank, candidate) in moves.into_iter().enumerate() {
            let is_worth_probing = rank > 0 && node.depth > 1;
            let value = self.with_mark(node.mover, candidate.field, |search| {
                if is_worth_probing {
                    -search.value_by_probing(reply, bounds.for_opponent())
                } else {
                    -search.value(reply, bounds.for_opponent())
                }
            });
            best = best.max(value);
            bounds.alpha = bounds.alpha.max(value);
            if bounds.alpha >= bounds.beta {
                break;
            }
        }
        best
    }

    /// Does the job of [`value`](Self::value) after a move that is probably not the best, so that
    /// the reply probably reaches `beta`. Proving just that is cheaper than finding the exact
    /// value. This is known as principal variation search.
    fn value_by_probing(&mut self, node: Node, bounds: Bounds) -> i32 {
        let narrowest = Bounds {
            alpha: bounds.beta - 1,
            beta: bounds.beta,
        };
        let probe = self.value(node, narrowest);
        if probe >= bounds.beta || probe <= bounds.alpha {
            return probe;
        }
        self.value(node, bounds)
    }

    /// Looks for a sequence of at most `max_threats` threatening moves, the first of them on one of
    /// `fields`, that ends in a fork. It gives the number of plies up to the win.
    ///
    /// The fork counts as one of the threats. Each earlier threat leaves the opponent one block, so
    /// no other reply is searched.
    fn plies_to_forced_win(
        &mut self,
        attacker: Player,
        max_threats: u32,
        fields: BitSet<WORDS>,
    ) -> Option<i32> {
        let forks = self.board.forks(attacker) & fields;
        if !forks.is_empty() {
            return Some(PLIES_TO_WIN_BY_FORK);
        }
        if max_threats <= 1 || self.is_out_of_work() {
            return None;
        }
        let attacks = self.board.gaps(attacker, 2) & fields;
        for attack in attacks {
            let Some(block) = self.board.threats_from(attacker, attack).first() else {
                continue;
            };
            let plies_after_block = self.with_mark(attacker, attack, |search| {
                search.with_mark(attacker.opponent(), block, |search| {
                    let follow_ups = search.follow_ups(attacker, attack)?;
                    search.plies_to_forced_win(attacker, max_threats - 1, follow_ups)
                })
            });
            if let Some(plies) = plies_after_block {
                return Some(PLIES_PER_THREAT + plies);
            }
        }
        None
    }

    /// The fields on which `attacker` may go on once its `last_attack` has been blocked. It is
    /// `None` if the block was itself a fork, which ends the attack.
    fn follow_ups(&self, attacker: Player, last_attack: Field) -> Option<BitSet<WORDS>> {
        let counter_threats = self.board.threats(attacker.opponent());
        if counter_threats.has_several() {
            return None;
        }
        if !counter_threats.is_empty() {
            // The attacker has to block, and can go on only if that block makes a threat too.
            return Some(counter_threats);
        }
        // Only threats that use the last attack's mark are followed. The others are tried in
        // sequences without that attack.
        Some(self.board.gaps_through(attacker, last_attack, 2))
    }
}

/// The value of a win that comes `ply` moves after the search began.
fn win_at(ply: i32) -> i32 {
    WIN - ply
}
