//! Proven values, as they are printed.

use super::format::{Part, View};
use super::{caption, diagram};
use crate::formats::proofs;
use crate::prove::{Proof, Proofs, Value};
use crate::rules::Field;
use crate::text::joined;

impl View for Proofs {
    fn json(&self) -> String {
        proofs::to_json(self)
    }

    fn csv(&self) -> String {
        proofs::to_csv(self)
    }

    fn page(&self) -> Vec<Part> {
        let mut verdict = self.sentence();
        if self.values().any(|value| !value.is_settled()) {
            verdict += " More --time may prove more.";
        }
        let mut page = vec![
            Part::Answer {
                settings: self.caption(),
                verdict,
            },
            self.board_with(|proof| proof.value.sign().to_owned()),
            Part::Text(self.key()),
        ];
        if let Some(introduction) = self.introduction_to_replies() {
            page.push(Part::Text(introduction));
            page.push(self.board_with(|proof| match proof.reply {
                Some(reply) => reply.to_string(),
                None => String::new(),
            }));
        }
        page
    }
}

impl Proofs {
    pub(crate) fn caption(&self) -> String {
        format!("{}; perfect play", caption::of_question(&self.question))
    }

    /// Says what is proven. It names no flag, so it suits a chart.
    pub(crate) fn sentence(&self) -> String {
        let player = self.question.openings().player();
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

    /// Names the start fields that have this value.
    fn fields_in_words(&self, value: Value) -> String {
        let fields = self.fields_with(value);
        if fields.has_several() && fields == self.question.openings().free() {
            "every field".to_owned()
        } else {
            fields.in_words()
        }
    }

    /// Explains the signs that are on the board.
    fn key(&self) -> String {
        let entries: Vec<String> = self
            .values()
            .map(|value| format!("`{}` {}", value.sign(), value.meaning()))
            .collect();
        let player = self.question.openings().player();
        format!("For {player}: {}.", entries.join("; "))
    }

    /// Says how to follow the replies, if there are any.
    fn introduction_to_replies(&self) -> Option<String> {
        let opponent = self.question.openings().player().opponent();
        let replies: Vec<[Field; 2]> = self
            .per_field
            .iter()
            .filter_map(|proof| Some([proof.field, proof.reply?]))
            .collect();
        if replies.is_empty() {
            return None;
        }
        let goes_on = |&[field, reply]: &[Field; 2]| {
            let position = self.question.position().after(field).after(reply);
            position.outcome().is_none()
        };
        let Some(example) = replies.into_iter().find(goes_on) else {
            return Some(format!("The reply with which {opponent} ends the game:"));
        };
        let moves = self.question.moves().iter().chain(&example);
        let moves: Vec<usize> = moves.map(|field| field.index()).collect();
        Some(format!(
            "A best reply of {opponent} to each draw and loss, to follow as in --from {}:",
            joined(&moves)
        ))
    }

    /// The board with its marks, and with a text in each start field.
    fn board_with(&self, text_of: impl Fn(&Proof) -> String) -> Part {
        let text = |field: Field| self.about(field).map(&text_of).unwrap_or_default();
        let lines = diagram::annotated(&self.question.position(), text);
        Part::Drawing(diagram::indented(&lines))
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
