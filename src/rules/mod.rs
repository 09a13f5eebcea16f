//! The rules of the game: boards, fields, players, lines, positions and their mirror images.

mod board;
mod field;
mod lines;
mod numbering;
mod places;
mod player;
mod position;
#[cfg(test)]
pub(crate) mod referee;
mod variant;

pub(crate) use board::{Board, MirrorClass};
pub(crate) use field::SmallSet;
pub use field::{Field, FieldSet};
pub(crate) use numbering::{Images, Key, Numbering};
pub(crate) use places::{Mirror, Places};
pub(crate) use player::PerPlayer;
pub use player::{Outcome, Player};
pub use position::Position;
pub use variant::{Rules, RulesError};
