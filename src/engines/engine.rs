//! An engine on one side of the board, with a process for each game that is played at once.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::command::with_path_quoted;
use super::countdown::Countdown;
use super::fault::{EngineError, EngineFailure, EngineFault};
use super::files::{self, Code};
use super::id::EngineId;
use super::last_words::LastWords;
use super::log::{EngineLog, ProcessLog};
use super::process::{Ending, Process, TIME_TO_END};
use super::protocol::Dialogue;
use crate::cancellation::Cancellation;
use crate::rules::{Field, Player, Rules};
use crate::text::fingerprint;

/// Another program as a player. Its processes are started as they are needed, and used again for
/// later games.
pub(crate) struct Engine {
    /// The program and its arguments.
    command: Vec<String>,
    code: Code,
    move_time: Duration,
    /// The running processes that no session is using.
    idle: Mutex<Vec<Dialogue>>,
    habits: Habits,
    log: Option<SideLog>,
}

/// What one process has shown of the engine. Finding it out takes seconds, so it is remembered.
#[derive(Default)]
struct Habits {
    /// It did not answer `RESTART` with `OK`, so each game needs a new process.
    cannot_restart: AtomicBool,
    /// It did not end when it was told to, so it is not waited for between games.
    ignores_end: AtomicBool,
}

/// The log, and the side under which this engine appears in it.
struct SideLog {
    log: Arc<EngineLog>,
    side: Player,
}

impl Engine {
    /// An engine that runs `command`, which is a program and its arguments. No process starts
    /// before the first move is asked for.
    pub(crate) fn new(command: Vec<String>, move_time: Duration) -> Self {
        Self {
            code: Code::of(&command),
            command,
            move_time,
            idle: Mutex::default(),
            habits: Habits::default(),
            log: None,
        }
    }

    /// Has its processes write into `log`, as those of `side`.
    pub(crate) fn log_into(&mut self, log: Arc<EngineLog>, side: Player) {
        self.log = Some(SideLog { log, side });
    }

    /// The program and its arguments, quoted as for a shell.
    pub(crate) fn command(&self) -> String {
        shell_words::join(&self.command)
    }

    /// The files that its command names, which nothing may be written over.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        files::named_by(&self.command)
    }

    pub(crate) fn id(&self) -> EngineId {
        let command = self.command.join("\0");
        let milliseconds = self.move_time.as_millis();
        EngineId {
            command: fingerprint(format!("{command}\0{milliseconds}").as_bytes()),
            code: Some(self.code.checksum),
        }
    }

    /// Lends a process to the caller, who has it alone until the session is dropped.
    pub(crate) fn session(&self, rules: Rules) -> EngineSession<'_> {
        EngineSession {
            engine: self,
            rules,
            dialogue: self.idle().pop(),
        }
    }

    /// Ends the idle processes. Unless `at_once` is set, they get a second to end by themselves.
    pub(crate) fn dismiss(&self, at_once: bool) {
        let mut dialogues = std::mem::take(&mut *self.idle());
        let time_to_end = if at_once { Duration::ZERO } else { TIME_TO_END };
        let mut countdown = Countdown::start(time_to_end);
        // All are told before any is waited for, so that they end side by side.
        for dialogue in &mut dialogues {
            dialogue.say_end();
        }
        for dialogue in &mut dialogues {
            dialogue.await_end(&mut countdown);
        }
    }

    /// Ends a process that cannot play another game.
    fn retire(&self, mut dialogue: Dialogue) {
        dialogue.say_end();
        if self.habits.ignores_end.load(Relaxed) {
            return;
        }
        if dialogue.await_end(&mut Countdown::start(TIME_TO_END)) == Ending::Overdue {
            self.habits.ignores_end.store(true, Relaxed);
        }
    }

    fn start_process(&self) -> Result<Process, EngineFault> {
        if self.code.has_changed() {
            return Err(EngineFault::Changed);
        }
        let log = match &self.log {
            Some(SideLog { log, side }) => ProcessLog::begin(log, *side),
            None => ProcessLog::default(),
        };
        Process::start(&self.command, log).map_err(EngineFault::CannotStart)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Dialogue>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The use of one process of an engine. Dropping the session gives the process back.
pub(crate) struct EngineSession<'a> {
    engine: &'a Engine,
    rules: Rules,
    /// The dialogue with the process, once one is running.
    dialogue: Option<Dialogue>,
}

impl EngineSession<'_> {
    /// Asks for the engine's move after `moves`. The answer is always a free field. An error kills
    /// the process.
    pub(crate) fn ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, EngineError> {
        let fault = match self.try_to_ask(moves, cancellation) {
            Ok(field) => return Ok(field),
            Err(fault) => fault,
        };
        // The process may be in the middle of an answer, so it must not serve another game.
        let last_words = match self.dialogue.take() {
            Some(dialogue) => dialogue.end_with(&fault),
            None => LastWords::default(),
        };
        if matches!(fault, EngineFault::Stopped) {
            return Err(EngineError::Stopped);
        }
        Err(EngineError::Failed(Box::new(EngineFailure {
            command: self.engine.command.clone(),
            meant_command: with_path_quoted(&self.engine.command),
            fault,
            board: self.rules.board(),
            moves: moves.to_vec(),
            last_words,
        })))
    }

    fn try_to_ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, EngineFault> {
        if let Some(dialogue) = &self.dialogue
            && dialogue.is_in_another_game(moves)
        {
            self.leave_game(cancellation)?;
        }
        let dialogue = match &mut self.dialogue {
            Some(dialogue) => dialogue,
            None => {
                let process = self.engine.start_process()?;
                let dialogue = Dialogue::new(process, self.rules, self.engine.move_time);
                let dialogue = self.dialogue.insert(dialogue);
                dialogue.start(cancellation)?;
                dialogue
            }
        };
        dialogue.ask(moves, cancellation)
    }

    /// Has the process clear its board, or else ends it.
    fn leave_game(&mut self, cancellation: &Cancellation<'_>) -> Result<(), EngineFault> {
        let cannot_restart = &self.engine.habits.cannot_restart;
        if let Some(dialogue) = &mut self.dialogue
            && !cannot_restart.load(Relaxed)
        {
            match dialogue.restart(cancellation) {
                Ok(()) => return Ok(()),
                Err(EngineFault::Stopped) => return Err(EngineFault::Stopped),
                // The command is optional. Engines refuse it, ignore it or quit at it, and none of
                // that harms a game.
                Err(fault) => {
                    dialogue.remark(&format!("{fault}, so each game gets a new process"));
                    cannot_restart.store(true, Relaxed);
                }
            }
        }
        if let Some(dialogue) = self.dialogue.take() {
            self.engine.retire(dialogue);
        }
        Ok(())
    }
}

impl Drop for EngineSession<'_> {
    fn drop(&mut self) {
        if let Some(dialogue) = self.dialogue.take() {
            self.engine.idle().push(dialogue);
        }
    }
}
