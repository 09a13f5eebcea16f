//! The threads that read the two outputs of an engine.
//!
//! Reading a pipe cannot time out. So a thread reads each, and the caller waits on a channel.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use super::last_words::Tail;
use super::log::{ProcessLog, Source};
use crate::text::LineReader;

/// A line of this length is a fault, so that an engine cannot fill the memory.
const MAX_LINE_BYTES: usize = 64 * 1024;

/// When this many lines are waiting to be heard, no more are read.
const MAX_WAITING_LINES: usize = 16;

/// How long we wait for the rest of the standard error of a killed process. Its pipe ends at once,
/// unless a child that has escaped the kill holds it open.
const TIME_TO_DRAIN: Duration = Duration::from_millis(500);

/// A line that the process wrote.
pub(super) struct EngineLine {
    /// The text, without white space at its end.
    pub(super) text: String,
    /// Whether the line was cut off at the limit.
    pub(super) is_too_long: bool,
}

impl EngineLine {
    fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.is_too_long
    }
}

/// Starts a thread that passes on the lines of a standard output.
pub(super) fn listen_to_output(
    output: impl Read + Send + 'static,
    log: ProcessLog,
) -> io::Result<Receiver<EngineLine>> {
    let (sender, receiver) = mpsc::sync_channel(MAX_WAITING_LINES);
    thread::Builder::new().spawn(move || {
        for line in lines_of(output) {
            log.write(Source::Output, &line.text);
            if sender.send(line).is_err() {
                // The process has been dropped, so nobody wants the rest.
                return;
            }
        }
    })?;
    Ok(receiver)
}

/// A thread that keeps the tail of a standard error. It must be dropped after its process, since
/// dropping it waits until the last lines are in the log.
pub(super) struct ErrorListener {
    tail: Arc<Mutex<Tail>>,
    /// Nothing is sent. The thread drops the sender when the pipe has ended.
    end: Receiver<()>,
}

impl ErrorListener {
    pub(super) fn start(errors: impl Read + Send + 'static, log: ProcessLog) -> io::Result<Self> {
        let tail = Arc::new(Mutex::new(Tail::default()));
        let shared_tail = Arc::clone(&tail);
        let (sender, end) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _dropped_at_the_end = sender;
            for line in lines_of(errors) {
                log.write(Source::Errors, &line.text);
                let mut tail = shared_tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.push(&line.text);
            }
        })?;
        Ok(Self { tail, end })
    }

    /// Waits for the last lines of a process that has been killed.
    pub(super) fn into_tail(self) -> Tail {
        let tail = Arc::clone(&self.tail);
        drop(self);
        let tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.clone()
    }
}

impl Drop for ErrorListener {
    fn drop(&mut self) {
        let _ = self.end.recv_timeout(TIME_TO_DRAIN);
    }
}

/// The lines of a pipe that are not blank.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = EngineLine> {
    let mut reader = LineReader::new(pipe, MAX_LINE_BYTES - 1);
    let lines = iter::from_fn(move || {
        let line = reader.next_line().ok()??;
        Some(EngineLine {
            text: line.text.trim_end().to_owned(),
            is_too_long: line.is_cut,
        })
    });
    lines.filter(|line| !line.is_blank())
}
