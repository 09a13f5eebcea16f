//! Follows each game of a log move by move.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::audit::Audit;
use super::choices::ChoiceTest;
use super::evidence::FaultEvidence;
use super::fault::{Fault, FaultKind, Place, PlayedMove};
use super::situation::Situation;
use super::wording;
use crate::bots::{Bot, Pairing, Roster};
use crate::formats::move_log::{LoggedGame, MoveLog};
use crate::formats::table::ReadError;
use crate::rules::{Field, FieldSet, PerPlayer, Player, Position, Rules};

/// Reads a log to its end and judges it. The bots of the `pairing` must be able to play by the
/// `rules`. They are taken from the `roster`, in which they remember their work for the next log.
pub(crate) fn judge(
    log: &mut MoveLog<'_>,
    rules: Rules,
    pairing: Pairing,
    roster: &Roster,
) -> Result<Audit, ReadError> {
    let mut referee = LogReferee {
        rules,
        bots: pairing.bots(roster),
        evidence: FaultKind::PROVABLE.map(FaultEvidence::new),
        choices: ChoiceTest::new(rules),
    };
    let mut games = 0;
    let mut openings = FieldSet::default();
    let mut fingerprint = FxHasher::default();
    while let Some(game) = log.next_game()? {
        games += 1;
        if let Some(Some(opening)) = game.fields(rules.board()).next() {
            openings = openings | opening.into();
        }
        game.numbers.hash(&mut fingerprint);
        referee.follow(&game);
    }
    Ok(Audit {
        rules,
        is_board_inferred: log.is_board_inferred(),
        pairing,
        games,
        openings,
        wins_due: referee.chances(FaultKind::MissedWin),
        blocks_due: referee.chances(FaultKind::MissedBlock),
        choices: referee.choices.choices,
        fingerprint: fingerprint.finish(),
        faults: referee.faults(),
    })
}

struct LogReferee<'a> {
    rules: Rules,
    bots: PerPlayer<&'a dyn Bot>,
    /// In the order of [`FaultKind::PROVABLE`].
    evidence: [FaultEvidence; FaultKind::PROVABLE.len()],
    choices: ChoiceTest,
}

impl LogReferee<'_> {
    /// Judges a game up to its end, or up to the first move that breaks the rules.
    fn follow(&mut self, game: &LoggedGame) {
        let fields = game.fields(self.rules.board());
        let mut entries = fields.zip(&game.numbers).map(|(field, &number)| {
            field.map_or(PlayedMove::OffTheBoard(number), PlayedMove::Field)
        });
        let end_of_line = game.result.map_or(PlayedMove::Nothing, PlayedMove::Result);
        let mut moves = Vec::with_capacity(self.rules.board().field_count());
        let mut situation = before_opening(self.rules);
        loop {
            let place = Place {
                line: game.line,
                moves: &moves,
                played: entries.next().unwrap_or(end_of_line),
                expected: situation.due,
            };
            self.judge_move(&situation, place);

            let free = situation.position.free();
            let Some(field) = place.played.field().filter(|&field| free.contains(field)) else {
                return;
            };
            moves.push(field);
            if situation.position.outcome_after(field).is_some() {
                situation.due = field.into();
                situation.attacker = situation.mover();
                self.judge_end(game, &situation, &moves, entries.next());
                return;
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
        situation.due = self.bots[situation.mover()].candidates(&situation.position);
        situation.attacker = match possible_miss(situation) {
            FaultKind::MissedBlock => last_mover,
            _ => situation.mover(),
        };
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
            self.note(FaultKind::Unfinished, situation, Some(place));
            return;
        }
        self.note(FaultKind::Unfinished, situation, None);

        let Some(field) = legal else {
            self.note(FaultKind::TakenField, situation, Some(place));
            return;
        };
        self.note(FaultKind::TakenField, situation, None);
        self.judge_choice(situation, field, place);
    }

    /// Judges a legal move by the candidates of the bot.
    fn judge_choice(&mut self, situation: &Situation, field: Field, place: Place<'_>) {
        let kind = possible_miss(situation);
        let is_due = situation.due.contains(field);
        if situation.due != situation.position.free() {
            self.note(kind, situation, (!is_due).then_some(place));
        }
        // A correct bot may always take the first of several wins or blocks.
        if kind == FaultKind::NotACandidate && is_due && situation.due.has_several() {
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
        };
        let outcome = last.position.outcome_after(moves[moves.len() - 1]);
        let is_won = outcome.is_some_and(|outcome| outcome.winner().is_some());
        let could_go_on = last.position.free().has_several();
        match extra {
            Some(played) if is_won => self.note(FaultKind::AfterTheEnd, last, Some(place(played))),
            Some(played) => {
                let full = after_a_draw(last);
                self.note(FaultKind::TakenField, &full, Some(place(played)));
            }
            None => {
                if could_go_on {
                    self.note(FaultKind::AfterTheEnd, last, None);
                }
                if let Some(stated) = game.result {
                    let is_wrong = !outcome.is_some_and(|outcome| stated.allows(outcome));
                    let case = is_wrong.then(|| place(PlayedMove::Result(stated)));
                    self.note(FaultKind::WrongResult, last, case);
                }
            }
        }
    }

    /// Notes a chance for a fault of this `kind`, with the `case` if it has happened.
    fn note(&mut self, kind: FaultKind, situation: &Situation, case: Option<Place<'_>>) {
        let evidence = &mut self.evidence[kind as usize];
        match case {
            Some(place) => evidence.add_case(situation, place),
            None => evidence.faultless.offer(situation),
        }
    }

    fn chances(&self, kind: FaultKind) -> u64 {
        let evidence = &self.evidence[kind as usize];
        evidence.cases + evidence.faultless.total
    }

    fn faults(&self) -> Vec<Fault> {
        let proven = self.evidence.iter();
        let proven = proven.filter_map(|evidence| wording::proven_fault(evidence, self.rules));
        let uneven = self.choices.unevenness();
        let uneven = uneven.map(|unevenness| wording::uneven_choice(unevenness, self.rules));
        proven.chain(uneven).collect()
    }
}

fn before_opening(rules: Rules) -> Situation {
    Situation {
        position: Position::empty(rules),
        due: rules.board().all(),
        attacker: Player::X,
        opening: None,
        last_moves: PerPlayer::default(),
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

/// The fault that it would be to play a free field that is not due.
fn possible_miss(situation: &Situation) -> FaultKind {
    if situation.due == situation.wins() {
        FaultKind::MissedWin
    } else if situation.due == situation.blocks() {
        FaultKind::MissedBlock
    } else {
        FaultKind::NotACandidate
    }
}
