//! A time limit that stands still while our own process is stopped, as by Ctrl-Z.

use std::time::{Duration, Instant};

/// A wait looks at its countdown at least this often.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// If more time than this has passed between two looks, we were not running for the rest of it.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// The time that an engine has left. It must be advanced about once per [`POLL_INTERVAL`].
pub(super) struct Countdown {
    limit: Duration,
    counted: Duration,
    advanced_at: Instant,
}

impl Countdown {
    pub(super) fn start(limit: Duration) -> Self {
        Self {
            limit,
            counted: Duration::ZERO,
            advanced_at: Instant::now(),
        }
    }

    pub(super) fn limit(&self) -> Duration {
        self.limit
    }

    /// Counts the time since the last call.
    pub(super) fn advance(&mut self) {
        let now = Instant::now();
        self.counted += (now - self.advanced_at).min(LONGEST_STEP);
        self.advanced_at = now;
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.counted >= self.limit
    }
}
