//! Results in words: tables, sentences and boards.

#[cfg(feature = "cli")]
mod batch;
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
pub(crate) mod table;
pub(crate) mod verdict;
#[cfg(feature = "cli")]
pub(crate) mod views;
