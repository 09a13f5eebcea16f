//! Handles Ctrl-C and the other signals that end the program.
//!
//! A signal usually ends the program at once. During guarded work, such as writing files, it is
//! only noted, and ends the program when that work has cleaned up and returned.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::cancellation::Cancellation;
use crate::diagnostic::Diagnostic;

/// The exit status that Windows gives a process that Ctrl-C has ended: STATUS_CONTROL_C_EXIT.
const CONTROL_C_EXIT: c_int = 0xC000_013A_u32.cast_signed();

/// The value of `Signals::pending` while no signal has come.
const NO_SIGNAL: usize = 0;

/// How often a watching thread looks whether a signal has come.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The state that the program shares with its signal handlers. The default value has no handlers,
/// and so never sees a signal.
#[derive(Default)]
pub(crate) struct Signals {
    /// Whether a signal ends the program at once. It is false during guarded work.
    exit_at_once: Arc<AtomicBool>,
    /// The number of the signal that came during guarded work.
    pending: Arc<AtomicUsize>,
}

impl Signals {
    /// Installs the signal handlers.
    pub(super) fn install() -> Result<Self, Diagnostic> {
        let signals = Self::default();
        signals.exit_at_once.store(true, SeqCst);
        signals
            .register_handlers()
            .map_err(|error| Diagnostic::new(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(signals)
    }

    fn register_handlers(&self) -> io::Result<()> {
        for signal in signals_to_catch() {
            flag::register_usize(signal, Arc::clone(&self.pending), signal as usize)?;
            let exit_at_once = Arc::clone(&self.exit_at_once);
            if cfg!(windows) {
                // There signal-hook's default is to abort, with a status of 3. To our users that
                // status means that a checked file does not fit.
                flag::register_conditional_shutdown(signal, CONTROL_C_EXIT, exit_at_once)?;
            } else {
                flag::register_conditional_default(signal, exit_at_once)?;
            }
        }
        // Passing the file size limit kills a process, unless it catches this signal. Then only
        // the write fails, which can be reported.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default())?;
        Ok(())
    }

    /// Runs `work`, and holds signals back until it has returned and so has removed its temporary
    /// files. Guards may be nested.
    pub(super) fn guard<T>(&self, work: impl FnOnce() -> T) -> T {
        let is_outermost = self.exit_at_once.swap(false, SeqCst);
        let result = work();
        if is_outermost {
            self.exit_at_once.store(true, SeqCst);
            self.exit_if_signalled();
        }
        result
    }

    /// Runs `work`. If a signal comes meanwhile, another thread calls `clean_up` and ends the
    /// program. This suits work that waits for input, and so cannot look for signals itself.
    pub(super) fn with_clean_up<T>(
        &self,
        clean_up: impl Fn() + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        // Nothing is sent. The watcher stops when the sender is dropped, even by a panic.
        let (sender, receiver) = mpsc::channel::<()>();
        let watch = move || {
            while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if self.have_come() {
                    clean_up();
                    self.exit_if_signalled();
                }
            }
        };
        self.guard(|| {
            thread::scope(|scope| {
                // The work plays with an engine, which needs threads too. So if this thread
                // cannot start, the work ends with an error of its own.
                let _ = thread::Builder::new().spawn_scoped(scope, watch);
                let _dropped_after_work = sender;
                work()
            })
        })
    }

    /// Ends the program in the way that the pending signal would have, if there is one.
    fn exit_if_signalled(&self) {
        let signal = self.pending.load(SeqCst);
        if signal == NO_SIGNAL {
            return;
        }
        if cfg!(windows) {
            std::process::exit(CONTROL_C_EXIT);
        }
        // This fails only for a signal that signal-hook does not know, and we catch none such.
        let _ = low_level::emulate_default_handler(signal as c_int);
    }

    /// A cancellation that tells guarded work to stop once a signal has come.
    pub(super) fn cancellation(&self) -> Cancellation<'_> {
        Cancellation::when(|| self.have_come())
    }

    /// Whether a signal is being held back. Long guarded work asks often, to give up early.
    pub(super) fn have_come(&self) -> bool {
        self.pending.load(SeqCst) != NO_SIGNAL
    }
}

/// The signals that get a handler.
///
/// A signal that was inherited as ignored, as SIGHUP is under nohup, should stay ignored. Only
/// Linux shows without `unsafe` which those are, so on other systems SIGHUP is left alone.
fn signals_to_catch() -> Vec<c_int> {
    let signals = [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGQUIT,
    ];
    #[cfg(target_os = "linux")]
    if let Some(ignored) = ignored_signals() {
        let is_ignored = |signal: c_int| ignored & (1 << (signal - 1)) != 0;
        return signals
            .into_iter()
            .chain([signal_hook::consts::SIGHUP])
            .filter(|&signal| !is_ignored(signal))
            .collect();
    }
    signals.to_vec()
}

/// The signals that this process ignores, as a mask in which bit 0 stands for signal 1.
#[cfg(target_os = "linux")]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
