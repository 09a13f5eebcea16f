//! The file of `--engine-log`, with every line that passes between us and the engines.
//!
//! ```text
//!     0.002 O1 # started: ./my-bot
//!     0.002 O1 > START 3
//!     0.004 O1 < OK
//!     0.004 O1 ! a line of its standard error
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::last_words::printable_line;
use crate::rules::Player;
use crate::text::LineReader;

/// Where a line of the log comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// We said it to the engine.
    Input,
    Output,
    Errors,
    /// It is our own remark, which the engine does not hear.
    Remark,
}

impl Source {
    /// The line, with the sign of this source in front.
    pub(super) fn marked(self, line: &str) -> String {
        let sign = match self {
            Self::Input => '>',
            Self::Output => '<',
            Self::Errors => '!',
            Self::Remark => '#',
        };
        format!("{sign} {line}")
    }
}

/// One log for all processes of both sides. It has no buffer, so it is whole however we end.
pub(crate) struct EngineLog {
    /// Opens the file when its first line is due.
    open: Box<dyn Fn() -> io::Result<File> + Send + Sync>,
    /// The file, or the error that has ended the log.
    file: OnceLock<Mutex<io::Result<File>>>,
    begun_at: Instant,
    processes: AtomicU64,
}

impl EngineLog {
    pub(crate) fn opened_by(open: impl Fn() -> io::Result<File> + Send + Sync + 'static) -> Self {
        Self {
            open: Box::new(open),
            file: OnceLock::new(),
            begun_at: Instant::now(),
            processes: AtomicU64::new(0),
        }
    }

    /// Whether `file` begins as a log does, with the start of a process.
    pub(crate) fn is_in(file: File) -> bool {
        const ENOUGH_BYTES: usize = 100;
        let mut lines = LineReader::new(file, ENOUGH_BYTES);
        let Ok(Some(line)) = lines.next_line() else {
            return false;
        };
        let words: Vec<&str> = line.text.split_whitespace().collect();
        matches!(words[..], [seconds, _, "#", "started:", ..] if seconds.parse::<f64>().is_ok())
    }

    /// Why the log is not whole, if a write has failed. That does not stop the games.
    pub(crate) fn write_error(&self) -> Option<String> {
        // A log without lines has not been opened, and must not be now.
        self.file.get()?;
        self.file().as_ref().err().map(io::Error::to_string)
    }

    fn write(&self, process: &str, line: &str) {
        let mut state = self.file();
        let Ok(file) = &mut *state else {
            return;
        };
        let seconds = self.begun_at.elapsed().as_secs_f64();
        let entry = format!("{seconds:9.3} {process} {}\n", printable_line(line));
        if let Err(error) = file.write_all(entry.as_bytes()) {
            *state = Err(error);
        }
    }

    fn file(&self) -> MutexGuard<'_, io::Result<File>> {
        let file = self.file.get_or_init(|| Mutex::new((self.open)()));
        file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way of one process into the log. The default value logs nothing.
#[derive(Clone, Default)]
pub(super) struct ProcessLog {
    log: Option<Arc<EngineLog>>,
    /// The side and the number of the process, as in `X1`.
    name: String,
}

impl ProcessLog {
    /// Gives the next number to a process that plays `side`.
    pub(super) fn begin(log: &Arc<EngineLog>, side: Player) -> Self {
        let number = log.processes.fetch_add(1, Ordering::Relaxed) + 1;
        Self {
            log: Some(Arc::clone(log)),
            name: format!("{side}{number}"),
        }
    }

    pub(super) fn write(&self, source: Source, line: &str) {
        if let Some(log) = &self.log {
            log.write(&self.name, &source.marked(line));
        }
    }
}
