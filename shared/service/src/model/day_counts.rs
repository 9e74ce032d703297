//! What happened on one day.

use std::ops::AddAssign;

/// A day's statistics, or a part of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct DayCounts {
    pub sign_ups: u64,
    /// Those who started, joined or won a game.
    pub players: u64,
    /// Games started.
    pub games: u64,
    pub wins: u64,
}

impl AddAssign for DayCounts {
    fn add_assign(&mut self, more: Self) {
        self.sign_ups += more.sign_ups;
        self.players += more.players;
        self.games += more.games;
        self.wins += more.wins;
    }
}
