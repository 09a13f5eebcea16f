//! Other programs as players, over the Gomocup protocol.

mod engine;
mod fault;
#[cfg(feature = "cli")]
mod name;
mod process;
mod protocol;

pub(crate) use engine::Engine;
pub(crate) use fault::EngineError;
#[cfg(feature = "cli")]
pub(crate) use name::program_name;
