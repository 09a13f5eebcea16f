//! Other programs as players, over the Gomocup protocol.

mod engine;
mod fault;
mod process;
mod protocol;

pub(crate) use engine::{Engine, EngineSession};
pub(crate) use fault::EngineError;
