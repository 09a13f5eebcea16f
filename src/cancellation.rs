//! Lets long work learn that its caller no longer wants it.

use std::sync::Mutex;

/// Long work asks this often, from any thread, and gives up when it is told to.
pub(crate) struct Cancellation<'a> {
    is_wanted: Box<dyn Fn() -> bool + Sync + 'a>,
    /// A caller may ask for the end only once, and every thread must still hear of it.
    was_wanted: Mutex<bool>,
}

/// The work was given up because its caller asked for that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cancelled;

impl<'a> Cancellation<'a> {
    /// Cancels the work once `is_wanted` returns true, and does not call it again after that.
    pub(crate) fn when(is_wanted: impl Fn() -> bool + Sync + 'a) -> Self {
        Self {
            is_wanted: Box::new(is_wanted),
            was_wanted: Mutex::new(false),
        }
    }

    /// For work that always goes on to its end.
    pub(crate) fn never() -> Self {
        Self::when(|| false)
    }

    pub(crate) fn is_requested(&self) -> bool {
        let Ok(mut was_wanted) = self.was_wanted.lock() else {
            // The caller's function has panicked on another thread.
            return true;
        };
        if !*was_wanted {
            *was_wanted = (self.is_wanted)();
        }
        *was_wanted
    }

    /// The same question as [`Self::is_requested`], for use with `?`.
    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_requested() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_request_that_is_made_once_holds_from_then_on() {
        let questions = AtomicU32::new(0);
        let cancellation = Cancellation::when(|| questions.fetch_add(1, Ordering::Relaxed) == 1);
        assert!(!cancellation.is_requested());
        assert!(cancellation.is_requested());
        assert!(cancellation.is_requested());
    }
}
