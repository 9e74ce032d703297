//! What has been decided about a ranked win.

use puzzlebox_games::fair_play::{FairPlay, Verdict};

use super::text::Reason;

/// What a game's own rule said of a ranked win, and what the operator has said since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    #[doc(hidden)]
    pub by_rule: FairPlay,
    #[doc(hidden)]
    pub ruling: Option<Ruling>,
}

/// The operator's verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Ruling {
    pub verdict: Verdict,
    pub reason: Option<Reason>,
}

impl Judgement {
    /// The operator's, or else the rule's.
    pub fn verdict(&self) -> Verdict {
        self.ruling.as_ref().map_or(self.by_rule.verdict, |ruling| ruling.verdict)
    }

    /// Whether the verdict is the operator's.
    pub fn is_overruled(&self) -> bool {
        self.ruling.is_some()
    }

    /// See [`FairPlay::no_best_time`]. No ruling changes it.
    pub fn no_best_time(&self) -> bool {
        self.by_rule.no_best_time
    }

    /// The operator's reason first. The rule's follow, unless the operator has cleared the win of
    /// all that they said.
    pub fn reasons(&self) -> Vec<String> {
        let Some(Ruling { verdict, reason }) = &self.ruling else {
            return self.by_rule.reasons.clone();
        };
        let ruled = format!("The operator ruled this win {}", verdict.name());
        let mut reasons = vec![match reason {
            Some(reason) => format!("{ruled}: {reason}"),
            None => format!("{ruled}."),
        }];
        if *verdict != Verdict::Fair || self.no_best_time() {
            reasons.extend(self.by_rule.reasons.iter().cloned());
        }
        reasons
    }
}
