//! What an answer rests on: counted games, exact odds or proofs. Each of our documents holds one.

use serde::{Deserialize, Serialize};

use crate::analysis::{Analysis, Metric};
use crate::bots::Pairing;
#[cfg(feature = "cli")]
use crate::bots::Roster;
#[cfg(feature = "cli")]
use crate::diagnostic::Diagnostic;
use crate::experiment::{BotName, Counts, Stated};
use crate::odds::Odds;
#[cfg(feature = "cli")]
use crate::odds::{ExactError, Solver};
use crate::prove::{Proofs, Value};
use crate::rules::Question;

#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    Games(Box<Counts>),
    Odds(Box<ExactOdds>),
    Proofs(Box<Proofs>),
}

/// The odds of two built-in bots. Each list has an entry for each start field in ascending order,
/// as the player who takes it sees it.
#[derive(Clone, Debug)]
pub(crate) struct ExactOdds {
    pub(crate) question: Question,
    pub(crate) pairing: Pairing,
    pub(crate) metric: Metric,
    pub(crate) odds: Vec<Odds>,
    /// They are known only up to 9 fields.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "no chart shows them")
    )]
    pub(crate) fractions: Option<Vec<Fractions>>,
    /// How the game ends if both sides play perfectly after the opening.
    pub(crate) perfect_play: Vec<Value>,
}

/// The odds of a field as fractions such as `3/10`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fractions {
    pub(crate) win: String,
    pub(crate) draw: String,
    pub(crate) loss: String,
}

impl From<Counts> for Evidence {
    fn from(counts: Counts) -> Self {
        Self::Games(Box::new(counts))
    }
}

impl From<ExactOdds> for Evidence {
    fn from(odds: ExactOdds) -> Self {
        Self::Odds(Box::new(odds))
    }
}

impl From<Proofs> for Evidence {
    fn from(proofs: Proofs) -> Self {
        Self::Proofs(Box::new(proofs))
    }
}

impl Evidence {
    /// Its question, its players and its seed, as far as it has them and they are known.
    pub(crate) fn stated(&self) -> Stated {
        match self {
            Self::Games(counts) => counts.stated(),
            Self::Odds(exact) => Stated {
                bots: exact.pairing.map(|kind| Some(BotName::BuiltIn(kind))),
                ..Stated::of_question(exact.question)
            },
            Self::Proofs(proofs) => Stated::of_question(proofs.question),
        }
    }

    /// Its games, if it is any.
    pub(crate) fn counts(&self) -> Option<&Counts> {
        match self {
            Self::Games(counts) => Some(counts),
            Self::Odds(_) | Self::Proofs(_) => None,
        }
    }

    /// The metric of its rates. Proofs have none.
    pub(crate) fn metric(&self) -> Option<Metric> {
        match self {
            Self::Games(counts) => Some(counts.metric()),
            Self::Odds(exact) => Some(exact.metric),
            Self::Proofs(_) => None,
        }
    }

    pub(crate) fn analysed_by(&self, metric: Metric) -> Analysis {
        match self {
            Self::Games(counts) => counts.analysed_by(metric),
            Self::Odds(exact) => Analysis::of_odds(exact.question.openings(), &exact.odds, metric),
            Self::Proofs(proofs) => Analysis::of_odds(proofs.question.openings(), &[], metric),
        }
    }
}

#[cfg(feature = "cli")]
impl Evidence {
    /// The same evidence by this `metric`, or by its own if none is given.
    pub(crate) fn by_metric(self, metric: Option<Metric>) -> Result<Self, Diagnostic> {
        Ok(match (self, metric) {
            (Self::Games(counts), Some(metric)) => counts.by_metric(metric)?.into(),
            (Self::Odds(exact), Some(metric)) => ExactOdds { metric, ..*exact }.into(),
            (evidence, _) => evidence,
        })
    }
}

#[cfg(feature = "cli")]
impl ExactOdds {
    pub(crate) fn work_out(
        question: Question,
        pairing: Pairing,
        metric: Metric,
    ) -> Result<Self, ExactError> {
        let roster = Roster::default();
        let solver = Solver::new(question, pairing.bots(&roster))?;
        let fractions = if question.rules().board().is_tiny() {
            let in_words = solver
                .fractions()?
                .into_iter()
                .map(|[win, draw, loss]| Fractions {
                    win: win.to_string(),
                    draw: draw.to_string(),
                    loss: loss.to_string(),
                });
            Some(in_words.collect())
        } else {
            None
        };
        let position = question.position();
        let value_of = |opening| {
            let outcome = roster.perfect.value_of(&position, opening);
            outcome.map_or(Value::Open, |outcome| {
                Value::of_outcome(outcome, position.to_move())
            })
        };
        Ok(Self {
            question,
            pairing,
            metric,
            odds: solver.odds()?,
            fractions,
            perfect_play: question.fields().iter().map(value_of).collect(),
        })
    }
}
