//! Proven values, as they are printed.

use super::format::{Part, View};
use super::{caption, diagram};
use crate::formats::proofs;
use crate::prove::{Proof, Proofs, Value};
use crate::rules::Field;
use crate::text::{joined, listed};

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
            sentences.push(format!("{player} {}.", listed(clauses)));
        }
        if !self.fields_with(Value::Open).is_empty() {
            let fields = self.fields_in_words(Value::Open);
            sentences.push(format!("The value of {fields} is open."));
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
        let has_reply = |proof: &Proof| Some([proof.field, proof.reply?]);
        let example = self.per_field.iter().find_map(has_reply)?;
        let moves = self.question.moves().iter().chain(&example);
        let moves: Vec<usize> = moves.map(|field| field.index()).collect();
        let opponent = self.question.openings().player().opponent();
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
