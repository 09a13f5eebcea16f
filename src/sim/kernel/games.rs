//! The kernel's main loop, which plays a vector of games from one opening in step.
//!
//! A move has three steps: pick a field, mark it, and find the mover's threats. What the steps do
//! depends on the pairing:
//!
//! | mover | picks | wins |
//! | --- | --- | --- |
//! | easy | any free field | if the field is one of its threats |
//! | hard, against easy | a threat of the opponent, or else any free field | if it has a threat |
//! | hard, against hard | the field to block, or else any free field | if it makes several threats |
//!
//! A game that has ended cannot leave the vector. It goes on making moves, which count for nothing.

use fearless_simd::{Simd, prelude::*};

use super::boards::Boards;
use super::fraction::Fraction;
use super::move_lines::MoveLines;
use super::number::{self, Bits, Grid, Number};
use super::pick::{self, Candidates};
use super::spot::{RoughCount, Spot};
use super::threats;
use crate::rules::{Field, PerPlayer, Player, Rules};
use crate::sim::stream::{Stream, Stretch};

/// Up to this size, the steps of a move are so short that calling them would cost too much, and
/// searching the whole board for threats is cheap.
const MAX_SMALL_SIZE: usize = 4;

/// Evaluates `$step` as `outlined!` does if the board size `N` is large, and in place if it is
/// small.
macro_rules! outlined_if_large {
    ($simd:expr, $step:expr) => {
        if const { N > MAX_SMALL_SIZE } {
            outlined!($simd, $step)
        } else {
            $step
        }
    };
}

/// What all the games of a kernel have in common.
pub(super) struct Plan {
    pub(super) rules: Rules,
    /// For each side, whether it is the hard bot. Otherwise it is the easy one.
    pub(super) is_hard: PerPlayer<bool>,
    /// The stretches of the moves after the opening.
    pub(super) stretches: Vec<Stretch>,
}

/// The state of a vector of games on an N x N board. It is used again for each vector.
pub(super) struct Games<'a, S: Simd, const N: usize> {
    simd: S,
    plan: &'a Plan,
    opening: Field,
    /// The games that each player has won, indexed by `Player as usize`.
    pub(super) won: [Bits<S>; 2],
    /// The games whose result in `won` may be wrong, because the fractions are shortened.
    pub(super) doubtful: Bits<S>,
    /// The games that nobody has won yet.
    running: Bits<S>,
    boards: Boards<S, N>,
    fraction: Fraction<S>,
    /// The field of the move that is being made. Between moves it is the field to block in the
    /// `forced` games, and nowhere in the others.
    spot: Spot<S, N>,
    /// The games in which the next move must block. This is only used between two hard bots.
    forced: Bits<S>,
    /// For each player, the fields that would complete a line if they are free.
    threats: [Grid<S, N>; 2],
    move_lines: MoveLines<S, N>,
    /// The free fields in the row of `spot`. The pick finds them, and `move_lines` uses them again.
    free_in_row: [Bits<S>; N],
    /// Working space for the pick, which would be slow to set up at each move.
    candidates_per_row: [Number<S>; N],
}

impl<'a, S: Simd, const N: usize> Games<'a, S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S, plan: &'a Plan, opening: Field) -> Self {
        let no_games = number::no_games(simd);
        Self {
            simd,
            plan,
            opening,
            won: [no_games; 2],
            doubtful: no_games,
            running: no_games,
            boards: Boards::empty(simd),
            fraction: Fraction::new(simd),
            spot: Spot::nowhere(simd),
            forced: no_games,
            threats: [[[no_games; N]; N]; 2],
            move_lines: MoveLines::new(simd),
            free_in_row: [no_games; N],
            candidates_per_row: [number::zero(simd); N],
        }
    }

    /// Plays a block of games from each of the `streams`, and leaves the results in `won` and
    /// `doubtful`.
    #[inline(always)]
    pub(super) fn play(&mut self, streams: &mut [Stream]) {
        let simd = self.simd;
        let plan = self.plan;
        let both_hard = plan.is_hard.x && plan.is_hard.o;
        // A game is a certain draw once only so many fields are free. Between hard bots a win takes
        // three: one for the move and two for its threats.
        let free_in_a_draw = if both_hard { 2 } else { 0 };
        self.reset(both_hard);
        let mut mover = Player::O;
        let stretches = plan.stretches.iter();
        for stretch in stretches.take_while(|stretch| stretch.most_free > free_in_a_draw) {
            outlined!(simd, self.fraction.draw(streams, stretch));
            let running_before_stretch = self.running;
            let fewest_free = stretch.fewest_free.max(free_in_a_draw + 1);
            for free in (fewest_free..stretch.most_free + 1).rev() {
                self.make_move(mover, free, both_hard);
                mover = mover.opponent();
                if self.all_have_ended() {
                    break;
                }
            }
            self.doubtful |= running_before_stretch & self.fraction.doubtful();
            if self.all_have_ended() {
                break;
            }
        }
    }

    #[inline(always)]
    fn all_have_ended(&self) -> bool {
        self.running.simd_eq(0).all_true()
    }

    /// Sets every game to the position after the opening.
    #[inline(always)]
    fn reset(&mut self, both_hard: bool) {
        let simd = self.simd;
        let no_games = number::no_games(self.simd);
        self.won = [no_games; 2];
        self.doubtful = no_games;
        self.running = !no_games;
        self.forced = no_games;
        self.boards.reset(self.opening);
        self.spot = Spot::nowhere(simd);
        // Between hard bots, threats are only read right after they have been found.
        if !both_hard {
            self.threats = [[[no_games; N]; N]; 2];
        }
        // With lines of 2, the opening itself makes threats.
        if self.plan.rules.win() == 2 {
            outlined!(simd, self.find_threats(Player::X, both_hard));
        }
    }

    /// Makes one move in every game. Each has `free` free fields before it.
    #[inline(always)]
    fn make_move(&mut self, mover: Player, free: usize, both_hard: bool) {
        let simd = self.simd;
        let rules = self.plan.rules;
        let mover_is_hard = self.plan.is_hard[mover];

        if mover_is_hard && !both_hard {
            outlined_if_large!(simd, self.pick_against_easy(mover, free));
        } else {
            let picking = !self.forced;
            self.fraction.choose_below(free, picking);
            outlined_if_large!(
                simd,
                pick::among_free(
                    simd,
                    &self.boards,
                    &self.fraction.choice,
                    picking,
                    &mut self.spot,
                    &mut self.free_in_row
                )
            );
        }

        // With this move the mover has one mark more than half of the earlier ones, and a threat
        // needs all the marks of a line but one.
        let earlier_marks = N * N - free;
        let may_threaten = earlier_marks / 2 + 2 >= rules.win();
        if const { N > MAX_SMALL_SIZE } && both_hard && may_threaten {
            outlined!(
                simd,
                self.move_lines.place_and_copy(
                    &mut self.boards,
                    mover,
                    &self.spot,
                    &self.free_in_row
                )
            );
            let threat_count = outlined!(
                simd,
                self.move_lines.find_field_to_block(rules, &mut self.spot)
            );
            self.force_block_or_win(mover, threat_count);
            return;
        }
        outlined_if_large!(simd, self.place(mover, mover_is_hard));
        if may_threaten {
            self.find_threats(mover, both_hard);
        }
    }

    /// Picks the hard bot's field against an easy bot, and ends the games that it can win at once.
    #[inline(always)]
    fn pick_against_easy(&mut self, mover: Player, free: usize) {
        let threats = &self.threats[mover.opponent() as usize];
        let candidates = Candidates {
            free: &self.boards.free,
            threats,
            unforced: !self.boards.any_free(threats),
        };
        pick::among_candidates(
            self.simd,
            &candidates,
            free,
            &mut self.fraction,
            &mut self.candidates_per_row,
            &mut self.spot,
        );
        // Only the result of a game is wanted, so the winning field itself need not be picked.
        let can_win = self.boards.any_free(&self.threats[mover as usize]);
        self.record_wins(mover, can_win);
    }

    /// Marks the picked field, and ends the games in which an easy bot has hit on a winning one.
    #[inline(always)]
    fn place(&mut self, mover: Player, mover_is_hard: bool) {
        self.boards.place(mover, &self.spot);
        if !mover_is_hard {
            let completes_line = self.spot.is_among(&self.threats[mover as usize]);
            self.record_wins(mover, completes_line);
        }
        self.spot = Spot::nowhere(self.simd);
    }

    /// Finds the `mover`'s threats on the whole board. Between hard bots, they force the next move
    /// or decide the game.
    #[inline(always)]
    fn find_threats(&mut self, mover: Player, both_hard: bool) {
        let simd = self.simd;
        let threats = &mut self.threats[mover as usize];
        outlined_if_large!(
            simd,
            threats::find_on_board::<S, N>(
                simd,
                self.plan.rules,
                &self.boards.marks[mover as usize],
                threats
            )
        );
        if both_hard {
            let threat_count = outlined_if_large!(
                simd,
                threats::find_field_to_block(simd, threats, &self.boards.free, &mut self.spot)
            );
            self.force_block_or_win(mover, threat_count);
        }
    }

    /// Applies the `mover`'s threats to a hard opponent, who must block one and loses to several.
    #[inline(always)]
    fn force_block_or_win(&mut self, mover: Player, threat_count: RoughCount<S>) {
        self.forced = threat_count.any;
        self.record_wins(mover, threat_count.several);
    }

    /// Ends those of the `games` that are still running, as wins of the `winner`.
    #[inline(always)]
    fn record_wins(&mut self, winner: Player, games: Bits<S>) {
        self.won[winner as usize] |= games & self.running;
        self.running &= !games;
    }
}
