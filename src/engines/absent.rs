//! Engines in a build without the command line, which alone can name one. No engine can be made
//! here, so the library needs none of the crates that run processes.

use std::convert::Infallible;

use super::id::EngineId;
use crate::cancellation::Cancellation;
use crate::rules::{Field, Rules};

pub(crate) type EngineFailure = Infallible;

#[expect(dead_code, reason = "no engine is there to fail")]
pub(crate) enum EngineError {
    Failed(Box<EngineFailure>),
    Stopped,
}

pub(crate) enum Engine {}

impl Engine {
    pub(crate) fn id(&self) -> EngineId {
        match *self {}
    }

    pub(crate) fn session(&self, _: Rules) -> EngineSession<'_> {
        match *self {}
    }

    pub(crate) fn dismiss(&self, _at_once: bool) {
        match *self {}
    }
}

pub(crate) struct EngineSession<'a>(&'a Engine);

impl EngineSession<'_> {
    pub(crate) fn ask(&mut self, _: &[Field], _: &Cancellation<'_>) -> Result<Field, EngineError> {
        match *self.0 {}
    }
}
