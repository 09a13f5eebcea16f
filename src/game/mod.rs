//! One game, move by move.

mod moves;
mod saved;
mod status;

pub use moves::Game;
pub use saved::{LoadError, SaveError};
pub use status::{MoveError, Progress, StatusCode};
