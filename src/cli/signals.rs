//! Lets Ctrl-C end the program at once, except while files are being written.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::failure::Failure;

/// The default value catches nothing.
#[derive(Default)]
pub(crate) struct Signals {
    unguarded: Arc<AtomicBool>,
    /// The signal that came during guarded work, or 0.
    pending: Arc<AtomicUsize>,
}

impl Signals {
    pub(super) fn install() -> Result<Self, Failure> {
        let signals = Self::default();
        signals.unguarded.store(true, SeqCst);
        signals.register().map_err(|error| Failure::new(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(signals)
    }

    fn register(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&self.pending), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&self.unguarded))?;
        }
        // Once caught, a file size limit is a failed write instead of a kill.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(())
    }

    /// Holds signals back until `work` has returned, and so has removed its temporary files.
    pub(super) fn guard<T>(&self, work: impl FnOnce() -> T) -> T {
        self.unguarded.store(false, SeqCst);
        let result = work();
        self.unguarded.store(true, SeqCst);
        if let signal @ 1.. = self.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        result
    }

    /// Long guarded work asks this often, to give up early.
    pub(super) fn have_come(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }
}
