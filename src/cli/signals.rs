//! Lets Ctrl-C end the program at once, except while files are being written.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::failure::Failure;
use crate::cancellation::Cancellation;

/// What Windows gives a process that Ctrl-C has ended: STATUS_CONTROL_C_EXIT.
const CONTROL_C_EXIT: c_int = 0xC000_013A_u32.cast_signed();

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
        signals
            .register()
            .map_err(|error| Failure::new(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(signals)
    }

    fn register(&self) -> io::Result<()> {
        for signal in to_catch() {
            flag::register_usize(signal, Arc::clone(&self.pending), signal as usize)?;
            // On Windows signal-hook's default is `abort`, whose status 3 would say "does not fit".
            if cfg!(windows) {
                flag::register_conditional_shutdown(
                    signal,
                    CONTROL_C_EXIT,
                    Arc::clone(&self.unguarded),
                )?;
            } else {
                flag::register_conditional_default(signal, Arc::clone(&self.unguarded))?;
            }
        }
        // Once caught, a file size limit is a failed write instead of a kill.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default())?;
        Ok(())
    }

    /// Holds signals back until `work` has returned, and so has removed its temporary files.
    pub(super) fn guard<T>(&self, work: impl FnOnce() -> T) -> T {
        let is_outermost = self.unguarded.swap(false, SeqCst);
        let result = work();
        if is_outermost {
            self.unguarded.store(true, SeqCst);
            self.obey();
        }
        result
    }

    /// Lets a signal end the program during `work`, which may wait for input, but only after `clean_up`.
    pub(super) fn after_cleaning_up<T>(
        &self,
        clean_up: impl Fn() + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let (working, done) = mpsc::channel::<()>();
        let watch = move || {
            while done.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                if self.have_come() {
                    clean_up();
                    self.obey();
                }
            }
        };
        self.guard(|| {
            std::thread::scope(|scope| {
                // Where no thread can start, no engine can either, and the work ends with that error.
                let _ = std::thread::Builder::new().spawn_scoped(scope, watch);
                let _working = working;
                work()
            })
        })
    }

    fn obey(&self) {
        match self.pending.load(SeqCst) {
            0 => {}
            _ if cfg!(windows) => std::process::exit(CONTROL_C_EXIT),
            signal => drop(low_level::emulate_default_handler(signal as c_int)),
        }
    }

    /// Cancels guarded work when a signal comes.
    pub(super) fn cancellation(&self) -> Cancellation<'_> {
        Cancellation::when(|| self.have_come())
    }

    /// Long guarded work asks this often, to give up early.
    pub(super) fn have_come(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }
}

/// A signal that was inherited as ignored, as SIGHUP is under nohup, stays so. Only Linux tells
/// that without `unsafe`; elsewhere SIGHUP is left alone.
fn to_catch() -> Vec<c_int> {
    #[cfg(target_os = "linux")]
    if let Ok(status) = std::fs::read_to_string("/proc/self/status")
        && let Some(mask) = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))
        && let Ok(ignored) = u128::from_str_radix(mask.trim(), 16)
    {
        let all = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
        return all
            .into_iter()
            .filter(|signal| ignored >> (signal - 1) & 1 == 0)
            .collect();
    }
    vec![SIGINT, SIGTERM]
}
