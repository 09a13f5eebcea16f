//! An engine's process, to which lines are written and from which lines are awaited.
//!
//! Reading a pipe cannot time out. So a thread reads each output, and the caller waits on a
//! channel.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::Fault;
use crate::cancellation::Cancellation;

/// A line of this length is a fault, so that an engine cannot fill the memory.
const MAX_LINE_BYTES: usize = 64 * 1024;

/// When this many lines are waiting to be heard, no more are read.
const MAX_WAITING_LINES: usize = 16;

/// How often a wait checks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A running program. Dropping this kills it, and on Unix also the processes that it has started.
pub(super) struct Process {
    child: Child,
    /// The lines of its standard output that are not blank.
    lines: Receiver<Line>,
    last_output: LastLine,
    last_error: LastLine,
}

impl Process {
    /// Starts the program that the first word names, with the other words as its arguments.
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, it does not die of our Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let (sender, lines) = mpsc::sync_channel(MAX_WAITING_LINES);
        // This is built before the threads, so that the child is killed if one cannot be started.
        let mut process = Self {
            child: command.spawn()?,
            lines,
            last_output: LastLine::default(),
            last_error: LastLine::default(),
        };

        let output = process.child.stdout.take().expect("it is piped");
        let last_output = process.last_output.clone();
        thread::Builder::new().spawn(move || listen(output, &last_output, Some(sender)))?;

        let errors = process.child.stderr.take().expect("it is piped");
        let last_error = process.last_error.clone();
        thread::Builder::new().spawn(move || listen(errors, &last_error, None))?;

        Ok(process)
    }

    /// Writes `lines` to its standard input, each ended by CRLF as the protocol demands.
    pub(super) fn say(&mut self, lines: &str) {
        let Some(input) = &mut self.child.stdin else {
            return;
        };
        // A process that has stopped reading is found out when its next answer is due.
        let _ = input.write_all(lines.replace('\n', "\r\n").as_bytes());
    }

    /// Waits for the next line that is not blank, until `time_limit` has passed since `asked_at`.
    pub(super) fn hear(
        &mut self,
        asked_at: Instant,
        time_limit: Duration,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, Fault> {
        loop {
            let received = self.lines.recv_timeout(POLL_INTERVAL);
            if cancellation.is_requested() {
                return Err(Fault::Stopped);
            }
            let text = match received {
                Ok(line) if line.is_too_long => return Err(Fault::LineTooLong),
                Ok(line) => Some(line.text),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => {
                    // Its last words on standard error may still be on their way.
                    thread::sleep(POLL_INTERVAL);
                    return Err(Fault::Ended(self.exit_status()));
                }
            };
            // A late line does not count, or an engine that chatters could stall for ever.
            if asked_at.elapsed() > time_limit {
                return Err(Fault::Silent(time_limit));
            }
            if let Some(text) = text {
                return Ok(text);
            }
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Closes its input, and waits until it has closed its output or the deadline has come.
    pub(super) fn await_end(&mut self, deadline: Instant) {
        drop(self.child.stdin.take());
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            if self.lines.recv_timeout(time_left).is_err() {
                return;
            }
        }
    }

    /// The last line of its standard output and that of its standard error, if it wrote any.
    pub(super) fn last_words(&self) -> Vec<String> {
        [self.last_output.get(), self.last_error.get()]
            .into_iter()
            .filter(|line| !line.is_empty())
            .collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These calls fail only if the process is gone already.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The latest line of one output, shared with the thread that reads it. It is empty at first.
#[derive(Clone, Default)]
struct LastLine(Arc<Mutex<String>>);

impl LastLine {
    fn get(&self) -> String {
        let line = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        line.clone()
    }

    fn set(&self, text: &str) {
        let mut line = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        text.clone_into(&mut line);
    }
}

/// A line that the process wrote.
struct Line {
    /// The text, without white space at either end.
    text: String,
    /// Whether the line was cut off at the limit.
    is_too_long: bool,
}

impl Line {
    fn new(bytes: &[u8]) -> Self {
        Self {
            text: String::from_utf8_lossy(bytes).trim().to_owned(),
            is_too_long: bytes.len() >= MAX_LINE_BYTES,
        }
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.is_too_long
    }
}

/// Reads `output` to its end. Each line that is not blank is noted in `last_line`, and passed on to
/// the `sender` if there is one.
fn listen(output: impl Read, last_line: &LastLine, sender: Option<SyncSender<Line>>) {
    let mut bytes = BufReader::new(output).bytes().map_while(Result::ok).fuse();
    while let Some(line) = read_line(&mut bytes) {
        if line.is_blank() {
            continue;
        }
        if !line.text.is_empty() {
            last_line.set(&line.text);
        }
        let Some(sender) = &sender else {
            continue;
        };
        if sender.send(line).is_err() {
            // The `Process` has been dropped, so nobody wants the rest.
            return;
        }
    }
}

/// Takes the next line from `bytes`, if any are left. Both LF and CR end a line, so CRLF ends one
/// line and then a blank one.
fn read_line(bytes: &mut impl Iterator<Item = u8>) -> Option<Line> {
    let mut line = Vec::new();
    for byte in bytes {
        if byte == b'\n' || byte == b'\r' || line.len() == MAX_LINE_BYTES {
            return Some(Line::new(&line));
        }
        line.push(byte);
    }
    if line.is_empty() {
        return None;
    }
    Some(Line::new(&line))
}
