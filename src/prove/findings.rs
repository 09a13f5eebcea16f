//! What the searches have found about each free field of the question's position.

use super::claim::Ruling;
use super::proof::{Proof, Value};
use crate::rules::{Field, FieldSet, Outcome, Player, Question};

/// The answer to the claim that `attacker` wins after the move on `field`.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub(super) field: Field,
    pub(super) attacker: Player,
    pub(super) ruling: Ruling,
}

/// The answers to both claims about one field. The opponent is to move after it.
#[derive(Clone, Copy, Default)]
struct Rulings {
    /// Whether the player who takes the field can force a win.
    taker: Option<Ruling>,
    /// Whether its opponent can.
    opponent: Option<Ruling>,
}

pub(super) struct Findings {
    question: Question,
    /// Has an entry for each field of the board.
    rulings: Vec<Rulings>,
}

impl Findings {
    /// Begins with the moves that end the game, and with `earlier` proofs for the same question.
    pub(super) fn new(question: Question, earlier: &[Proof]) -> Self {
        let position = question.position();
        let mut findings = Self {
            question,
            rulings: vec![Rulings::default(); question.rules().board().field_count()],
        };
        for field in position.free() {
            if let Some(outcome) = position.outcome_after(field) {
                findings.rulings[field] = Rulings {
                    taker: Some(Ruling::bare(outcome != Outcome::Draw)),
                    opponent: Some(Ruling::bare(false)),
                };
            }
        }
        let taker = position.to_move();
        for proof in earlier {
            let mut learn = |attacker: Player, attacker_wins: bool, best_move: Option<Field>| {
                findings.learn(Fact {
                    field: proof.field,
                    attacker,
                    ruling: Ruling {
                        attacker_wins,
                        best_move,
                    },
                });
            };
            match proof.value {
                Value::Win => learn(taker, true, None),
                Value::Draw => {
                    learn(taker, false, proof.reply);
                    learn(taker.opponent(), false, None);
                }
                Value::Loss => learn(taker.opponent(), true, proof.reply),
                Value::CannotLose => learn(taker.opponent(), false, None),
                Value::CannotWin => learn(taker, false, proof.defence),
                Value::Open => {}
            }
        }
        findings
    }

    pub(super) fn question(&self) -> &Question {
        &self.question
    }

    fn taker(&self) -> Player {
        self.question.openings().player()
    }

    /// Notes a `fact` for its field and all mirror images. Of two moves the earlier is kept.
    pub(super) fn learn(&mut self, fact: Fact) {
        let openings = self.question.openings();
        let board = openings.board();
        let is_of_taker = fact.attacker == self.taker();
        for symmetry in openings.symmetries() {
            let rulings = &mut self.rulings[board.image(fact.field, symmetry)];
            let place = if is_of_taker {
                &mut rulings.taker
            } else {
                &mut rulings.opponent
            };
            let ruling = place.get_or_insert(Ruling::bare(fact.ruling.attacker_wins));
            if ruling.best_move.is_none() && ruling.attacker_wins == fact.ruling.attacker_wins {
                let best_move = fact.ruling.best_move;
                ruling.best_move = best_move.map(|reply| board.image(reply, symmetry));
            }
        }
    }

    pub(super) fn proof(&self, field: Field) -> Proof {
        let Rulings { taker, opponent } = self.rulings[field];
        let wins = |ruling: Option<Ruling>| ruling.map(|ruling| ruling.attacker_wins);
        let move_of = |ruling: Option<Ruling>| ruling.and_then(|ruling| ruling.best_move);
        let (value, reply, defence) = match (wins(taker), wins(opponent)) {
            (Some(true), _) => (Value::Win, None, None),
            (_, Some(true)) => (Value::Loss, move_of(opponent), None),
            // The opponent cannot win, so no move is better than one that keeps the taker from it.
            (Some(false), Some(false)) => (Value::Draw, move_of(taker), None),
            (None, Some(false)) => (Value::CannotLose, None, None),
            (Some(false), None) => (Value::CannotWin, None, move_of(taker)),
            (None, None) => (Value::Open, None, None),
        };
        Proof {
            field,
            value,
            reply,
            defence,
        }
    }

    /// The proof of each start field, in ascending order.
    pub(super) fn proofs(&self) -> Vec<Proof> {
        let fields = self.question.fields().iter();
        fields.map(|field| self.proof(field)).collect()
    }

    /// The start fields whose value is wanted.
    pub(super) fn fields_where(&self, is_wanted: impl Fn(Value) -> bool) -> FieldSet {
        let fields = self.question.fields().iter();
        fields
            .filter(|&field| is_wanted(self.proof(field).value))
            .collect()
    }

    /// Whether the claim of `attacker` about `field` could still add its value or its reply.
    pub(super) fn needs_claim(&self, field: Field, attacker: Player) -> bool {
        let proof = self.proof(field);
        let is_of_taker = attacker == self.taker();
        let can_be_answered = self.question.position().free().has_several();
        match proof.value {
            Value::Win => false,
            Value::Draw => is_of_taker && proof.reply.is_none() && can_be_answered,
            Value::Loss => !is_of_taker && proof.reply.is_none(),
            Value::CannotLose => is_of_taker,
            Value::CannotWin => !is_of_taker || proof.defence.is_none(),
            Value::Open => true,
        }
    }
}
