//! The next move of each game, which between hard bots the last one may have forced.

use fearless_simd::Simd;

use super::number::{self, Bits};
use super::packing::Merger;
use super::spot::{RoughCount, Spot};
use super::status::LaneStatus;
use crate::rules::{Player, Position};

/// The next move of each game, as far as it is known.
#[derive(Clone, Copy)]
pub(super) struct NextMove<S: Simd, const N: usize> {
    /// The games in which the move must block. This is only used between two hard bots.
    pub(super) forced: Bits<S>,
    /// The field of the move that is being made. Between moves it is the field to block in the
    /// `forced` games, and nowhere in the others.
    pub(super) spot: Spot<S, N>,
}

impl<S: Simd, const N: usize> NextMove<S, N> {
    #[inline(always)]
    pub(super) fn open(simd: S) -> Self {
        Self {
            forced: number::no_games(simd),
            spot: Spot::nowhere(simd),
        }
    }

    /// The move of a hard bot against another in `position`. Their moves look only for new threats,
    /// so those that the position already has are dealt with here, and may end all games.
    #[inline(always)]
    pub(super) fn between_hard_bots(
        simd: S,
        position: &Position,
        status: &mut LaneStatus<S>,
    ) -> Self {
        let mut next = Self::open(simd);
        let all_games = status.running;
        let mover = position.to_move();
        let to_block = position.winning_fields(mover.opponent());
        if !position.winning_fields(mover).is_empty() {
            status.record_wins(mover, all_games);
        } else if to_block.has_several() {
            status.record_wins(mover.opponent(), all_games);
        } else if let Some(field) = to_block.first() {
            let (row, column) = position.rules().board().row_and_column(field);
            next.forced = all_games;
            next.spot.rows[row] = all_games;
            next.spot.columns[column] = all_games;
        }
        next
    }

    /// Applies the `mover`'s threats to a hard opponent, who must block one and loses to several.
    #[inline(always)]
    pub(super) fn block_or_lose(
        &mut self,
        mover: Player,
        threat_count: RoughCount<S>,
        status: &mut LaneStatus<S>,
    ) {
        self.forced = threat_count.any;
        status.record_wins(mover, threat_count.several);
    }

    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self, merger: &Merger<S>) {
        self.forced = merger.merge(self.forced, other.forced);
        merger.merge_all(&mut self.spot.rows, &other.spot.rows);
        merger.merge_all(&mut self.spot.columns, &other.spot.columns);
    }
}
