//! The engines of a console game, which are shared with the thread that watches for Ctrl-C.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::cli::signals::Signals;
use crate::diagnostic::Diagnostic;
use crate::engines::Engine;
use crate::game::Game;
use crate::rules::{Field, PerPlayer};

/// The engine of each side that has one.
pub(in crate::cli) struct Engines<'a> {
    /// Only the thread that holds this lock may start or end an engine's process.
    by_side: Mutex<&'a PerPlayer<Option<Engine>>>,
    signals: &'a Signals,
}

impl<'a> Engines<'a> {
    pub(in crate::cli) fn new(
        by_side: &'a PerPlayer<Option<Engine>>,
        signals: &'a Signals,
    ) -> Self {
        Self {
            by_side: Mutex::new(by_side),
            signals,
        }
    }

    /// Asks the engine whose turn it is for its move.
    pub(super) fn ask(&self, game: &Game) -> Result<Field, Diagnostic> {
        let position = game.position();
        let by_side = self.lock();
        let engine = by_side[position.to_move()]
            .as_ref()
            .expect("it is the turn of an engine");
        let mut session = engine.session(position.rules());
        session
            .ask(game.moves(), &self.signals.cancellation())
            .map_err(Diagnostic::new)
    }

    /// Runs `work`, and keeps `kill_before_exit`, and so the exit, waiting until it has returned.
    pub(super) fn delay_exit<T>(&self, work: impl FnOnce() -> T) -> T {
        let _lock = self.lock();
        work()
    }

    /// Ends the engines' processes, and gives each a moment to end by itself.
    pub(in crate::cli) fn dismiss(&self) {
        let by_side = self.lock();
        for engine in [&by_side.x, &by_side.o].into_iter().flatten() {
            let at_once = false;
            engine.dismiss(at_once);
        }
    }

    /// Ends the engines' processes at once. The program must exit after this, since every later
    /// use of the engines waits for ever.
    pub(in crate::cli) fn kill_before_exit(&self) {
        let by_side = self.lock();
        for engine in [&by_side.x, &by_side.o].into_iter().flatten() {
            let at_once = true;
            engine.dismiss(at_once);
        }
        // The lock is never released, so that the game cannot start a process again.
        std::mem::forget(by_side);
    }

    fn lock(&self) -> MutexGuard<'_, &'a PerPlayer<Option<Engine>>> {
        self.by_side.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
