//! The sentence that an answer begins with, in the terminal and in a chart.

use super::verdict::Advice;
use crate::answer::Answer;
use crate::prove::Value;

impl Answer {
    pub(crate) fn sentence(&self, advice: Advice) -> String {
        if let Some(verdict) = self.verdict() {
            return verdict.sentence(self.missed_truth().as_ref(), advice);
        }
        let mut sentence = self.sentence_on_values();
        if advice != Advice::Without && self.values().any(|value| !value.is_settled()) {
            sentence += " More --time may prove more.";
        }
        sentence
    }

    /// Says what is proven.
    fn sentence_on_values(&self) -> String {
        let player = self.openings().player();
        let mut clauses: Vec<String> = Vec::new();
        for value in self.values() {
            let verb = match value {
                Value::Win => "wins",
                Value::Draw => "draws",
                Value::Loss => "loses",
                Value::CannotLose => "cannot lose",
                Value::CannotWin => "cannot win",
                Value::Open => continue,
            };
            clauses.push(format!("{verb} on {}", self.fields_in_words(value)));
        }

        let mut sentences: Vec<String> = Vec::new();
        if !clauses.is_empty() {
            sentences.push(format!("{player} {}.", with_commas(&clauses)));
        }
        if !self.fields_with(Value::Open).is_empty() {
            let fields = self.fields_in_words(Value::Open).replace("every", "any");
            sentences.push(format!("Nothing is proven about {fields}."));
        }
        sentences.join(" ")
    }

    /// Names the fields that have this value.
    fn fields_in_words(&self, value: Value) -> String {
        let fields = self.fields_with(value);
        if fields.has_several() && fields == self.openings().free() {
            "every field".to_owned()
        } else {
            self.openings().board().in_words(fields)
        }
    }
}

/// Joins clauses, with a comma before the last "and" too, since they may hold lists themselves.
fn with_commas(clauses: &[String]) -> String {
    match clauses {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{}, and {last}", earlier.join(", "))
        }
        _ => clauses.concat(),
    }
}
