//! An engine on one side of the board, with a process for each game that is played at once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::fault::{EngineError, Fault};
use super::process::Process;
use super::protocol::Dialogue;
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};
use crate::text::{fingerprint, printable};

const TO_END: Duration = Duration::from_secs(1);
const LONGEST_QUOTE: usize = 200;

pub(crate) struct Engine {
    /// The program and its arguments.
    words: Vec<String>,
    move_time: Duration,
    idle: Mutex<Vec<Dialogue>>,
}

impl Engine {
    /// No process starts before the first move.
    pub(crate) fn new(words: Vec<String>, move_time: Duration) -> Self {
        Self {
            words,
            move_time,
            idle: Mutex::default(),
        }
    }

    /// The program and its arguments, quoted as for a shell.
    #[cfg(feature = "cli")]
    pub(crate) fn command(&self) -> String {
        shell_words::join(&self.words)
    }

    /// Tells this engine from others without giving its command away.
    pub(crate) fn id(&self) -> u64 {
        fingerprint(format!("{}\0{}", self.words.join("\0"), self.move_time.as_millis()).as_bytes())
    }

    pub(crate) fn session(&self, rules: Rules) -> EngineSession<'_> {
        EngineSession {
            engine: self,
            rules,
            dialogue: self.idle().pop(),
        }
    }

    /// Ends the processes. Unless `at_once`, each gets a second to end by itself.
    pub(crate) fn dismiss(&self, at_once: bool) {
        let mut dialogues = std::mem::take(&mut *self.idle());
        let deadline = Instant::now() + if at_once { Duration::ZERO } else { TO_END };
        dialogues
            .iter_mut()
            .for_each(|dialogue| dialogue.process.say("END\n"));
        dialogues
            .iter_mut()
            .for_each(|dialogue| dialogue.process.await_end(deadline));
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Dialogue>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One process, lent for a game.
pub(crate) struct EngineSession<'a> {
    engine: &'a Engine,
    rules: Rules,
    dialogue: Option<Dialogue>,
}

impl EngineSession<'_> {
    /// The engine's move after `moves`, which is on a free field. After an error its process is gone.
    pub(crate) fn ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, EngineError> {
        self.try_to_ask(moves, cancellation).map_err(|fault| {
            let last_words = self.dialogue.take().map(|dialogue| dialogue.process.last_words()).unwrap_or_default();
            let quoted = |words: &String| format!("\"{}\"", printable(&words.chars().take(LONGEST_QUOTE).collect::<String>()));
            let said = last_words.iter().map(quoted).reduce(|out, errors| format!("{out} and {errors}")).unwrap_or("none".to_owned());
            let game = moves.iter().map(Field::to_string).reduce(|game, field| format!("{game} {field}")).unwrap_or("none".to_owned());
            let (name, side) = (printable(&self.engine.words.join(" ")), ["X", "O"][moves.len() % 2]);
            match fault {
                Fault::Stopped => EngineError::Stopped,
                _ => EngineError::Failed(format!("the engine `{name}` ({side}) {fault}\n  The fields played so far: {game}.\n  Its last words: {said}.\n  {}", fault.remedy())),
            }
        })
    }

    fn try_to_ask(
        &mut self,
        moves: &[Field],
        cancellation: &Cancellation<'_>,
    ) -> Result<Field, Fault> {
        loop {
            let dialogue = match &mut self.dialogue {
                Some(dialogue) => dialogue,
                empty => empty.insert(Dialogue::new(
                    Process::start(&self.engine.words)?,
                    self.rules,
                    self.engine.move_time,
                )),
            };
            if let Some(field) = dialogue.ask(moves, cancellation)? {
                return Ok(field);
            }
            dialogue.process.say("END\n");
            dialogue.process.await_end(Instant::now() + TO_END);
            self.dialogue = None;
        }
    }
}

impl Drop for EngineSession<'_> {
    fn drop(&mut self) {
        self.engine.idle().extend(self.dialogue.take());
    }
}
