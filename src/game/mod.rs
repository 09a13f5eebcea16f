//! The library's `Game`: one game that is played move by move, and can be saved and loaded.

mod moves;
mod saved;
mod status;

pub use moves::Game;
pub use saved::{LoadError, SaveError};
pub use status::{MoveError, Progress, StatusCode};
