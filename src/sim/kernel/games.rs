//! A vector of games from one opening, played in step.

use fearless_simd::{Simd, prelude::*};

use super::boards::Boards;
use super::cross::Cross;
use super::fraction::Fraction;
use super::number::{self, Bits, Grid, Number};
use super::pick::{self, Candidates};
use super::spot::{Count, Spot};
use super::threats;
use crate::rules::{Field, PerPlayer, Player, Rules};
use crate::sim::stream::{Stream, Stretch};

/// Up to this size a move is so short that its steps are best not calls.
const SMALL: usize = 4;

macro_rules! step {
    ($simd:expr, $step:expr) => {
        if const { N > SMALL } {
            apart!($simd, $step)
        } else {
            $step
        }
    };
}

/// What all the games of a kernel have in common.
pub(super) struct Plan {
    pub(super) rules: Rules,
    /// Whether a side plays as the hard bot does, and not as the easy one.
    pub(super) hard: PerPlayer<bool>,
    pub(super) stretches: Vec<Stretch>,
}

/// Games on an N x N board. A finished game plays on, unheeded.
pub(super) struct Games<'a, S: Simd, const N: usize> {
    simd: S,
    plan: &'a Plan,
    opening: Field,
    pub(super) won: [Bits<S>; 2],
    /// The games whose result in `won` may be wrong; see `fraction`.
    pub(super) doubtful: Bits<S>,
    running: Bits<S>,
    boards: Boards<S, N>,
    fraction: Fraction<S>,
    /// The field of the move that is being made. Between moves it is the field to block, in the
    /// `forced` games.
    spot: Spot<S, N>,
    forced: Bits<S>,
    /// Per player, the fields that would complete a line if they are free.
    threats: [Grid<S, N>; 2],
    cross: Cross<S, N>,
    free_in_row: [Bits<S>; N],
    scratch: [Number<S>; N],
}

impl<'a, S: Simd, const N: usize> Games<'a, S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S, plan: &'a Plan, opening: Field) -> Self {
        let none = number::none(simd);
        Self {
            simd,
            plan,
            opening,
            won: [none; 2],
            doubtful: none,
            running: none,
            boards: Boards::empty(simd),
            fraction: Fraction::new(simd),
            spot: Spot::nowhere(simd),
            forced: none,
            threats: [[[none; N]; N]; 2],
            cross: Cross::new(simd),
            free_in_row: [none; N],
            scratch: [number::zero(simd); N],
        }
    }

    /// Plays a block of games from each of the `streams`.
    #[inline(always)]
    pub(super) fn play(&mut self, streams: &mut [Stream]) {
        let (simd, plan) = (self.simd, self.plan);
        let both_hard = plan.hard.x && plan.hard.o;
        // Only a fork wins between hard bots, and that takes three free fields.
        let free_in_a_draw = if both_hard { 2 } else { 0 };
        self.open(both_hard);
        let mut mover = Player::O;
        for stretch in plan
            .stretches
            .iter()
            .take_while(|stretch| stretch.most_free > free_in_a_draw)
        {
            apart!(simd, self.fraction.draw(streams, stretch));
            let running_at_first = self.running;
            for free in (stretch.fewest_free.max(free_in_a_draw + 1)..stretch.most_free + 1).rev() {
                self.make_move(mover, free, both_hard);
                mover = mover.opponent();
                if self.have_ended() {
                    break;
                }
            }
            self.doubtful |= running_at_first & self.fraction.doubtful();
            if self.have_ended() {
                break;
            }
        }
    }

    #[inline(always)]
    fn have_ended(&self) -> bool {
        self.running.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn open(&mut self, both_hard: bool) {
        let (simd, none) = (self.simd, number::none(self.simd));
        (self.won, self.doubtful, self.running, self.forced) = ([none; 2], none, !none, none);
        self.boards.open(self.opening);
        self.spot = Spot::nowhere(simd);
        if !both_hard {
            self.threats = [[[none; N]; N]; 2];
        }
        // With lines of 2 the opening threatens.
        if self.plan.rules.win() == 2 {
            apart!(simd, self.scan(Player::X, both_hard));
        }
    }

    #[inline(always)]
    fn make_move(&mut self, mover: Player, free: usize, both_hard: bool) {
        let (simd, rules, hard) = (self.simd, self.plan.rules, self.plan.hard[mover]);
        if hard && !both_hard {
            step!(simd, self.pick_against_easy(mover, free));
        } else {
            let picking = !self.forced;
            self.fraction.choose_below(free, picking);
            step!(
                simd,
                pick::any_free(
                    simd,
                    &self.boards,
                    &self.fraction.choice,
                    picking,
                    &mut self.spot,
                    &mut self.free_in_row
                )
            );
        }
        // The mover now has half of the earlier marks and one more, and a threat lacks only one.
        let may_threaten = (N * N - free) / 2 + 2 >= rules.win();
        if const { N > SMALL } && both_hard && may_threaten {
            apart!(
                simd,
                self.cross
                    .place(&mut self.boards, mover, &self.spot, &self.free_in_row)
            );
            let threats = apart!(simd, self.cross.find_block(rules, &mut self.spot));
            return self.face(mover, threats);
        }
        step!(simd, self.place(mover, hard));
        if may_threaten {
            self.scan(mover, both_hard);
        }
    }

    #[inline(always)]
    fn pick_against_easy(&mut self, mover: Player, free: usize) {
        let threats = &self.threats[mover.opponent() as usize];
        let candidates = Candidates {
            free: &self.boards.free,
            threats,
            unforced: !self.boards.any_free(threats),
        };
        pick::among(
            self.simd,
            &candidates,
            free,
            &mut self.fraction,
            &mut self.scratch,
            &mut self.spot,
        );
        // Which of several winning fields it takes does not change the result.
        self.end(mover, self.boards.any_free(&self.threats[mover as usize]));
    }

    #[inline(always)]
    fn place(&mut self, mover: Player, hard: bool) {
        self.boards.place(mover, &self.spot);
        if !hard {
            self.end(mover, self.spot.is_among(&self.threats[mover as usize]));
        }
        self.spot = Spot::nowhere(self.simd);
    }

    /// Finds the `mover`'s threats on the whole board.
    #[inline(always)]
    fn scan(&mut self, mover: Player, both_hard: bool) {
        let (simd, threats) = (self.simd, &mut self.threats[mover as usize]);
        step!(
            simd,
            threats::find::<S, N>(
                simd,
                self.plan.rules,
                &self.boards.marks[mover as usize],
                threats
            )
        );
        if both_hard {
            let count = step!(
                simd,
                threats::find_block(simd, threats, &self.boards.free, &mut self.spot)
            );
            self.face(mover, count);
        }
    }

    /// A hard bot blocks one threat of the `mover`, and loses to several.
    #[inline(always)]
    fn face(&mut self, mover: Player, threats: Count<S>) {
        self.forced = threats.any;
        self.end(mover, threats.several);
    }

    #[inline(always)]
    fn end(&mut self, winner: Player, games: Bits<S>) {
        self.won[winner as usize] |= games & self.running;
        self.running &= !games;
    }
}
