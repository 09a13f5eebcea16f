//! Plays a game to its end in which every move keeps the value of the position.

use super::claim::Claim;
use super::layout::BitLayout;
use super::ordering::likeliest_first;
use super::proof::{Proof, Value};
use super::pruning::{Outlook, outlook};
use super::work::Work;
use crate::rules::{Field, FieldSet, PerPlayer, Player, Position};

/// A line as far as it has been found.
pub(super) struct LineWalk<const WORDS: usize> {
    winner: Option<Player>,
    moves: Vec<Field>,
    /// The position after those moves.
    position: Position,
    /// The claim of each player to win.
    claims: PerPlayer<Claim<WORDS>>,
}

/// The search for the line contradicts a value or a reply that was taken on trust.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refuted;

impl<const WORDS: usize> LineWalk<WORDS> {
    /// Begins in `position` with a `best` field, which must be settled. It is quickest with the
    /// `claims` that have proven it.
    pub(super) fn new(position: Position, best: Proof, claims: PerPlayer<Claim<WORDS>>) -> Self {
        let winner = match best.value {
            Value::Win => Some(position.to_move()),
            Value::Loss => Some(position.to_move().opponent()),
            _ => None,
        };
        let mut walk = Self {
            winner,
            moves: Vec::new(),
            position,
            claims,
        };
        walk.play(best.field);
        if let Some(reply) = best.reply {
            walk.play(reply);
        }
        walk
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.claims.x.bytes() + self.claims.o.bytes()
    }

    /// Returns the line once it has come to its end.
    pub(super) fn take_turn(
        &mut self,
        layout: &BitLayout<WORDS>,
        work: &mut Work<'_>,
    ) -> Result<Option<Vec<Field>>, Refuted> {
        loop {
            if let Some(outcome) = self.position.outcome() {
                if outcome.winner() != self.winner {
                    return Err(Refuted);
                }
                return Ok(Some(self.moves.clone()));
            }
            let mover = self.position.to_move();
            if self.winner == Some(mover.opponent()) {
                self.play(most_stubborn_move(layout, &self.position));
                continue;
            }
            if work.is_used_up() {
                return Ok(None);
            }
            // The winner must go on winning. In a draw it is enough that the opponent cannot.
            let claim = &mut self.claims[self.winner.unwrap_or(mover.opponent())];
            claim.move_to(self.position);
            match claim.take_turn(layout, work).map(|ruling| ruling.best_move) {
                Some(Some(field)) => self.play(field),
                Some(None) => return Err(Refuted),
                None => return Ok(None),
            }
        }
    }

    fn play(&mut self, field: Field) {
        if let Some(next) = self.position.play(field) {
            self.moves.push(field);
            self.position = next;
        }
    }
}

/// Every move of the loser keeps the value. This one looks like the best defence.
fn most_stubborn_move<const WORDS: usize>(layout: &BitLayout<WORDS>, position: &Position) -> Field {
    let board = layout.board(position);
    let loser = position.to_move();
    let moves: FieldSet = match outlook(&board, loser) {
        Outlook::Open(moves) => moves.into(),
        _ => position
            .winning_fields(loser.opponent())
            .or(position.free()),
    };
    // A threat only puts the end off, and would clutter the line.
    let quiet = moves - board.attacks(loser).forcing.into();
    likeliest_first(layout, position, loser.opponent(), quiet.or(moves))[0]
}
