//! The claims that a player can force a win, each with the searches that work on it.

use super::board::ProofBoard;
use super::layout::BitLayout;
use super::relaxed::{Defence, RelaxedSearch, RelaxedTurn};
use super::search::{Search, SearchFinding};
use super::work::{MustStop, Work};
use crate::rules::{Field, Player, Position, Question};

/// How many moves the breaker tries in each position of a claim's own relaxed game.
const BREAKERS_TRIES: usize = 4;

/// A position of the relaxed game takes about as long as this many of the real one.
const COST_OF_A_RELAXED_POSITION: u64 = 4;

/// What a claim may use in one turn.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    /// The positions of the real game that each of its searches may look at, or their like in time.
    pub(super) positions: u64,
    pub(super) bytes: usize,
    pub(super) must_stop: MustStop<'a>,
}

impl<'a> Allowance<'a> {
    fn for_real_game(self) -> Work<'a> {
        Work::new(self.positions, self.must_stop)
    }

    fn for_relaxed_game(self) -> Work<'a> {
        Work::new(self.positions / COST_OF_A_RELAXED_POSITION, self.must_stop)
    }
}

/// The answer to a claim.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    pub(super) attacker_wins: bool,
    /// If the player to move gets its way, a move by which it does.
    pub(super) best_move: Option<Field>,
}

/// The claim that the attacker can force a win from one position, while it is open.
pub(super) struct Claim<'a, const WORDS: usize> {
    attacker: Player,
    mover: Player,
    real: Search<'a, WORDS>,
    /// Is dropped once it has failed to find a defence.
    relaxed: Option<RelaxedSearch<'a, WORDS>>,
}

impl<'a, const WORDS: usize> Claim<'a, WORDS> {
    /// The claim about a `position` that is not over.
    pub(super) fn new(layout: &'a BitLayout<WORDS>, position: &Position, attacker: Player) -> Self {
        Self {
            attacker,
            mover: position.to_move(),
            real: Search::new(ProofBoard::new(layout, position), attacker),
            relaxed: Some(RelaxedSearch::new(layout, BREAKERS_TRIES)),
        }
    }

    /// Gives each search a turn, and returns the answer if one finds it.
    pub(super) fn take_turn(&mut self, allowance: Allowance<'_>) -> Option<Ruling> {
        let mut bytes = allowance.bytes;
        if let Some(relaxed) = &mut self.relaxed {
            bytes /= 2;
            relaxed.allow(bytes);
            let needs = self.real.board().needs(self.attacker);
            let turn = RelaxedTurn::of(self.mover, self.attacker);
            match relaxed.defend(needs, turn, &mut allowance.for_relaxed_game()) {
                Defence::Holds { first_move, .. } if turn == RelaxedTurn::Breaker => {
                    return Some(self.mover_succeeds(first_move));
                }
                Defence::Holds { .. } => return Some(self.mover_fails()),
                Defence::NotFound => self.relaxed = None,
                Defence::Paused => {}
            }
        }
        self.real.allow(bytes);
        match self.real.go_on(self.mover, &mut allowance.for_real_game()) {
            SearchFinding::Succeeds(first_move) => Some(self.mover_succeeds(first_move)),
            SearchFinding::Fails => Some(self.mover_fails()),
            SearchFinding::Open { .. } => None,
        }
    }

    /// The answer if the mover succeeds by `first_move`, or without one by any move.
    fn mover_succeeds(&self, first_move: Option<Field>) -> Ruling {
        Ruling {
            attacker_wins: self.mover == self.attacker,
            best_move: first_move.or(self.real.board().free.first()),
        }
    }

    fn mover_fails(&self) -> Ruling {
        Ruling {
            attacker_wins: self.mover != self.attacker,
            best_move: None,
        }
    }
}

/// Tries to show for all start fields at once that their player cannot lose: by a defence that holds
/// the relaxed game even if that player passes.
///
/// A start field is then one more mark for the breaker, which in the relaxed game never hurts. That
/// is far less work than a proof for each field, since the position keeps its symmetries.
pub(super) struct Pass<'a, const WORDS: usize> {
    maker: Player,
    board: ProofBoard<'a, WORDS>,
    /// One of each class of the maker's moves, as far as they have no answer yet.
    unanswered: Vec<Field>,
    relaxed: RelaxedSearch<'a, WORDS>,
}

/// How far a [`Pass`] has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PassState {
    Open,
    Holds,
    Failed,
}

impl<'a, const WORDS: usize> Pass<'a, WORDS> {
    /// There is none if the opponent threatens to win at once.
    pub(super) fn new(layout: &'a BitLayout<WORDS>, question: &Question) -> Option<Self> {
        let position = question.position();
        let maker = position.to_move().opponent();
        if !position.winning_fields(maker).is_empty() {
            return None;
        }
        let classes = question.with_all_fields().distinct();
        Some(Self {
            maker,
            board: ProofBoard::new(layout, &position),
            unanswered: classes.fields().iter().collect(),
            relaxed: RelaxedSearch::new(layout, BREAKERS_TRIES),
        })
    }

    pub(super) fn take_turn(&mut self, allowance: Allowance<'_>) -> PassState {
        self.relaxed.allow(allowance.bytes);
        let mut work = allowance.for_relaxed_game();
        while let Some(&field) = self.unanswered.last() {
            let undo = self.board.take(self.maker, field);
            let defence = self.relaxed.defend(
                self.board.needs(self.maker),
                RelaxedTurn::Breaker,
                &mut work,
            );
            self.board.take_back(undo);
            match defence {
                Defence::Holds { .. } => self.unanswered.pop(),
                Defence::NotFound => return PassState::Failed,
                Defence::Paused => return PassState::Open,
            };
        }
        PassState::Holds
    }
}
