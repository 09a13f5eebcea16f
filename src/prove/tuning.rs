//! The numbers that steer the search of the real game. A poor one costs time, and nothing else.
//!
//! They are fitted for the least time on some hundred positions: by changing all at once at random,
//! and keeping a little of each change that helped. Those for short lines come from boards of 4x7
//! to 15x15 with four, and those for long lines from games of gomoku between masters.

use super::needs::FULL_WEIGHT;
use crate::rules::{ByLack, Rules};

pub(super) struct Tuning {
    pub(super) of_attacker: Taste,
    pub(super) of_defender: Taste,
    /// How many threats a look for a run of threats may try.
    pub(super) threats_in_a_run: u32,
    /// More moves come into view when fewer than this many are open.
    pub(super) moves_in_view: usize,
    /// Without this, a pass gets only a look for a run of threats.
    pub(super) passing: Option<Passing>,
}

/// Where the attacker's win after a pass gets a search of its own. With fewer moves or less
/// potential the defender mostly holds, which a pass cannot show.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub(super) min_moves: usize,
    pub(super) min_potential: u32,
    /// What the defender's moves seem to cost while that win is open.
    pub(super) cost: u32,
}

/// How the moves of one side are ranked and followed.
pub(super) struct Taste {
    /// What a move scores for each live window through its field, by the window's lack.
    pub(super) for_own_windows: ByLack,
    pub(super) for_opponents_windows: ByLack,
    /// What it scores for the product of what two lines score, in parts of 2^20.
    pub(super) for_own_crossings: u64,
    pub(super) for_opponents_crossings: u64,

    /// How many moves come into view at a time.
    pub(super) batch: usize,
    /// This many of the best moves get a first look, which counts the replies to them.
    pub(super) looked_at: usize,
    /// What the success of a new move seems to cost: for each reply, for the square of its rank,
    /// and for the square of how far it scores below 10,000.
    pub(super) cost_per_reply: f32,
    pub(super) cost_of_rank: f32,
    pub(super) cost_of_weakness: f32,
    /// That cost is divided by this for a move that has succeeded in a similar position.
    pub(super) trust_in_a_model: u32,

    /// What it seems to cost to refute a new move, one that is not in view, and a position itself.
    pub(super) to_refute_new: u32,
    pub(super) to_refute_unseen: f32,
    pub(super) to_refute_position: u32,
    /// Changing between two moves is costly, so one is followed until it is so many times as dear
    /// as the next.
    pub(super) patience: f32,
}

impl Tuning {
    pub(super) fn of(rules: Rules) -> Self {
        if rules.win() <= 4 {
            FOR_SHORT_LINES
        } else {
            FOR_LONG_LINES
        }
    }

    #[inline(always)]
    pub(super) fn taste(&self, is_attacker: bool) -> &Taste {
        if is_attacker {
            &self.of_attacker
        } else {
            &self.of_defender
        }
    }
}

const FOR_SHORT_LINES: Tuning = Tuning {
    of_attacker: Taste {
        for_own_windows: falling(8_800, 1_000, 15),
        for_opponents_windows: falling(1_600, 240, 29),
        for_own_crossings: 0,
        for_opponents_crossings: 0,
        batch: 8,
        looked_at: 5,
        cost_per_reply: 1.1,
        cost_of_rank: 0.4,
        cost_of_weakness: 0.0,
        trust_in_a_model: 2,
        to_refute_new: 1,
        to_refute_unseen: 1.1,
        to_refute_position: 0,
        patience: 1.75,
    },
    of_defender: Taste {
        for_own_windows: falling(19_400, 2_300, 29),
        for_opponents_windows: falling(4_700, 1_000, 40),
        for_own_crossings: 0,
        for_opponents_crossings: 0,
        batch: 2,
        looked_at: 13,
        cost_per_reply: 2.0,
        cost_of_rank: 0.57,
        cost_of_weakness: 0.0,
        trust_in_a_model: 5,
        to_refute_new: 4,
        to_refute_unseen: 1.9,
        to_refute_position: 4,
        patience: 1.67,
    },
    threats_in_a_run: 38,
    moves_in_view: 2,
    passing: None,
};

const FOR_LONG_LINES: Tuning = Tuning {
    of_attacker: Taste {
        for_own_windows: falling(2_200, 1_000, 21),
        for_opponents_windows: falling(5_300, 210, 28),
        for_own_crossings: 1_500,
        for_opponents_crossings: 380,
        batch: 21,
        looked_at: 0,
        cost_per_reply: 0.08,
        cost_of_rank: 0.09,
        cost_of_weakness: 33.0,
        trust_in_a_model: 6,
        to_refute_new: 2,
        to_refute_unseen: 0.09,
        to_refute_position: 1,
        patience: 1.35,
    },
    of_defender: Taste {
        for_own_windows: falling(4_000, 2_000, 25),
        for_opponents_windows: falling(2_500, 1_000, 20),
        for_own_crossings: 260,
        for_opponents_crossings: 420,
        batch: 8,
        looked_at: 0,
        cost_per_reply: 0.04,
        cost_of_rank: 0.4,
        cost_of_weakness: 0.0,
        trust_in_a_model: 2,
        to_refute_new: 5,
        to_refute_unseen: 5.2,
        to_refute_position: 4,
        patience: 1.6,
    },
    threats_in_a_run: 14,
    moves_in_view: 5,
    passing: Some(Passing {
        min_moves: 40,
        min_potential: 2 * FULL_WEIGHT,
        cost: 3_000,
    }),
};

/// Numbers for the lacks 2 and 3, and so many `percent` of the last for each further one. Every
/// live window gets at least 1.
const fn falling(lacking_two: u32, lacking_three: u32, percent: u32) -> ByLack {
    // A lack of 1 leaves no choice of moves.
    let mut numbers = [lacking_two; 16];
    numbers[3] = lacking_three;
    let mut lack = 4;
    while lack < numbers.len() {
        numbers[lack] = numbers[lack - 1] * percent / 100 + 1;
        lack += 1;
    }
    ByLack::new(&numbers)
}

impl Taste {
    /// What the success of a new move seems to cost, if it has this `rank` among so many `moves`
    /// and this `score`. Without a look at them, its `replies` are not known.
    #[inline(always)]
    pub(super) fn cost(
        &self,
        rank: usize,
        moves: usize,
        score: u32,
        replies: Option<usize>,
    ) -> u32 {
        const USUAL_REPLIES: usize = 24;
        /// Of fewer moves all are defences, and so may be weak without harm to the attack.
        const FEW_MOVES: usize = 12;
        const MAX_WEAKNESS_OF_A_DEFENCE: f32 = 3.0;
        const MORE_WEAKNESS_PER_RANK: f32 = 0.4;
        const MAX_COST: f32 = 1e5;

        let rank = rank as f32;
        let shortfall = 10_000.0 / (score + 1) as f32;
        let mut weakness = shortfall * shortfall;
        if moves < FEW_MOVES {
            weakness = weakness.min(MAX_WEAKNESS_OF_A_DEFENCE);
        }
        let cost = self.cost_per_reply * replies.unwrap_or(USUAL_REPLIES) as f32
            + self.cost_of_rank * rank * rank
            + self.cost_of_weakness * weakness * (1.0 + MORE_WEAKNESS_PER_RANK * rank);
        1 + cost.min(MAX_COST) as u32
    }
}
