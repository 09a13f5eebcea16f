//! Results in words: tables, sentences and boards.

#[cfg(feature = "cli")]
pub(crate) mod audit;
#[cfg(feature = "cli")]
mod batch;
pub(crate) mod caption;
#[cfg(feature = "cli")]
pub(crate) mod comparison;
#[cfg(feature = "cli")]
pub(crate) mod diagram;
pub(crate) mod engine_names;
#[cfg(feature = "cli")]
mod feedback;
#[cfg(feature = "cli")]
pub(crate) mod fit;
#[cfg(feature = "cli")]
pub(crate) mod format;
#[cfg(feature = "cli")]
mod odds;
#[cfg(all(test, feature = "cli"))]
mod one_story;
mod openings;
#[cfg(feature = "cli")]
mod proofs;
#[cfg(feature = "cli")]
pub(crate) mod results;
#[cfg(feature = "cli")]
mod row;
#[cfg(feature = "cli")]
pub(crate) mod table;
mod verdict;
