//! Scoring wins, and reading the rankings that they make.

pub(crate) mod census;
mod comparing;
pub(crate) mod pages;
pub(crate) mod rebuilding;
pub(crate) mod scoring;
pub(crate) mod top_ten;

pub use self::pages::page;
