//! The moves of all positions on the way to the present one, in the search of the real game.
//!
//! A wide board has hundreds, of which few matter. So the best come *into view* first, and others
//! only as those are refuted.

use std::ops::Range;

use super::numbers::Child;
use super::ordering::{RankedMove, Ranker};
use super::tuning::Taste;
use crate::rules::{BitSet, Field, Player, WindowBoard};

#[derive(Default)]
pub(super) struct MoveLists {
    ranker: Ranker,
    /// Of each position, those in view come first.
    ranked: Vec<RankedMove>,
    /// The moves in view.
    children: Vec<Child>,
}

/// The moves of the present position, which are the last of the [`MoveLists`].
#[derive(Clone, Copy)]
pub(super) struct MoveList {
    first_ranked: usize,
    first_child: usize,
    pub(super) count: usize,
}

impl MoveLists {
    /// Adds the `moves` of a new position, with none in view.
    #[inline(always)]
    pub(super) fn push<const WORDS: usize>(
        &mut self,
        board: &WindowBoard<'_, WORDS>,
        mover: Player,
        taste: &Taste,
        moves: BitSet<WORDS>,
    ) -> MoveList {
        let first_ranked = self.ranked.len();
        self.ranker
            .score(board, mover, taste, moves, &mut self.ranked);
        // A mark on an idle field changes no window, now or later, so all such fields are alike.
        // One of them must be tried, since with exactly W it can be best to change nothing.
        let is_idle =
            |ranked: &mut RankedMove| ranked.score() == 0 && board.is_idle(ranked.field());
        let last_idle = self.ranked.extract_if(first_ranked.., is_idle).last();
        self.ranked.extend(last_idle);
        MoveList {
            first_ranked,
            first_child: self.children.len(),
            count: self.ranked.len() - first_ranked,
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, list: MoveList) {
        self.ranked.truncate(list.first_ranked);
        self.children.truncate(list.first_child);
    }

    #[inline(always)]
    pub(super) fn in_view(&self, list: MoveList) -> &[Child] {
        &self.children[list.first_child..]
    }

    #[inline(always)]
    pub(super) fn at_rank(&self, list: MoveList, rank: usize) -> RankedMove {
        self.ranked[list.first_ranked + rank]
    }

    /// Gives `field` the first rank while no move is in view. Returns whether it is among the moves.
    #[inline(always)]
    pub(super) fn put_first(&mut self, list: MoveList, field: Field) -> bool {
        let moves = &mut self.ranked[list.first_ranked..];
        let place = moves.iter().position(|ranked| ranked.field() == field);
        if let Some(place) = place {
            moves.swap(0, place);
        }
        place.is_some()
    }

    /// Sorts up to `batch` of the best moves that are not in view, and returns their ranks.
    #[inline(always)]
    pub(super) fn sort_next(&mut self, list: MoveList, batch: usize) -> Range<usize> {
        let seen = self.in_view(list).len();
        let unseen = &mut self.ranked[list.first_ranked + seen..];
        let count = unseen.len().min(batch);
        if count < unseen.len() {
            unseen.select_nth_unstable(count);
        }
        unseen[..count].sort_unstable();
        seen..seen + count
    }

    /// Brings the move of the next rank into view.
    #[inline(always)]
    pub(super) fn view(&mut self, child: Child) {
        self.children.push(child);
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, list: MoveList, rank: usize, child: Child) {
        self.children[list.first_child + rank] = child;
    }
}
