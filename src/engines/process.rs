//! An engine's process, to which lines are written and from which lines are awaited.

use std::io::{self, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

use super::countdown::{Countdown, POLL_INTERVAL};
use super::fault::EngineFault;
use super::last_words::{LastWords, Tail};
use super::log::{ProcessLog, Source};
use super::pipes::{EngineLine, ErrorListener, listen_to_output};
use crate::cancellation::Cancellation;

/// How long a process may take to end by itself before it is killed.
pub(super) const TIME_TO_END: Duration = Duration::from_secs(1);

/// How often we look for the exit status of a process that has closed its output.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The protocol comes from Windows and names CR LF, which a program there reads as a plain line
/// end. Elsewhere the CR would stay in the line, and many engines would not know `DONE` with it.
/// The manager c-gomoku-cli sends a bare LF too.
const LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };

/// Whether a process has ended by itself in the time that it was given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    InTime,
    Overdue,
}

/// A running program. Dropping this kills it, and the processes that it has started.
pub(super) struct Process {
    /// This comes before `errors`, so that it is dropped first.
    child: Box<dyn ChildWrapper>,
    /// The lines of its standard output that are not blank.
    lines: Receiver<EngineLine>,
    errors: ErrorListener,
    dialogue: Tail,
    log: ProcessLog,
}

impl Process {
    /// Starts the program that the first word names, with the other words as its arguments.
    pub(super) fn start(words: &[String], log: ProcessLog) -> io::Result<Self> {
        let mut child = spawn_in_group(words)?;
        let remark = format!("started: {}", shell_words::join(words));
        log.write(Source::Remark, &remark);

        let output = child.stdout().take().expect("it is piped");
        let lines = listen_to_output(output, log.clone())?;
        let errors = child.stderr().take().expect("it is piped");
        let errors = ErrorListener::start(errors, log.clone())?;
        Ok(Self {
            child,
            lines,
            errors,
            dialogue: Tail::default(),
            log,
        })
    }

    /// Writes `lines` to its standard input.
    pub(super) fn say(&mut self, lines: &str) {
        let Some(input) = self.child.stdin() else {
            return;
        };
        for line in lines.lines() {
            self.log.write(Source::Input, line);
            self.dialogue.push(&Source::Input.marked(line));
        }
        // A process that has stopped reading is found out when its next answer is due.
        let _ = input.write_all(lines.replace('\n', LINE_END).as_bytes());
    }

    /// Writes a line of our own into the log.
    pub(super) fn remark(&self, remark: &str) {
        self.log.write(Source::Remark, remark);
    }

    /// Waits for the next line that is not blank, until the countdown has run out.
    pub(super) fn hear(
        &mut self,
        countdown: &mut Countdown,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, EngineFault> {
        loop {
            let received = self.lines.recv_timeout(POLL_INTERVAL);
            countdown.advance();
            if cancellation.is_requested() {
                return Err(EngineFault::Stopped);
            }
            match received {
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(EngineFault::Ended(self.await_exit()));
                }
                // A late line does not count, or an engine that chatters could stall for ever.
                _ if countdown.has_run_out() => return Err(self.lateness(countdown.limit())),
                Ok(line) if line.is_too_long => return Err(EngineFault::LineTooLong),
                Ok(line) => {
                    let text = line.text.trim_start();
                    self.dialogue.push(&Source::Output.marked(text));
                    return Ok(text.to_owned());
                }
                // A child may hold the pipe open after a crash. After an orderly exit, that child
                // may be the engine itself, and so gets its time.
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(status) = self.exit_status()
                        && !status.success()
                    {
                        return Err(EngineFault::Ended(Some(status)));
                    }
                }
            }
        }
    }

    /// The fault of a process that has not answered within `time_limit`.
    fn lateness(&mut self, time_limit: Duration) -> EngineFault {
        match self.exit_status() {
            Some(status) => EngineFault::Ended(Some(status)),
            None => EngineFault::Silent(time_limit),
        }
    }

    /// How the program itself has ended, whatever its children do.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().try_wait().ok().flatten()
    }

    /// Gives a process that has closed its output the time to say why, and to exit.
    fn await_exit(&mut self) -> Option<ExitStatus> {
        let mut countdown = Countdown::start(TIME_TO_END);
        while self.exit_status().is_none() && !countdown.has_run_out() {
            thread::sleep(EXIT_POLL_INTERVAL);
            countdown.advance();
        }
        self.exit_status()
    }

    /// Closes its input, and waits until it has closed its output or the countdown has run out.
    pub(super) fn await_end(&mut self, countdown: &mut Countdown) -> Ending {
        drop(self.child.stdin().take());
        while !countdown.has_run_out() {
            let received = self.lines.recv_timeout(POLL_INTERVAL);
            if matches!(received, Err(RecvTimeoutError::Disconnected)) {
                return Ending::InTime;
            }
            countdown.advance();
        }
        Ending::Overdue
    }

    /// Kills the process, and returns the end of what it said and was told.
    pub(super) fn into_last_words(self) -> LastWords {
        drop(self.child);
        LastWords {
            dialogue: self.dialogue,
            errors: self.errors.into_tail(),
        }
    }
}

/// Starts a program so that it can be killed together with its children.
fn spawn_in_group(words: &[String]) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::with_new(&words[0], |command| {
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
    });
    // In a group of its own, it also does not die of our Ctrl-C, which would look like a crash.
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    // Only as the last wrapper does this kill the whole group.
    command.wrap(KillOnDrop);
    command.spawn()
}
