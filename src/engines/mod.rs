//! Other programs as players. They are called engines, and speak the Gomocup protocol on their
//! standard input and output.
//!
//! An [`Engine`] holds a command and the processes that run it. A thread borrows one process as a
//! session and asks it for moves. Below that, `protocol` knows what to say, `process` how to say
//! it without waiting for ever, and `fault` what can go wrong.

#[cfg(not(feature = "cli"))]
mod absent;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod countdown;
#[cfg(feature = "cli")]
mod engine;
#[cfg(feature = "cli")]
mod fault;
#[cfg(feature = "cli")]
mod files;
mod id;
#[cfg(feature = "cli")]
mod last_words;
#[cfg(feature = "cli")]
mod log;
#[cfg(feature = "cli")]
mod name;
#[cfg(feature = "cli")]
mod pipes;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod protocol;

#[cfg(not(feature = "cli"))]
pub(crate) use absent::{Engine, EngineError, EngineFailure, EngineSession};
pub(crate) use id::EngineId;
#[cfg(feature = "cli")]
pub(crate) use {
    command::split_command,
    engine::{Engine, EngineSession},
    fault::{EngineError, EngineFailure},
    log::EngineLog,
    name::program_name,
    protocol::USUAL_WIN,
};
