//! Results in words: tables, sentences and boards.

pub(crate) mod caption;
#[cfg(feature = "cli")]
pub(crate) mod comparison;
#[cfg(feature = "cli")]
pub(crate) mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod fit;
#[cfg(feature = "cli")]
pub(crate) mod format;
#[cfg(feature = "cli")]
mod odds;
mod openings;
#[cfg(feature = "cli")]
mod results;
#[cfg(feature = "cli")]
mod row;
#[cfg(feature = "cli")]
pub(crate) mod table;
mod verdict;
