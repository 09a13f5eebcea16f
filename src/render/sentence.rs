//! The sentence that an answer begins with, in the terminal and in a chart.

use super::verdict::Advice;
use crate::answer::Answer;
use crate::prove::{Proofs, Value};

impl Answer {
    pub(crate) fn sentence(&self, advice: Advice) -> String {
        if let Some(verdict) = self.verdict() {
            return verdict.sentence(self.missed_truth().as_ref(), advice);
        }
        let proofs = self.proofs().expect("an answer without rates has proofs");
        let mut sentences: Vec<String> = Vec::new();
        sentences.extend(sentence_on_position(proofs));
        if proofs.are_of_fields() {
            sentences.extend(self.sentences_on_fields());
            if advice != Advice::Without && self.values().any(|value| !value.is_settled()) {
                sentences.push("More --time may prove more.".to_owned());
            }
        } else if advice != Advice::Without && proofs.line.is_none() {
            sentences.push("More --time may add a game with perfect play.".to_owned());
        }
        sentences.join(" ")
    }

    /// Says what is proven about single fields.
    fn sentences_on_fields(&self) -> Vec<String> {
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
            clauses.push(format!(
                "{verb} on {}",
                self.fields_in_words(value, "every field")
            ));
        }

        let mut sentences: Vec<String> = Vec::new();
        if !clauses.is_empty() {
            sentences.push(format!("{player} {}.", with_commas(&clauses)));
        }
        if !self.fields_with(Value::Open).is_empty() {
            let fields = self.fields_in_words(Value::Open, "any field");
            sentences.push(format!("Nothing is proven about {fields}."));
        }
        sentences
    }

    /// Names the fields that have this value, with `for_all` if no free field has another.
    fn fields_in_words(&self, value: Value, for_all: &str) -> String {
        let fields = self.fields_with(value);
        if fields.has_several() && fields == self.openings().free() {
            for_all.to_owned()
        } else {
            self.openings().board().in_words(fields)
        }
    }
}

/// Says who wins. Of chosen fields that do not tell, there is nothing to say.
fn sentence_on_position(proofs: &Proofs) -> Option<String> {
    let openings = proofs.question.openings();
    let player = openings.player();
    let opponent = player.opponent();
    let solution = proofs.solution();
    let best = solution.best.map(|best| openings.board().label(best));
    Some(match (solution.value, best) {
        (Value::Win, Some(best)) => format!("{player} can force a win, starting on field {best}."),
        (Value::Draw, Some(best)) => format!("It is a draw, which {player} holds on field {best}."),
        (Value::Loss, _) => format!("{opponent} can force a win, whatever {player} plays."),
        _ if !openings.stand_for_all_free_fields() => return None,
        (Value::CannotLose, _) => format!("{opponent} cannot force a win, but {player} may."),
        (Value::CannotWin, _) => format!("{player} cannot force a win, but {opponent} may."),
        _ => "Who wins is open.".to_owned(),
    })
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
