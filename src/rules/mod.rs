//! The rules of the game: boards, fields, players, lines, positions and their mirror images.

mod bit_set;
mod board;
mod classes;
mod field;
mod four_ways;
mod lines;
mod mirror;
mod names;
mod openings;
mod patterns;
mod pick;
mod player;
mod position;
mod position_index;
mod question;
mod symmetry;
#[cfg(all(test, feature = "cli"))]
mod test_questions;
#[cfg(all(test, feature = "cli"))]
pub(crate) mod test_referee;
mod threats;
#[cfg(feature = "cli")]
mod typed;
mod variant;
mod window_board;
mod windows;

pub(crate) use bit_set::{BitSet, PerField};
pub(crate) use board::{Board, NoSuchBoard};
pub(crate) use classes::MirrorClass;
pub(crate) use field::SmallSet;
pub use field::{Field, FieldSet, Fields};
pub(crate) use lines::DIRECTION_COUNT;
pub(crate) use mirror::Mirror;
#[cfg(feature = "chart")]
pub(crate) use names::Headings;
#[cfg(feature = "cli")]
pub(crate) use names::numbers_in_words;
pub(crate) use openings::Openings;
pub use openings::QuestionError;
pub(crate) use player::PerPlayer;
pub use player::{Outcome, Player};
pub use position::Position;
pub(crate) use position_index::{PositionIndex, SmallPosition};
pub use question::Question;
pub(crate) use symmetry::Symmetry;
#[cfg(all(test, feature = "cli"))]
pub(crate) use test_questions::random_question;
pub(crate) use threats::PairCounts;
#[cfg(feature = "cli")]
pub(crate) use typed::TypedField;
pub use variant::{Rules, RulesError};
pub(crate) use window_board::{ByLack, MAX_LISTED_LACK, WindowBoard};
pub(crate) use windows::{Window, Windows};
