//! Scoring wins, and reading the rankings that they make.

pub(crate) mod census;
pub(crate) mod pages;
pub(crate) mod scoring;

pub use self::pages::page;
