//! An engine on one side of the board, with a process for each game that is played at once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::fault::{EngineError, EngineFailure, Fault};
use super::process::Process;
use super::protocol::{Dialogue, Reply};
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};
use crate::text::fingerprint;

/// How long a process may take to end by itself before it is killed.
const TIME_TO_END: Duration = Duration::from_secs(1);

/// Another program as a player. Its processes are started as they are needed, and used again for
/// later games.
pub(crate) struct Engine {
    /// The program and its arguments.
    command: Vec<String>,
    move_time: Duration,
    /// The running processes that no session is using.
    idle: Mutex<Vec<Dialogue>>,
}

impl Engine {
    /// An engine that runs `command`, which is a program and its arguments. No process starts
    /// before the first move is asked for.
    pub(crate) fn new(command: Vec<String>, move_time: Duration) -> Self {
        Self {
            command,
            move_time,
            idle: Mutex::default(),
        }
    }

    /// The program and its arguments, quoted as for a shell.
    #[cfg(feature = "cli")]
    pub(crate) fn command(&self) -> String {
        shell_words::join(&self.command)
    }

    /// A number that tells this engine from others. It can be stored in a file without giving the
    /// command away.
    pub(crate) fn id(&self) -> u64 {
        let command = self.command.join("\0");
        let milliseconds = self.move_time.as_millis();
        fingerprint(format!("{command}\0{milliseconds}").as_bytes())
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
        let deadline = Instant::now() + time_to_end;
        // All are told before any is waited for, so that they end side by side.
        for dialogue in &mut dialogues {
            dialogue.say_end();
        }
        for dialogue in &mut dialogues {
            dialogue.await_end(deadline);
        }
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
            Some(dialogue) => dialogue.last_words(),
            None => Vec::new(),
        };
        if matches!(fault, Fault::Stopped) {
            return Err(EngineError::Stopped);
        }
        Err(EngineError::Failed(Box::new(EngineFailure {
            command: self.engine.command.clone(),
            fault,
            moves: moves.to_vec(),
            last_words,
        })))
    }

    fn try_to_ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, Fault> {
        // There are at most two rounds, because a fresh process is never asked to restart.
        loop {
            let dialogue = match &mut self.dialogue {
                Some(dialogue) => dialogue,
                None => self.dialogue.insert(self.start_process()?),
            };
            match dialogue.ask(moves, cancellation)? {
                Reply::Move(field) => return Ok(field),
                Reply::CannotRestart => {
                    dialogue.say_end();
                    dialogue.await_end(Instant::now() + TIME_TO_END);
                    self.dialogue = None;
                }
            }
        }
    }

    fn start_process(&self) -> Result<Dialogue, Fault> {
        let process = Process::start(&self.engine.command).map_err(Fault::CannotStart)?;
        Ok(Dialogue::new(process, self.rules, self.engine.move_time))
    }
}

impl Drop for EngineSession<'_> {
    fn drop(&mut self) {
        if let Some(dialogue) = self.dialogue.take() {
            self.engine.idle().push(dialogue);
        }
    }
}
