//! The rules of the game: boards, fields, players, lines, positions and their mirror images.

mod board;
mod field;
mod lines;
mod mirror;
mod patterns;
mod pick;
mod player;
mod position;
mod position_index;
#[cfg(test)]
pub(crate) mod referee;
mod symmetry;
mod threats;
mod variant;

pub(crate) use board::{Board, MirrorClass};
pub(crate) use field::SmallSet;
pub use field::{Field, FieldSet};
pub(crate) use mirror::Mirror;
pub(crate) use player::PerPlayer;
pub use player::{Outcome, Player};
pub use position::Position;
pub(crate) use position_index::{PositionIndex, SmallPosition};
pub(crate) use symmetry::Symmetry;
pub use variant::{Rules, RulesError};
