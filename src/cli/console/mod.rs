//! The console game. It works on any reader and writer, so a pipe is as good as a terminal.

mod contest;
mod dialogue;
mod hint;
mod instructions;
mod menu;

pub(super) use contest::{Extras, Match};
pub(crate) use dialogue::{Console, Halt};
pub(crate) use menu::Menu;
