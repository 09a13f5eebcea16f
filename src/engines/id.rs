//! What tells one engine from another in a stored run.

/// Checksums of an engine, which can be stored without giving its command away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EngineId {
    /// Of its command and its time for a move.
    pub(crate) command: u64,
    /// Of the content of its program and script. Not every stored run has it.
    pub(crate) code: Option<u64>,
}

impl EngineId {
    pub(crate) fn without_code(self) -> Self {
        Self { code: None, ..self }
    }
}
