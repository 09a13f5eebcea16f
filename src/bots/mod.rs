//! The bots: the trait that they share, a file for each built-in bot, and the list of those.

mod bot;
mod easy;
mod expert;
mod hard;
mod list;
mod master;
mod pairing;
mod perfect;

pub(crate) use bot::legal_candidates;
pub use bot::{Bot, BotError};
pub use easy::Easy;
pub use expert::Expert;
pub use hard::Hard;
pub(crate) use list::BotKind;
#[cfg(feature = "chart")]
pub(crate) use list::Roster;
pub use master::Master;
pub(crate) use pairing::Pairing;
pub use perfect::Perfect;
