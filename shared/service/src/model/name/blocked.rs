//! The words that no new name may hold.

use super::{Name, Skeleton};
use crate::model::unknown::Unknown;

/// The operator's list.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct BlockedWords {
    pub version: u64,
    /// Each as it was typed, with its skeleton, so that a sign-up need not work those out.
    pub words: Vec<(String, Skeleton)>,
    pub unknown: Unknown,
}

impl BlockedWords {
    pub(crate) fn refuse(&self, name: &Name) -> bool {
        let name = name.skeleton();
        self.words.iter().any(|(_, word)| name.0.contains(&word.0))
    }
}
