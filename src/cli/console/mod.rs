//! The console game. It works on any reader and writer, so a pipe is as good as a terminal.

mod account_dialogues;
mod dialogue;
mod engines;
mod hint;
mod instructions;
mod menu;
mod request;
mod saving;
mod session;

pub(crate) use dialogue::{Console, Echo, Halt};
pub(super) use engines::Engines;
pub(crate) use menu::Menu;
pub(super) use session::{GameSession, Mode};
