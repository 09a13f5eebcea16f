//! Our side of the Gomocup protocol, which the protocol calls the manager.
//!
//! A move is written `column,row`, counted from 0. A game with the engine as O begins like this:
//!
//! ```text
//! we:     START 3
//! engine: OK
//! we:     INFO timeout_turn 1000      (and more INFO lines, which need no answer)
//! we:     TURN 1,1
//! engine: 0,2
//! ```

use std::time::{Duration, Instant};

use super::fault::Fault;
use super::process::Process;
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};

/// How much longer than its move time an engine may take for a move.
const GRACE_TO_MOVE: Duration = Duration::from_secs(2);

/// How much longer than its move time an engine may take to start a game.
const GRACE_TO_START: Duration = Duration::from_secs(10);

/// We repeat at most this much of a suggested move. A longer one could fill the pipe to an engine
/// that does not read, and block us.
const MAX_SUGGESTION_CHARACTERS: usize = 16;

/// What comes of asking an engine for a move.
pub(super) enum Reply {
    Move(Field),
    /// The move belongs to a new game, and the engine plays only one game per process.
    CannotRestart,
}

/// What comes of asking an engine to start a game.
enum GameStart {
    Started,
    CannotRestart,
}

/// The talk with one process, over any number of games.
pub(super) struct Dialogue {
    process: Process,
    rules: Rules,
    move_time: Duration,
    /// The moves that the engine knows of, ending with its own. There are none before its first.
    known_moves: Option<Vec<Field>>,
    /// Whether the engine may still complain of `INFO win`, which is our addition to the protocol.
    /// Some engines call it unknown and then play on.
    may_complain: bool,
}

impl Dialogue {
    pub(super) fn new(process: Process, rules: Rules, move_time: Duration) -> Self {
        Self {
            process,
            rules,
            move_time,
            known_moves: None,
            may_complain: false,
        }
    }

    /// Asks for the engine's move after `moves`. A new game is started unless they continue the
    /// game that the engine knows.
    pub(super) fn ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Reply, Fault> {
        let question = match self.only_new_move(moves) {
            Some(field) => self.turn_command(field),
            None => match self.start_game(cancellation)? {
                GameStart::Started => self.first_command(moves),
                GameStart::CannotRestart => return Ok(Reply::CannotRestart),
            },
        };
        let answer = self.exchange(&question, GRACE_TO_MOVE, cancellation)?;
        let field = self.parse_move(answer, moves)?;
        self.known_moves = Some([moves, &[field]].concat());
        self.may_complain = false;
        Ok(Reply::Move(field))
    }

    /// Tells the engine to end.
    pub(super) fn say_end(&mut self) {
        self.process.say("END\n");
    }

    /// Waits until the engine has ended or the deadline has come.
    pub(super) fn await_end(&mut self, deadline: Instant) {
        self.process.await_end(deadline);
    }

    /// The last lines that the engine wrote, for a message about its fault.
    pub(super) fn last_words(&self) -> Vec<String> {
        self.process.last_words()
    }

    /// The last of `moves`, if the engine knows exactly those before it.
    fn only_new_move(&self, moves: &[Field]) -> Option<Field> {
        let known_moves = self.known_moves.as_ref()?;
        let (&last, earlier) = moves.split_last()?;
        (earlier == known_moves).then_some(last)
    }

    /// Has the engine clear its board, and tells it the rules.
    fn start_game(&mut self, cancellation: &Cancellation<'_>) -> Result<GameStart, Fault> {
        let is_restart = self.known_moves.is_some();
        let question = if is_restart {
            "RESTART\n".to_owned()
        } else {
            format!("START {}\n", self.rules.size())
        };
        let answer = self.exchange(&question, GRACE_TO_START, cancellation)?;
        match keyword(&answer).as_str() {
            "OK" => {
                self.process.say(&self.info_commands());
                self.may_complain = true;
                Ok(GameStart::Started)
            }
            "UNKNOWN" | "ERROR" if is_restart => Ok(GameStart::CannotRestart),
            _ => Err(Fault::UnexpectedAnswer {
                answer,
                expected: "OK",
            }),
        }
    }

    /// The lines that tell the engine its time and the rules. A whole game has no time limit.
    fn info_commands(&self) -> String {
        // To some engines a move time of 0 means for ever.
        let milliseconds = self.move_time.as_millis().max(1);
        let unlimited = i32::MAX;
        // Under rule 0 a longer line wins too, and under rule 1 it does not.
        let rule = if self.rules.at_least() { 0 } else { 1 };
        let win = self.rules.win();
        format!(
            "INFO timeout_turn {milliseconds}\n\
             INFO timeout_match 0\n\
             INFO time_left {unlimited}\n\
             INFO rule {rule}\n\
             INFO win {win}\n"
        )
    }

    /// The command that asks for the move after `moves`, of an engine whose board is empty.
    fn first_command(&self, moves: &[Field]) -> String {
        match moves {
            [] => "BEGIN\n".to_owned(),
            [only] => self.turn_command(*only),
            _ => self.board_command(moves),
        }
    }

    /// The command that tells the opponent's move and asks for the answer.
    fn turn_command(&self, field: Field) -> String {
        format!("TURN {}\n", self.coordinates(field))
    }

    /// The command that tells a whole position and asks for the next move.
    fn board_command(&self, moves: &[Field]) -> String {
        const OWN_MARK: u8 = 1;
        const OPPONENTS_MARK: u8 = 2;
        let mut command = "BOARD\n".to_owned();
        // Some engines ignore whose marks they are, so the marks go in the order of play.
        for (index, &field) in moves.iter().enumerate() {
            let is_own = index % 2 == moves.len() % 2;
            let mark = if is_own { OWN_MARK } else { OPPONENTS_MARK };
            command += &format!("{},{mark}\n", self.coordinates(field));
        }
        command + "DONE\n"
    }

    fn coordinates(&self, field: Field) -> String {
        let (row, column) = self.rules.board().row_and_column(field);
        format!("{column},{row}")
    }

    /// The field that `answer` names, which must be free after `moves`.
    fn parse_move(&self, answer: String, moves: &[Field]) -> Result<Field, Fault> {
        let Some((column, row)) = parse_number_pair(&answer) else {
            return Err(Fault::UnexpectedAnswer {
                answer,
                expected: "a move",
            });
        };
        match self.field_at(row, column) {
            Some(field) if !moves.contains(&field) => Ok(field),
            _ => Err(Fault::NotFree { column, row }),
        }
    }

    fn field_at(&self, row: i64, column: i64) -> Option<Field> {
        let row = usize::try_from(row).ok()?;
        let column = usize::try_from(column).ok()?;
        self.rules.board().field_at(row, column)
    }

    /// Says `question`, and returns the engine's answer. Lines that are no answer are passed over,
    /// and a suggested move is accepted.
    fn exchange(
        &mut self,
        question: &str,
        grace: Duration,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, Fault> {
        let asked_at = Instant::now();
        let time_limit = self.move_time + grace;
        let mut complaint = None;
        self.process.say(question);
        loop {
            let line = match self.process.hear(asked_at, time_limit, cancellation) {
                Ok(line) => line,
                // A complaint that nothing follows was the answer after all.
                Err(silence @ Fault::Silent(_)) => return complaint.ok_or(silence),
                Err(fault) => return Err(fault),
            };
            match keyword(&line).as_str() {
                "MESSAGE" | "DEBUG" => {}
                "UNKNOWN" | "ERROR" if self.may_complain && mentions_unknown(&line) => {
                    self.may_complain = false;
                    complaint = Some(line);
                }
                // Only one suggestion is accepted per move, or an engine could suggest for ever.
                "SUGGEST" if !question.starts_with("PLAY") => {
                    return self.exchange(&play_command(&line), grace, cancellation);
                }
                _ => return Ok(line),
            }
        }
    }
}

/// The first word of a line, in capitals.
fn keyword(line: &str) -> String {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    first_word.to_ascii_uppercase()
}

fn mentions_unknown(line: &str) -> bool {
    line.to_ascii_uppercase().contains("UNKNOWN")
}

/// The command that accepts the move of a line that begins with `SUGGEST`.
fn play_command(suggestion: &str) -> String {
    let suggested = suggestion["SUGGEST".len()..].trim();
    let suggested: String = suggested.chars().take(MAX_SUGGESTION_CHARACTERS).collect();
    format!("PLAY {suggested}\n")
}

/// Reads two whole numbers with a comma between them.
fn parse_number_pair(text: &str) -> Option<(i64, i64)> {
    let (first, second) = text.split_once(',')?;
    let first = first.trim().parse().ok()?;
    let second = second.trim().parse().ok()?;
    Some((first, second))
}
