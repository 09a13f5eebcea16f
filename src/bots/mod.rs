//! Bots: a file for each, and one list of the built-in ones.

mod bot;
mod easy;
mod expert;
mod hard;
mod list;
mod master;
mod perfect;

pub(crate) use bot::legal_candidates;
pub use bot::{Bot, BotError};
pub use easy::Easy;
pub use expert::Expert;
pub use hard::Hard;
pub(crate) use list::{BotKind, Pairing, Roster};
pub use master::Master;
pub use perfect::Perfect;
