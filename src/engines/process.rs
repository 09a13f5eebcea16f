//! An engine's process, as lines that can be waited for.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::Fault;
use crate::cancellation::Cancellation;

const LONGEST_LINE: usize = 64 * 1024;

/// How often a wait asks whether to stop.
const POLL: Duration = Duration::from_millis(50);

/// Dropping it kills the process, and on Unix those that it has started.
pub(super) struct Process {
    child: Child,
    /// None stands for a line past the limit.
    lines: Receiver<Option<String>>,
    /// The latest line on its standard output, and on its standard error.
    last_words: [Arc<Mutex<String>>; 2],
}

impl Process {
    pub(super) fn start(words: &[String]) -> Result<Self, Fault> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, it does not die of our Ctrl-C and look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (sender, lines) = mpsc::sync_channel(16);
        let mut process = Self {
            child: command.spawn().map_err(Fault::Start)?,
            lines,
            last_words: Default::default(),
        };
        let (output, errors) = (
            process.child.stdout.take().expect("it is piped"),
            process.child.stderr.take().expect("it is piped"),
        );
        let [said, complained] = process.last_words.clone();
        thread::Builder::new()
            .spawn(move || listen(output, &said, Some(sender)))
            .map_err(Fault::Start)?;
        thread::Builder::new()
            .spawn(move || listen(errors, &complained, None))
            .map_err(Fault::Start)?;
        Ok(process)
    }

    /// A process that no longer reads shows as ended or silent at the next answer.
    pub(super) fn say(&mut self, lines: &str) {
        self.child
            .stdin
            .iter_mut()
            .for_each(|input| drop(input.write_all(lines.replace('\n', "\r\n").as_bytes())));
    }

    /// The next line that is not blank, if it comes within `patience` after `since`.
    pub(super) fn hear(
        &mut self,
        since: Instant,
        patience: Duration,
        cancellation: &Cancellation<'_>,
    ) -> Result<String, Fault> {
        loop {
            match self.lines.recv_timeout(POLL) {
                _ if cancellation.is_requested() => return Err(Fault::Stopped),
                Ok(None) => return Err(Fault::EndlessLine),
                Err(RecvTimeoutError::Disconnected) => {
                    // Its last words on standard error may still be on their way.
                    thread::sleep(POLL);
                    return Err(Fault::Ended(
                        self.child
                            .try_wait()
                            .ok()
                            .flatten()
                            .map(|status| format!(" ({status})"))
                            .unwrap_or_default(),
                    ));
                }
                _ if since.elapsed() > patience => return Err(Fault::Silent(patience)),
                Ok(Some(line)) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Returns when it has closed its output, or at the deadline.
    pub(super) fn await_end(&mut self, deadline: Instant) {
        drop(self.child.stdin.take());
        while deadline
            .checked_duration_since(Instant::now())
            .is_some_and(|left| self.lines.recv_timeout(left).is_ok())
        {}
    }

    pub(super) fn last_words(&self) -> Vec<String> {
        self.last_words
            .iter()
            .filter_map(|words| Some(words.lock().ok()?.clone()))
            .filter(|words| !words.is_empty())
            .collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Lines may end in LF, CRLF or CR.
fn listen(
    output: impl Read,
    last_words: &Mutex<String>,
    sender: Option<SyncSender<Option<String>>>,
) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    loop {
        let byte = output
            .fill_buf()
            .ok()
            .and_then(|bytes| bytes.first().copied());
        output.consume(usize::from(byte.is_some()));
        match byte {
            Some(byte) if !b"\r\n".contains(&byte) && line.len() < LONGEST_LINE => line.push(byte),
            _ => {
                let text = String::from_utf8_lossy(&line).trim().to_owned();
                if !text.is_empty() {
                    last_words
                        .lock()
                        .into_iter()
                        .for_each(|mut words| words.clone_from(&text));
                }
                let is_whole = line.len() < LONGEST_LINE;
                let is_news = !text.is_empty() || !is_whole;
                if sender
                    .as_ref()
                    .is_some_and(|sender| is_news && sender.send(is_whole.then_some(text)).is_err())
                    || byte.is_none()
                {
                    return;
                }
                line.clear();
            }
        }
    }
}
