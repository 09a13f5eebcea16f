//! What has been proven about a start field.

use crate::rules::Field;
#[cfg(feature = "chart")]
use crate::rules::Question;

/// What perfect play by both sides gives the player who takes a field, as far as it is proven.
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

    #[cfg(feature = "cli")]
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
}

/// A question with what is proven about each of its start fields, in ascending order.
#[cfg(feature = "chart")]
#[derive(Clone, Debug)]
pub(crate) struct Proofs {
    pub(crate) question: Question,
    pub(crate) per_field: Vec<Proof>,
}
