//! Follows each game of a log move by move.

use super::choices::ChoiceTest;
use super::evidence::Dossier;
use super::fault::{FaultKind, Place, PlayedMove};
use super::situation::Situation;
use crate::bots::Bot;
use crate::formats::move_log::LoggedGame;
use crate::rules::{Field, FieldSet, Outcome, PerPlayer, Position, Rules};

pub(super) struct LogReferee<'a> {
    rules: Rules,
    bots: PerPlayer<&'a dyn Bot>,
    pub(super) dossier: Dossier,
    pub(super) choices: ChoiceTest,
}

impl<'a> LogReferee<'a> {
    pub(super) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Self {
        Self {
            rules,
            bots,
            dossier: Dossier::new(None),
            choices: ChoiceTest::new(rules),
        }
    }

    /// Judges a game up to the first move that breaks the rules, or up to its end, which it returns.
    /// All that it finds is counted as if the log had this game so many `times`.
    pub(super) fn follow(&mut self, game: &LoggedGame, times: u64) -> Option<Outcome> {
        let board = self.rules.board();
        let mut entries = game
            .numbers
            .iter()
            .map(|&number| PlayedMove::of_number(number, board));
        let end_of_line = game.result.map_or(PlayedMove::Nothing, PlayedMove::Result);
        let mut moves = Vec::with_capacity(board.field_count());
        let mut situation = Situation::new(Position::empty(self.rules), board.all());
        situation.times = times;
        loop {
            let place = Place {
                line: game.line,
                moves: &moves,
                played: entries.next().unwrap_or(end_of_line),
                expected: situation.due,
                sign: None,
            };
            self.judge_move(&situation, place);

            let free = situation.position.free();
            let field = place.played.field().filter(|&field| free.contains(field))?;
            moves.push(field);
            if let Some(outcome) = situation.position.outcome_after(field) {
                situation.due = field.into();
                situation.attacker = situation.mover();
                self.judge_end(game, &situation, &moves, entries.next());
                return Some(outcome);
            }
            self.advance(&mut situation, field);
        }
    }

    /// Plays `field`, which must not end the game, and asks the next bot for its candidates.
    fn advance(&self, situation: &mut Situation, field: Field) {
        let last_mover = situation.mover();
        situation.opening.get_or_insert(field);
        situation.last_moves[last_mover] = Some(field);
        situation.position.take(field);
        situation.ask(self.bots[situation.mover()]);
    }

    /// Judges what the log has where a move is due.
    fn judge_move(&mut self, situation: &Situation, place: Place<'_>) {
        let field = place.played.field();
        let legal = field.filter(|&field| situation.position.free().contains(field));
        // The opening is given, so it is no chance for a bot to go wrong.
        if legal.is_some() && situation.opening.is_none() {
            return;
        }
        if matches!(place.played, PlayedMove::Nothing | PlayedMove::Result(_)) {
            self.dossier
                .note(FaultKind::Unfinished, situation, Some(place));
            return;
        }
        self.dossier.note(FaultKind::Unfinished, situation, None);

        let Some(field) = legal else {
            self.dossier
                .note(FaultKind::TakenField, situation, Some(place));
            return;
        };
        self.dossier.note(FaultKind::TakenField, situation, None);
        self.judge_choice(situation, field, place);
    }

    /// Judges a legal move by the candidates of the bot.
    fn judge_choice(&mut self, situation: &Situation, field: Field, place: Place<'_>) {
        let is_due = situation.due.contains(field);
        if situation.due != situation.position.free() {
            self.dossier.note(
                situation.possible_miss(),
                situation,
                (!is_due).then_some(place),
            );
        }
        if is_due && situation.is_free_choice() {
            self.choices.add(situation, field, place);
        }
    }

    /// Judges the end of a game. `last` is the situation before the move that has ended it, and
    /// `extra` is what the line has after that move.
    fn judge_end(
        &mut self,
        game: &LoggedGame,
        last: &Situation,
        moves: &[Field],
        extra: Option<PlayedMove>,
    ) {
        let place = |played| Place {
            line: game.line,
            moves,
            played,
            expected: FieldSet::EMPTY,
            sign: None,
        };
        let outcome = last.position.outcome_after(moves[moves.len() - 1]);
        let is_won = outcome.is_some_and(|outcome| outcome.winner().is_some());
        let could_go_on = last.position.free().has_several();
        match extra {
            Some(played) if is_won => {
                self.dossier
                    .note(FaultKind::AfterTheEnd, last, Some(place(played)))
            }
            Some(played) => {
                let full = after_a_draw(last);
                self.dossier
                    .note(FaultKind::TakenField, &full, Some(place(played)));
            }
            None => {
                if could_go_on {
                    self.dossier.note(FaultKind::AfterTheEnd, last, None);
                }
                if let Some(stated) = game.result {
                    let is_wrong = !outcome.is_some_and(|outcome| stated.allows(outcome));
                    let case = is_wrong.then(|| place(PlayedMove::Result(stated)));
                    self.dossier.note(FaultKind::WrongResult, last, case);
                }
            }
        }
    }
}

/// The full board that follows the `last` situation of a drawn game.
fn after_a_draw(last: &Situation) -> Situation {
    let mut full = *last;
    for field in last.due.iter() {
        full.position.take(field);
    }
    full.due = FieldSet::EMPTY;
    full
}
