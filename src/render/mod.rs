//! Results in words: tables, sentences and boards.

#[cfg(feature = "cli")]
pub(crate) mod answer;
#[cfg(feature = "cli")]
pub(crate) mod audit;
#[cfg(feature = "cli")]
mod batch;
pub(crate) mod caption;
#[cfg(feature = "cli")]
mod comparison;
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
mod games;
#[cfg(feature = "cli")]
pub(crate) mod labels;
#[cfg(feature = "cli")]
mod odds;
#[cfg(all(test, feature = "cli"))]
mod one_story_tests;
#[cfg(feature = "cli")]
mod proofs;
#[cfg(feature = "cli")]
mod row;
mod sentence;
#[cfg(feature = "cli")]
pub(crate) mod table;
mod verdict;

pub(crate) use verdict::Advice;
