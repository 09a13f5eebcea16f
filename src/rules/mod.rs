//! The rules of the game: boards, fields, players, lines, positions and their mirror images.

mod board;
mod field;
mod lines;
mod numbering;
mod player;
mod position;
#[cfg(test)]
pub(crate) mod referee;
mod table;
mod variant;

pub(crate) use board::{Board, MirrorClass};
pub use field::{Field, FieldSet};
pub(crate) use numbering::{Images, Key, Numbering, Places};
pub(crate) use player::PerPlayer;
pub use player::{Outcome, Player};
pub use position::Position;
pub(crate) use table::Table;
pub use variant::{Rules, RulesError};
