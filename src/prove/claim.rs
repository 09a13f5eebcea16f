//! The claim that a player can force a win from a position, with the searches that work on it.

use super::layout::BitLayout;
use super::mirrors::Symmetries;
use super::needs::needs_of;
use super::numbers::SearchFinding;
use super::relaxed::{Defence, Effort, RelaxedSearch, RelaxedTable, RelaxedTurn};
use super::search::{Search, SearchTables};
use super::searched::Refutation;
use super::work::Work;
use crate::rules::{Field, FieldSet, Player, Position};

/// A relaxed game that is not soon lost is mostly held, so it gets so many quarters of the work.
const QUARTERS_FOR_RELAXED_GAME: u64 = 3;

/// The answer to a claim.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    pub(super) attacker_wins: bool,
    /// If the player to move gets its way, a move by which it does.
    pub(super) best_move: Option<Field>,
}

impl Ruling {
    /// An answer that comes with no move.
    pub(super) fn bare(attacker_wins: bool) -> Self {
        Self {
            attacker_wins,
            best_move: None,
        }
    }
}

/// A claim, and what its searches remember between their turns. That is true of any position, so
/// the claim may move on to another.
pub(super) struct Claim<const WORDS: usize> {
    attacker: Player,
    /// It is not over.
    position: Position,
    real: SearchTables<WORDS>,
    /// Is dropped once the search has failed to find a defence.
    relaxed: Option<RelaxedTable<WORDS>>,
}

impl<const WORDS: usize> Claim<WORDS> {
    pub(super) fn new(position: Position, attacker: Player) -> Self {
        Self {
            attacker,
            position,
            real: SearchTables::default(),
            relaxed: Some(RelaxedTable::default()),
        }
    }

    /// The same claim if the relaxed game is searched elsewhere.
    pub(super) fn in_real_game_only(self) -> Self {
        Self {
            relaxed: None,
            ..self
        }
    }

    pub(super) fn attacker(&self) -> Player {
        self.attacker
    }

    pub(super) fn move_to(&mut self, position: Position) {
        if position != self.position {
            self.position = position;
            self.relaxed.get_or_insert_default();
        }
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.real.bytes() + self.relaxed.as_ref().map_or(0, RelaxedTable::bytes)
    }

    /// Gives each search a turn, and returns the answer if one finds it.
    pub(super) fn take_turn(
        &mut self,
        layout: &BitLayout<WORDS>,
        work: &mut Work<'_>,
    ) -> Option<Ruling> {
        let (ruling, _) = self.take_turn_without(FieldSet::EMPTY, layout, work);
        ruling
    }

    /// Does the same if some moves are known to be `failing`, and also returns others that it
    /// has found to fail.
    pub(super) fn take_turn_without(
        &mut self,
        failing: FieldSet,
        layout: &BitLayout<WORDS>,
        work: &mut Work<'_>,
    ) -> (Option<Ruling>, Vec<Refutation>) {
        if let Some(ruling) = self.relax(layout, work) {
            return (Some(ruling), Vec::new());
        }
        let search = Search::new(layout, &self.position, self.attacker, &mut self.real);
        let (finding, refutations) = search.go_on(failing.into(), work);
        let ruling = match finding {
            SearchFinding::Succeeds(first_move) => Some(self.mover_succeeds(first_move)),
            SearchFinding::Fails => Some(self.mover_fails()),
            SearchFinding::Open(_) => None,
        };
        (ruling, refutations)
    }

    fn relax(&mut self, layout: &BitLayout<WORDS>, work: &mut Work<'_>) -> Option<Ruling> {
        let table = self.relaxed.as_mut()?;
        let steps = work.steps_left() / 4 * QUARTERS_FOR_RELAXED_GAME;
        let defence = work.with_steps(steps, |work| {
            defend(layout, &self.position, self.attacker, table, work)
        });
        match defence {
            Defence::Holds { .. } if self.position.to_move() == self.attacker => {
                Some(self.mover_fails())
            }
            Defence::Holds { first_move, .. } => Some(self.mover_succeeds(first_move)),
            Defence::NotFound => {
                self.relaxed = None;
                None
            }
            Defence::Paused => None,
        }
    }

    /// The answer if the mover succeeds by `first_move`, or without one by any move.
    fn mover_succeeds(&self, first_move: Option<Field>) -> Ruling {
        Ruling {
            attacker_wins: self.position.to_move() == self.attacker,
            best_move: first_move.or(self.position.free().first()),
        }
    }

    fn mover_fails(&self) -> Ruling {
        Ruling::bare(self.position.to_move() != self.attacker)
    }
}

/// Searches the relaxed game of `position` thoroughly, unless the breaker has no hope there.
pub(super) fn defend<const WORDS: usize>(
    layout: &BitLayout<WORDS>,
    position: &Position,
    maker: Player,
    table: &mut RelaxedTable<WORDS>,
    work: &mut Work<'_>,
) -> Defence<WORDS> {
    let board = layout.board(position);
    if board.total(maker) >= Effort::THOROUGH.max_potential {
        return Defence::NotFound;
    }
    RelaxedSearch::new(layout, &Effort::THOROUGH, table).defend(
        needs_of(&board, maker),
        RelaxedTurn::of(position.to_move(), maker),
        Symmetries::of(position),
        work,
    )
}
