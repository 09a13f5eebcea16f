//! What is proven about a position and each start field, as JSON and CSV.

use serde::{Deserialize, Serialize};

use super::damage::{Damage, check_mirrors_agree, check_version};
use super::encode;
use super::question::QuestionKeys;
use crate::order;
use crate::prove::{Proof, ProofGoal, Proofs, Value};
use crate::rules::{Field, Question};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct ProofsDocument {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    /// Earlier files lack this and the next three keys.
    value: Option<String>,
    known: Option<String>,
    best: Option<usize>,
    line: Option<Vec<usize>>,
    /// Whether the other fields are open because nobody has asked about them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    best_only: bool,
    fields: Vec<ProofEntry>,
}

#[derive(Serialize, Deserialize)]
struct ProofEntry {
    field: usize,
    value: String,
    /// The half that is proven of an open value.
    known: Option<String>,
    reply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defence: Option<usize>,
}

impl ProofsDocument {
    pub(super) fn of(proofs: &Proofs) -> Self {
        let solution = proofs.solution();
        let numbers = |line: Vec<Field>| line.into_iter().map(Field::index).collect();
        Self {
            version: VERSION,
            question: QuestionKeys::of(&proofs.question),
            value: Some(solution.value.name().to_owned()),
            known: solution.value.known_half().map(str::to_owned),
            best: solution.best.map(Field::index),
            line: solution.line.map(numbers),
            best_only: proofs.goal == ProofGoal::BestField,
            fields: proofs.per_field.iter().map(ProofEntry::of).collect(),
        }
    }

    /// Refuses a `value` or a `best` that does not follow from the `proofs` of its fields.
    fn check_value(&self, proofs: &Proofs) -> Result<(), Damage> {
        let value = proofs.solution().value;
        let is_value_right = self
            .value
            .as_ref()
            .is_none_or(|name| value_named(name, self.known.as_deref()) == Some(value));
        let is_best_right = self.best.is_none_or(|best| {
            let mut per_field = proofs.per_field.iter();
            per_field.any(|proof| proof.field.index() == best && proof.value == value)
        });
        if is_value_right && is_best_right {
            return Ok(());
        }
        Err(Damage::Contradiction(
            "`value` or `best` does not follow from the values of the fields".to_owned(),
        ))
    }
}

pub(super) fn to_csv(proofs: &Proofs) -> String {
    let header = ["field", "value", "known", "reply"];
    let entries = proofs.per_field.iter().map(ProofEntry::of);
    let rows = entries.map(|entry| (entry.field, entry.value, entry.known, entry.reply));
    encode::to_csv(&header, rows)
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
    let mut proofs = Proofs {
        question,
        goal: ProofGoal::new(document.best_only),
        per_field,
        line: None,
    };
    document.check_value(&proofs)?;
    if let Some(numbers) = &document.line {
        let line = line_of(numbers, &proofs).filter(|line| Some(line[0].index()) == document.best);
        proofs.line = Some(line.ok_or_else(|| {
            Damage::Contradiction("`line` is no game from `best` to an end of its `value`".into())
        })?);
    }
    Ok(proofs)
}

/// The moves with these `numbers`, if they are a game that ends with the value of the `proofs`.
fn line_of(numbers: &[usize], proofs: &Proofs) -> Option<Vec<Field>> {
    let mut position = proofs.question.position();
    let mut line: Vec<Field> = Vec::new();
    for &number in numbers {
        let field = position.rules().field(number)?;
        position = position.play(field)?;
        line.push(field);
    }
    let result = Value::of_outcome(position.outcome()?, proofs.question.openings().player());
    (result == proofs.solution().value).then_some(line)
}

impl ProofEntry {
    fn of(proof: &Proof) -> Self {
        Self {
            field: proof.field.index(),
            value: proof.value.name().to_owned(),
            known: proof.value.known_half().map(str::to_owned),
            reply: proof.reply.map(Field::index),
            defence: proof.defence.map(Field::index),
        }
    }

    fn read(&self, field: Field, question: &Question) -> Result<Proof, Damage> {
        let flaw = |what: &str| Damage::Contradiction(format!("field {field} has {what}"));
        let value = value_named(&self.value, self.known.as_deref());
        let value =
            value.ok_or_else(|| flaw("a `value` or `known` that `solve` does not write"))?;

        let free = question.openings().free() - field.into();
        let free_field = |number: usize, key: &str| {
            let found = free.iter().find(|other| other.index() == number);
            found.ok_or_else(|| flaw(&format!("a `{key}` that is no free field")))
        };
        let reply = self.reply.map(|reply| free_field(reply, "reply"));
        let defence = self.defence.map(|defence| free_field(defence, "defence"));
        let proof = Proof {
            field,
            value,
            reply: reply.transpose()?,
            defence: defence.transpose()?,
        };
        if proof.reply.is_some() && !matches!(value, Value::Draw | Value::Loss) {
            return Err(flaw("a `reply`, though it is no draw or loss"));
        }
        if proof.defence.is_some() && value != Value::CannotWin {
            return Err(flaw(
                "a `defence`, though its `known` is not \"cannot win\"",
            ));
        }
        Ok(proof)
    }
}

fn value_named(name: &str, known: Option<&str>) -> Option<Value> {
    let is_meant = |value: &Value| value.name() == name && value.known_half() == known;
    Value::ALL.into_iter().find(is_meant)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;
    use crate::cancellation::Cancellation;
    use crate::prove::{Limits, solve_on};
    use crate::rules::Rules;

    /// Works on `earlier` proofs until it has asked `max_looks` times whether to stop. Returns the
    /// proofs as they are read back from their JSON, and how often it has asked.
    fn part(earlier: Proofs, max_looks: u32) -> (Proofs, u32) {
        let looks = AtomicU32::new(0);
        let cancellation =
            Cancellation::when(|| looks.fetch_add(1, Ordering::Relaxed) >= max_looks);
        let proofs = solve_on(
            earlier,
            Limits::default().threads(1),
            &cancellation,
            &|_| {},
        )
        .unwrap();
        let json = serde_json::to_vec(&ProofsDocument::of(&proofs)).unwrap();
        (parse(&json).unwrap(), looks.load(Ordering::Relaxed))
    }

    fn values(proofs: &Proofs) -> Vec<Value> {
        proofs.per_field.iter().map(|proof| proof.value).collect()
    }

    #[test]
    fn ten_resumed_parts_give_the_values_of_an_unbroken_run() {
        // It has wins, draws and losses.
        let question = Question::from(Rules::rectangle(5, 7, 4).unwrap());
        let nothing = Proofs::none(question, ProofGoal::EveryField);
        let (unbroken, looks) = part(nothing.clone(), u32::MAX);

        let mut proofs = nothing;
        let mut states: Vec<Vec<Value>> = Vec::new();
        for number in 1..=10 {
            (proofs, _) = part(proofs, looks * number / 10);
            states.push(values(&proofs));
        }
        assert_eq!(values(&proofs), values(&unbroken));
        states.dedup();
        assert!(states.len() >= 4, "too few parts have added something");
        for proof in proofs.per_field {
            assert_eq!(proof.reply.is_some(), proof.value != Value::Win);
        }
    }
}
