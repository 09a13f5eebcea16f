//! The JSON and the CSV of any evidence.

use serde::Serialize;

use super::encode;
use super::odds::{self, OddsDocument};
use super::proofs::{self, ProofsDocument};
use super::summary::{self, Summary};
use crate::answer::Evidence;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum AnswerDocument {
    Games(Box<Summary>),
    Odds(OddsDocument),
    Proofs(ProofsDocument),
}

impl AnswerDocument {
    pub(super) fn of(evidence: &Evidence) -> Self {
        match evidence {
            Evidence::Games(counts) => Self::Games(Box::new(Summary::of(counts))),
            Evidence::Odds(exact) => Self::Odds(OddsDocument::of(exact)),
            Evidence::Proofs(proofs) => Self::Proofs(ProofsDocument::of(proofs)),
        }
    }
}

pub(crate) fn to_json(evidence: &Evidence) -> String {
    encode::to_json(&AnswerDocument::of(evidence))
}

pub(crate) fn to_csv(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Games(counts) => {
            encode::to_csv(&summary::columns(counts), summary::entries(counts))
        }
        Evidence::Odds(exact) => odds::to_csv(exact),
        Evidence::Proofs(proofs) => proofs::to_csv(proofs),
    }
}
