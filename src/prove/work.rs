//! Counts the work of a search, and tells it when to pause.

/// Whether the time is up is asked after this many positions.
const POSITIONS_PER_LOOK: u64 = 1024;

/// Says whether all work must end, because the time is up or the user wants that.
pub(super) type MustStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The positions that a search has looked at, and how many it may.
pub(super) struct Work<'a> {
    done: u64,
    limit: u64,
    must_stop: MustStop<'a>,
}

impl<'a> Work<'a> {
    pub(super) fn new(limit: u64, must_stop: MustStop<'a>) -> Self {
        Self {
            done: 0,
            limit,
            must_stop,
        }
    }

    /// Counts one position.
    #[inline(always)]
    pub(super) fn count(&mut self) {
        self.done += 1;
        if self.done.is_multiple_of(POSITIONS_PER_LOOK) && (self.must_stop)() {
            self.limit = 0;
        }
    }

    /// Lets `search` look at up to `limit` more positions, which count as work here too.
    #[inline(always)]
    pub(super) fn briefly<T>(&mut self, limit: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut brief = Self {
            limit: self.done + limit,
            ..*self
        };
        let result = search(&mut brief);
        self.done = brief.done;
        if brief.limit == 0 {
            self.limit = 0;
        }
        result
    }

    #[inline(always)]
    pub(super) fn done(&self) -> u64 {
        self.done
    }

    #[inline(always)]
    pub(super) fn is_used_up(&self) -> bool {
        self.done >= self.limit
    }
}
