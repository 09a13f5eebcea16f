//! Counts the work and the memory of a search, and tells it when to pause.
//!
//! Work is measured in *steps*. One step is a look at a position of the real game.

/// Whether the time is up is asked after this many steps.
const STEPS_PER_LOOK: u64 = 1024;

/// Says whether all work must end, because the time is up or the user wants that.
pub(super) type MustStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The steps that a search has made, how many it may, and the memory that it may add.
pub(super) struct Work<'a> {
    done: u64,
    limit: u64,
    next_look: u64,
    must_stop: MustStop<'a>,
    is_stopped: bool,
    /// The bytes by which its tables may still grow.
    pub(super) spare_bytes: usize,
}

impl<'a> Work<'a> {
    pub(super) fn new(limit: u64, spare_bytes: usize, must_stop: MustStop<'a>) -> Self {
        Self {
            done: 0,
            limit,
            next_look: STEPS_PER_LOOK,
            must_stop,
            is_stopped: false,
            spare_bytes,
        }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, steps: u64) {
        self.done += steps;
        if self.done >= self.next_look {
            self.next_look = self.done + STEPS_PER_LOOK;
            self.is_stopped = (self.must_stop)();
        }
    }

    /// Gives `search` just so many `steps`, whatever the limit is. They count as work here too.
    #[inline(always)]
    pub(super) fn with_steps<T>(&mut self, steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let own_limit = self.limit;
        self.limit = self.done + steps;
        let result = search(self);
        self.limit = own_limit;
        result
    }

    #[inline(always)]
    pub(super) fn done(&self) -> u64 {
        self.done
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.limit.saturating_sub(self.done)
    }

    #[inline(always)]
    pub(super) fn is_used_up(&self) -> bool {
        self.done >= self.limit || self.is_stopped
    }
}
