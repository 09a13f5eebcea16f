//! Other programs as players. They are called engines, and speak the Gomocup protocol on their
//! standard input and output.
//!
//! An [`Engine`] holds a command and the processes that run it. A thread borrows one process as a
//! session and asks it for moves. Below that, `protocol` knows what to say, `process` how to say
//! it without waiting for ever, and `fault` what can go wrong.

mod engine;
mod fault;
#[cfg(feature = "cli")]
mod name;
mod process;
mod protocol;

pub(crate) use engine::{Engine, EngineSession};
pub(crate) use fault::{EngineError, EngineFailure};
#[cfg(feature = "cli")]
pub(crate) use name::program_name;
