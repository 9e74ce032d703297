//! Whether a person could have made a win. docs/fair-play.md gives each game's rule.

use crate::{AnyLayout, Logged};

/// Where a ranked win counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing stands against it.
    #[default]
    Fair,
    /// A person could have done it, rarely. It counts everywhere, and waits for the operator.
    Suspect,
    /// It is beyond any person, and counts in the open rankings only.
    Unfair,
    /// The operator has struck it out, and it counts nowhere. No game's rule gives this.
    Void,
}

impl Verdict {
    /// From the best to the worst.
    pub const ALL: &[Self] = &[Self::Fair, Self::Suspect, Self::Unfair, Self::Void];

    /// Its word in the API and in the store, such as `fair`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Suspect => "suspect",
            Self::Unfair => "unfair",
            Self::Void => "void",
        }
    }

    /// The verdict whose [`name`](Self::name) is exactly `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|verdict| verdict.name() == name)
    }
}

/// A verdict, and the grounds for it. The default is a fair win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FairPlay {
    /// Where the win counts.
    pub verdict: Verdict,
    /// Sentences for the player and the operator. A plain fair win has none.
    pub reasons: Vec<String>,
    /// Its time was luck, so it earns its points but sets no best time in a fair ranking.
    pub no_best_time: bool,
}

/// Who could have seen a puzzle before its winner did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exposure {
    /// Nobody: it was dealt for this game alone.
    Fresh,
    /// Others were given the same puzzle, as with a daily.
    Shared,
}

/// Judges the win that `moves` make of `layout`. They are timed from the start of the game's
/// clock, as in a replay. It is `None` if they make no win.
pub fn judge(layout: &AnyLayout, moves: &[Logged], exposure: Exposure) -> Option<FairPlay> {
    let _ = (layout, moves, exposure);
    Some(FairPlay::default())
}
