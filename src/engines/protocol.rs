//! The manager's side of the Gomocup protocol. A move is `column,row`, counted from 0.

use std::time::{Duration, Instant};

use super::fault::Fault;
use super::process::Process;
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};
use crate::text::excerpt;

/// What an engine may take beyond its time for a move, and what it may take to start.
const GRACE: Duration = Duration::from_secs(2);
const TO_START: Duration = Duration::from_secs(10);

pub(super) struct Dialogue {
    pub(super) process: Process,
    rules: Rules,
    move_time: Duration,
    /// The game as the engine knows it; None before `START`.
    known: Option<Vec<Field>>,
    /// Some engines do not ignore our own key `win`, but call it unknown and then play on.
    may_complain: bool,
}

impl Dialogue {
    pub(super) fn new(process: Process, rules: Rules, move_time: Duration) -> Self {
        Self {
            process,
            rules,
            move_time,
            known: None,
            may_complain: false,
        }
    }

    /// The engine's move after `moves`. None if that takes a new game, which it cannot start.
    pub(super) fn ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Option<Field>, Fault> {
        let goes_on = self.known.as_ref().is_some_and(|known| {
            moves
                .split_last()
                .is_some_and(|(_, before)| before == known)
        });
        if !goes_on && !self.start_game(cancellation)? {
            return Ok(None);
        }
        let spelled = |field: Field| {
            let (row, column) = self.rules.board().row_and_column(field);
            format!("{column},{row}")
        };
        let question = match moves {
            [] => "BEGIN\n".to_owned(),
            [.., last] if goes_on || moves.len() == 1 => format!("TURN {}\n", spelled(*last)),
            // Some engines ignore whose marks they are, so they go in the order played.
            _ => {
                let marks = moves.iter().enumerate().map(|(place, &field)| {
                    format!("{},{}\n", spelled(field), 1 + (moves.len() - place) % 2)
                });
                format!("BOARD\n{}DONE\n", marks.collect::<String>())
            }
        };
        let answer = self.exchange(&question, GRACE, cancellation)?;
        let numbers = answer.split_once(',').and_then(|(column, row)| {
            column
                .trim()
                .parse::<i64>()
                .ok()
                .zip(row.trim().parse::<i64>().ok())
        });
        let (column, row) = numbers.ok_or_else(|| Fault::Nonsense {
            answer: excerpt(&answer),
            expected: "a move",
        })?;
        let field = usize::try_from(row)
            .ok()
            .zip(usize::try_from(column).ok())
            .and_then(|(row, column)| self.rules.board().field_at(row, column));
        let field = field
            .filter(|field| !moves.contains(field))
            .ok_or_else(|| Fault::NotFree(format!("{column},{row}")))?;
        (self.known, self.may_complain) = (Some([moves, &[field]].concat()), false);
        Ok(Some(field))
    }

    fn start_game(&mut self, cancellation: &Cancellation<'_>) -> Result<bool, Fault> {
        let is_first = self.known.is_none();
        let answer = self.exchange(
            &if is_first {
                format!("START {}\n", self.rules.size())
            } else {
                "RESTART\n".to_owned()
            },
            TO_START,
            cancellation,
        )?;
        match first_word(&answer).as_str() {
            "OK" => {}
            "UNKNOWN" | "ERROR" if !is_first => return Ok(false),
            _ => {
                return Err(Fault::Nonsense {
                    answer: excerpt(&answer),
                    expected: "OK",
                });
            }
        }
        // To some engines a time of 0 means for ever.
        let (time, rule, win) = (
            self.move_time.as_millis().max(1),
            u8::from(!self.rules.at_least()),
            self.rules.win(),
        );
        self.process.say(&format!("INFO timeout_turn {time}\nINFO timeout_match 0\nINFO time_left {}\nINFO rule {rule}\nINFO win {win}\n", i32::MAX));
        self.may_complain = true;
        Ok(true)
    }

    fn exchange(
        &mut self,
        question: &str,
        grace: Duration,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, Fault> {
        let (since, mut complaint) = (Instant::now(), None);
        self.process.say(question);
        loop {
            let line = match (
                self.process
                    .hear(since, self.move_time + grace, cancellation),
                &mut complaint,
            ) {
                // With nothing after it, it was the answer after all.
                (Err(Fault::Silent(_)), Some(complaint)) => return Ok(std::mem::take(complaint)),
                (line, _) => line?,
            };
            match first_word(&line).as_str() {
                "MESSAGE" | "DEBUG" => {}
                "UNKNOWN" | "ERROR"
                    if self.may_complain && line.to_ascii_uppercase().contains("UNKNOWN") =>
                {
                    (self.may_complain, complaint) = (false, Some(line));
                }
                // An engine that suggests without reading must not fill the pipe.
                "SUGGEST" if !question.starts_with("PLAY") => {
                    let suggestion: String =
                        line["SUGGEST".len()..].trim().chars().take(16).collect();
                    return self.exchange(&format!("PLAY {suggestion}\n"), grace, cancellation);
                }
                _ => return Ok(line),
            }
        }
    }
}

fn first_word(line: &str) -> String {
    line.split_whitespace()
        .next()
        .unwrap_or_default()
        .to_ascii_uppercase()
}
