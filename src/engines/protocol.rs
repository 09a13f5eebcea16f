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

use std::time::Duration;

use super::countdown::Countdown;
use super::fault::EngineFault;
use super::last_words::LastWords;
use super::process::{Ending, Process};
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};

/// The marks in a line that win in the protocol. Only our own `INFO win` can set another number.
pub(crate) const USUAL_WIN: usize = 5;

/// How much longer than its move time an engine may take for a move.
const GRACE_TO_MOVE: Duration = Duration::from_secs(2);

/// How much longer than its move time a new process may take to answer `START`.
const GRACE_TO_START: Duration = Duration::from_secs(10);

/// An engine that has not answered `RESTART` after this long is taken to ignore it.
const TIME_TO_RESTART: Duration = Duration::from_secs(3);

/// We repeat at most this much of a suggested move. A longer one could fill the pipe to an engine
/// that does not read, and block us.
const MAX_SUGGESTION_CHARACTERS: usize = 16;

/// The talk with one process, over any number of games.
pub(super) struct Dialogue {
    process: Process,
    rules: Rules,
    move_time: Duration,
    /// The moves of its game that the engine knows of, ending with its own. There are none before
    /// its first.
    known_moves: Option<Vec<Field>>,
    /// How many `INFO` lines the engine may still answer. It should answer none, but some engines
    /// complain of a key, or of each, and then play on.
    open_infos: usize,
}

impl Dialogue {
    pub(super) fn new(process: Process, rules: Rules, move_time: Duration) -> Self {
        Self {
            process,
            rules,
            move_time,
            known_moves: None,
            open_infos: 0,
        }
    }

    /// Tells a new process the size of the board and the rules.
    pub(super) fn start(&mut self, cancellation: &Cancellation<'_>) -> Result<(), EngineFault> {
        let board = self.rules.board();
        let command = match board.size() {
            Some(size) => format!("START {size}\n"),
            None => format!("RECTSTART {},{}\n", board.columns(), board.rows()),
        };
        let time_limit = self.move_time + GRACE_TO_START;
        let answer = self.exchange(&command, time_limit, cancellation)?;
        // An engine need not know rectangles at all.
        let knows_no_rectangle = board.size().is_none() && keyword(&answer) == "UNKNOWN";
        if keyword(&answer) == "ERROR" || knows_no_rectangle {
            return Err(EngineFault::RefusesBoard { board, answer });
        }
        self.begin_game(answer)
    }

    /// Has the engine clear its board for another game.
    pub(super) fn restart(&mut self, cancellation: &Cancellation<'_>) -> Result<(), EngineFault> {
        let answer = self.exchange("RESTART\n", TIME_TO_RESTART, cancellation)?;
        self.begin_game(answer)
    }

    /// Whether the engine has moved in a game that `moves` do not continue.
    pub(super) fn is_in_another_game(&self, moves: &[Field]) -> bool {
        self.known_moves.is_some() && self.only_new_move(moves).is_none()
    }

    /// Asks for the engine's move after `moves`. It must not be in another game.
    pub(super) fn ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, EngineFault> {
        let question = match self.only_new_move(moves) {
            Some(field) => self.turn_command(field),
            None => self.first_command(moves),
        };
        let answer = self.exchange(&question, self.move_time + GRACE_TO_MOVE, cancellation)?;
        let field = self.parse_move(answer, moves)?;
        self.known_moves = Some([moves, &[field]].concat());
        self.open_infos = 0;
        Ok(field)
    }

    /// Tells the engine to end.
    pub(super) fn say_end(&mut self) {
        self.process.say("END\n");
    }

    /// Waits until the engine has ended or the countdown has run out.
    pub(super) fn await_end(&mut self, countdown: &mut Countdown) -> Ending {
        self.process.await_end(countdown)
    }

    /// Writes a line of our own into the log.
    pub(super) fn remark(&self, remark: &str) {
        self.process.remark(remark);
    }

    /// Kills the engine for a fault, and returns what the message about that shows.
    pub(super) fn end_with(self, fault: &EngineFault) -> LastWords {
        self.remark(&fault.to_string());
        self.process.into_last_words()
    }

    /// The last of `moves`, if the engine knows exactly those before it.
    fn only_new_move(&self, moves: &[Field]) -> Option<Field> {
        let known_moves = self.known_moves.as_ref()?;
        let (&last, earlier) = moves.split_last()?;
        (earlier == known_moves).then_some(last)
    }

    /// Sends the rules to an engine whose `answer` says that its board is empty.
    fn begin_game(&mut self, answer: String) -> Result<(), EngineFault> {
        if keyword(&answer) != "OK" {
            return Err(EngineFault::UnexpectedAnswer {
                answer,
                expected: "OK",
            });
        }
        let infos = self.info_commands();
        self.process.say(&infos);
        self.open_infos = infos.lines().count();
        self.known_moves = None;
        Ok(())
    }

    /// The lines that tell the engine its time and the rules. A whole game has no time limit.
    fn info_commands(&self) -> String {
        // To some engines a move time of 0 means for ever.
        let milliseconds = self.move_time.as_millis().max(1);
        let unlimited = i32::MAX;
        // Under rule 0 a longer line wins too, and under rule 1 it does not.
        let rule = if self.rules.at_least() { 0 } else { 1 };
        let mut commands = format!(
            "INFO timeout_turn {milliseconds}\n\
             INFO timeout_match 0\n\
             INFO time_left {unlimited}\n\
             INFO rule {rule}\n"
        );
        if self.rules.win() != USUAL_WIN {
            commands += &format!("INFO win {}\n", self.rules.win());
        }
        commands
    }

    /// The command that asks for the move after `moves`, of an engine whose board is empty.
    fn first_command(&self, moves: &[Field]) -> String {
        match moves {
            [] => "BEGIN\n".to_owned(),
            [only] => self.turn_command(*only),
            _ => self.board_command(moves),
        }
    }

    /// The command that gives the opponent's move and asks for the answer.
    fn turn_command(&self, field: Field) -> String {
        format!("TURN {}\n", self.coordinates(field))
    }

    /// The command that gives a whole position and asks for the next move.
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
    fn parse_move(&self, answer: String, moves: &[Field]) -> Result<Field, EngineFault> {
        let Some((column, row)) = parse_number_pair(&answer) else {
            return Err(EngineFault::UnexpectedAnswer {
                answer,
                expected: "a move",
            });
        };
        match self.field_at(row, column) {
            Some(field) if !moves.contains(&field) => Ok(field),
            _ => Err(EngineFault::NotFree { column, row }),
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
        time_limit: Duration,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, EngineFault> {
        let mut countdown = Countdown::start(time_limit);
        let mut complaint = None;
        self.process.say(question);
        loop {
            let heard = self.process.hear(&mut countdown, cancellation);
            if let Err(EngineFault::Silent(_)) = heard
                && let Some(complaint) = complaint
            {
                return Err(EngineFault::OnlyComplained {
                    complaint,
                    time_limit,
                });
            }
            let line = heard?;
            match keyword(&line).as_str() {
                "MESSAGE" | "DEBUG" => {}
                "UNKNOWN" | "ERROR" if self.open_infos > 0 => {
                    self.open_infos -= 1;
                    complaint = Some(line);
                }
                // Only one suggestion is accepted per move, or an engine could suggest for ever.
                "SUGGEST" if !question.starts_with("PLAY") => {
                    return self.exchange(&play_command(&line), time_limit, cancellation);
                }
                _ => return Ok(line),
            }
        }
    }
}

/// The letters with which a line begins, in capitals. Some engines put a colon after them.
fn keyword(line: &str) -> String {
    let letters = line.chars().take_while(char::is_ascii_alphabetic);
    letters.collect::<String>().to_ascii_uppercase()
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
