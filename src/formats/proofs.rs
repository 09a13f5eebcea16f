//! What is proven about each start field, as JSON and CSV.

use serde::{Deserialize, Serialize};

use super::damage::{Damage, check_mirrors_agree, check_version};
use super::encode;
use super::question::QuestionKeys;
use crate::order;
use crate::prove::{Proof, Proofs, Value};
use crate::rules::{Field, Question};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct ProofsDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    fields: Vec<ProofEntry>,
}

#[derive(Serialize, Deserialize)]
struct ProofEntry {
    field: usize,
    value: String,
    /// The half that is proven of an open value.
    known: Option<String>,
    reply: Option<usize>,
}

impl ProofsDocument {
    pub(super) fn of(proofs: &Proofs) -> Self {
        Self {
            version: VERSION,
            question: QuestionKeys::of(&proofs.question),
            fields: proofs.per_field.iter().map(ProofEntry::of).collect(),
        }
    }
}

pub(super) fn to_csv(proofs: &Proofs) -> String {
    let header = ["field", "value", "known", "reply"];
    encode::to_csv(&header, proofs.per_field.iter().map(ProofEntry::of))
}

pub(super) fn parse(json: &[u8]) -> Result<Proofs, Damage> {
    let mut document: ProofsDocument = serde_json::from_slice(json)?;
    check_version(document.version, VERSION)?;
    order::sort_by_key(&mut document.fields, |entry| entry.field);
    let fields: Vec<usize> = document.fields.iter().map(|entry| entry.field).collect();
    let question = document.question.question(&fields)?;
    let entries = question.fields().iter().zip(&document.fields);
    let proofs = entries.map(|(field, entry)| entry.read(field, &question));
    let per_field: Vec<Proof> = proofs.collect::<Result<_, _>>()?;
    check_mirrors_agree(question.openings(), &per_field, "values", |one, other| {
        one.value.rules_out(other.value)
    })?;
    Ok(Proofs {
        question,
        per_field,
    })
}

impl ProofEntry {
    fn of(proof: &Proof) -> Self {
        Self {
            field: proof.field.index(),
            value: proof.value.name().to_owned(),
            known: proof.value.known_half().map(str::to_owned),
            reply: proof.reply.map(Field::index),
        }
    }

    fn read(&self, field: Field, question: &Question) -> Result<Proof, Damage> {
        let flaw = |what: &str| Damage::Contradiction(format!("field {field} has {what}"));
        let is_meant = |value: &Value| {
            value.name() == self.value && value.known_half() == self.known.as_deref()
        };
        let value = Value::ALL.into_iter().find(is_meant);
        let value =
            value.ok_or_else(|| flaw("a `value` or `known` that `solve` does not write"))?;

        let mut replies = (question.openings().free() - field.into()).iter();
        let reply = replies.find(|reply| Some(reply.index()) == self.reply);
        if reply.is_none() && self.reply.is_some() {
            return Err(flaw("a `reply` that is no free field"));
        }
        if reply.is_some() && !matches!(value, Value::Draw | Value::Loss) {
            return Err(flaw("a `reply`, though it is no draw or loss"));
        }
        Ok(Proof {
            field,
            value,
            reply,
        })
    }
}
