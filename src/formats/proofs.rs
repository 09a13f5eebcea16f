//! Writes what is proven about each start field as JSON and CSV.

use serde::Serialize;

use super::encode::{self, FORMAT_VERSION};
use super::question::QuestionKeys;
use crate::prove::{Proof, Proofs};
use crate::rules::Field;

#[derive(Serialize)]
struct ProofsDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    fields: Vec<ProofEntry>,
}

#[derive(Serialize)]
struct ProofEntry {
    field: usize,
    value: &'static str,
    /// The half that is proven of an open value.
    known: Option<&'static str>,
    reply: Option<usize>,
}

pub(crate) fn to_json(proofs: &Proofs) -> String {
    encode::to_json(&ProofsDocument {
        version: FORMAT_VERSION,
        question: QuestionKeys::of(&proofs.question),
        fields: proofs.per_field.iter().map(entry).collect(),
    })
}

pub(crate) fn to_csv(proofs: &Proofs) -> String {
    let header = ["field", "value", "known", "reply"];
    encode::to_csv(&header, proofs.per_field.iter().map(entry))
}

fn entry(proof: &Proof) -> ProofEntry {
    ProofEntry {
        field: proof.field.index(),
        value: proof.value.name(),
        known: proof.value.known_half(),
        reply: proof.reply.map(Field::index),
    }
}
