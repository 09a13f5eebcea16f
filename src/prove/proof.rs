//! What has been proven about a start field, and about the position.

use crate::rules::{Field, Question};
#[cfg(feature = "cli")]
use crate::rules::{Outcome, Player};

/// What perfect play by both sides gives the player who is to move or who takes a field, as far as it is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The player can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The opponent can force a win.
    Loss,
    /// It is a win or a draw, but which is open.
    CannotLose,
    /// It is a draw or a loss, but which is open.
    CannotWin,
    /// Nothing is proven.
    Open,
}

impl Value {
    /// From the best to the worst that is settled, and then those that are not.
    #[cfg(feature = "chart")]
    pub(crate) const ALL: [Self; 6] = [
        Self::Win,
        Self::Draw,
        Self::Loss,
        Self::CannotLose,
        Self::CannotWin,
        Self::Open,
    ];

    #[cfg(feature = "cli")]
    pub(crate) const SETTLED: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    /// Whether this is a win, a draw or a loss.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Win | Self::Draw | Self::Loss)
    }

    /// Whether a field cannot have both this value and the `other`.
    #[cfg(feature = "cli")]
    pub(crate) fn rules_out(self, other: Self) -> bool {
        !Self::SETTLED
            .into_iter()
            .any(|value| self.may_be(value) && other.may_be(value))
    }

    pub(super) fn may_be_win(self) -> bool {
        self.may_be(Self::Win)
    }

    pub(super) fn may_be_loss(self) -> bool {
        self.may_be(Self::Loss)
    }

    /// What the best of the fields with these `proofs` gives.
    pub(super) fn of_best(proofs: &[Proof]) -> Self {
        let values = || proofs.iter().map(|proof| proof.value);
        if values().any(|value| value == Self::Win) {
            return Self::Win;
        }
        if values().all(|value| value == Self::Loss) {
            return Self::Loss;
        }
        let may_win = values().any(Self::may_be_win);
        let may_lose = values().all(Self::may_be_loss);
        match (may_win, may_lose) {
            (false, false) => Self::Draw,
            (true, false) => Self::CannotLose,
            (false, true) => Self::CannotWin,
            (true, true) => Self::Open,
        }
    }

    /// What follows for the position of `question` from the `proofs` of its start fields.
    pub(super) fn of_position(question: &Question, proofs: &[Proof]) -> Self {
        let best = Self::of_best(proofs);
        if best == Self::Win || question.openings().stand_for_all_free_fields() {
            best
        } else if best.may_be_loss() {
            // A field that was left out may be anything.
            Self::Open
        } else {
            Self::CannotLose
        }
    }

    fn may_be(self, settled: Self) -> bool {
        match self {
            Self::Win | Self::Draw | Self::Loss => self == settled,
            Self::CannotLose => settled != Self::Loss,
            Self::CannotWin => settled != Self::Win,
            Self::Open => true,
        }
    }

    /// The sign that stands for it on a board. An open value has those of what it may still be.
    #[cfg(feature = "chart")]
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Win => "+",
            Self::Draw => "=",
            Self::Loss => "-",
            Self::CannotLose => "+/=",
            Self::CannotWin => "=/-",
            Self::Open => "?",
        }
    }

    /// The word for it in files, which is `open` unless it is settled.
    #[cfg(feature = "chart")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::CannotLose | Self::CannotWin | Self::Open => "open",
        }
    }

    /// The half that is known of an open value.
    #[cfg(feature = "chart")]
    pub(crate) fn known_half(self) -> Option<&'static str> {
        match self {
            Self::CannotLose => Some("cannot lose"),
            Self::CannotWin => Some("cannot win"),
            Self::Win | Self::Draw | Self::Loss | Self::Open => None,
        }
    }

    /// What its sign means, for a key or a legend.
    #[cfg(feature = "chart")]
    pub(crate) fn meaning(self) -> String {
        match self.known_half() {
            Some(half) => format!("{}, {half}", self.name()),
            None => self.name().to_owned(),
        }
    }
}

#[cfg(feature = "cli")]
impl Value {
    /// The value for `player` of a game that ends with `outcome`.
    pub(crate) fn of_outcome(outcome: Outcome, player: Player) -> Self {
        match outcome.seen_by(player) {
            Outcome::Win => Self::Win,
            Outcome::Draw => Self::Draw,
            Outcome::Loss => Self::Loss,
        }
    }
}

/// What is proven about one start field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The start field.
    pub field: Field,
    /// Its value for the player who takes it.
    pub value: Value,
    /// After a loss, a move with which the opponent wins; after a draw, one with which it holds
    /// that. There is none after any other value, or if the field was the last free one.
    pub reply: Option<Field>,
    /// If only [`Value::CannotWin`] is proven, the opponent's move that shows it. It becomes the
    /// reply if the field turns out to be a draw.
    pub(crate) defence: Option<Field>,
}

/// What is proven about a position, for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its value. If the question leaves out some fields, only a win can be settled.
    pub value: Value,
    /// A start field that reaches the value, if that is settled.
    pub best: Option<Field>,
    /// The moves of a game from the position to its end, each of which keeps the value. The first
    /// is `best`. There is none if the value is open, or if the time ran out just after it was
    /// settled.
    pub line: Option<Vec<Field>>,
}

/// What is to be proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofGoal {
    EveryField,
    /// Only what the best start field gives.
    BestField,
}

#[cfg(feature = "cli")]
impl ProofGoal {
    pub(crate) fn new(is_best_only: bool) -> Self {
        if is_best_only {
            Self::BestField
        } else {
            Self::EveryField
        }
    }
}

/// A question with what is proven about it.
#[derive(Clone, Debug)]
pub(crate) struct Proofs {
    pub(crate) question: Question,
    pub(crate) goal: ProofGoal,
    /// Has a proof for each start field, in ascending order.
    pub(crate) per_field: Vec<Proof>,
    /// See [`Solution::line`].
    pub(crate) line: Option<Vec<Field>>,
}

impl Proofs {
    /// Nothing is proven yet.
    pub(crate) fn none(question: Question, goal: ProofGoal) -> Self {
        let open = |field: Field| Proof {
            field,
            value: Value::Open,
            reply: None,
            defence: None,
        };
        Self {
            question,
            goal,
            per_field: question.fields().iter().map(open).collect(),
            line: None,
        }
    }

    /// Whether the values of single fields are worth showing. They are not if only the best was
    /// wanted, and that has been found.
    #[cfg(feature = "chart")]
    pub(crate) fn are_of_fields(&self) -> bool {
        self.goal == ProofGoal::EveryField || !self.solution().value.is_settled()
    }

    pub(crate) fn solution(&self) -> Solution {
        let value = Value::of_position(&self.question, &self.per_field);
        let reaches_it = |proof: &&Proof| value.is_settled() && proof.value == value;
        let best = match &self.line {
            Some(line) => line.first().copied(),
            None => self
                .per_field
                .iter()
                .find(reaches_it)
                .map(|proof| proof.field),
        };
        Solution {
            value,
            best,
            line: self.line.clone(),
        }
    }
}
