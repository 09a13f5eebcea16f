//! The rules of the game: boards, fields, players, lines, positions and their mirror images.

mod board;
mod field;
mod lines;
mod numbering;
mod player;
mod position;
#[cfg(test)]
pub(crate) mod referee;
mod variant;

pub(crate) use board::{Board, MirrorClass};
pub use field::{Field, FieldSet};
pub(crate) use numbering::{Images, Key, Mirror, Numbering, Places};
pub(crate) use player::PerPlayer;
pub use player::{Outcome, Player};
pub use position::Position;
pub use variant::{Rules, RulesError};
