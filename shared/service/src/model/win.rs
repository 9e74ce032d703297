//! A ranked win as the rankings and the review queue see it.

use jiff::Timestamp;
use jiff::civil::Date;
use puzzlebox_games::fair_play::Verdict;

use super::game::GameRecord;
use super::keys::{GameKey, UserId};
use super::period::Period;
use super::ranking::{Order, Ranking, Table};

/// All that a win adds to its winner's figures. It is kept in their listing of the game, so that
/// those figures can be worked out afresh without opening a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Win {
    pub game: GameKey,
    /// The label of the tally that it counts in.
    pub tally: String,
    /// The open ranking that its time counts in.
    pub ranking: Ranking,
    /// The day that it counts for. It stays, whatever becomes of the hour at which days turn.
    pub day: Date,
    pub at: Timestamp,
    pub elapsed_ms: u64,
    pub points: u64,
    pub verdict: Verdict,
    pub no_best_time: bool,
    pub is_overruled: bool,
    /// The fair table whose top ten it entered, until the operator has ruled on it.
    pub top_ten: Option<Table>,
}

impl Win {
    /// `None` unless `game` is a ranked win that has been judged. It ended `at`, on `day`.
    pub(crate) fn of(game: &GameRecord, at: Timestamp, day: Date) -> Option<Self> {
        let judgement = game.judgement.as_ref()?;
        Some(Self {
            game: game.key()?,
            tally: game.tally_label(),
            ranking: game.time_ranking()?,
            day: game.daily.unwrap_or(day),
            at,
            elapsed_ms: game.elapsed_ms(at),
            points: game.points,
            verdict: judgement.verdict(),
            no_best_time: judgement.no_best_time(),
            is_overruled: judgement.is_overruled(),
            top_ten: None,
        })
    }

    /// The game whose daily it won.
    pub(crate) fn daily_kind(&self) -> Option<&str> {
        self.tally.strip_suffix("/daily")
    }

    /// Each table that it counts in, with its value there.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Table, u64)> {
        let is_open = self.verdict != Verdict::Void;
        let is_fair = matches!(self.verdict, Verdict::Fair | Verdict::Suspect);
        let rankings = [
            (is_open, Ranking::points(), self.points),
            (is_open, self.ranking.clone(), self.elapsed_ms),
            (is_fair, Ranking::points().fair(), self.points),
            (is_fair && !self.no_best_time, self.ranking.clone().fair(), self.elapsed_ms),
        ];
        let day = self.day;
        rankings.into_iter().filter(|(counts, ..)| *counts).flat_map(move |(_, ranking, value)| {
            Period::containing(day)
                .map(move |period| (Table { ranking: ranking.clone(), period }, value))
        })
    }

    /// It has never been in the review queue, and the operator has not ruled on it.
    pub(crate) fn is_unnoticed(&self) -> bool {
        self.verdict == Verdict::Fair && !self.is_overruled && self.top_ten.is_none()
    }

    /// Its row in the review queue, if it waits there.
    pub(crate) fn review(&self, owner: UserId) -> Option<ReviewRow> {
        let top_ten = match self.verdict {
            Verdict::Suspect => None,
            _ => Some(self.top_ten.clone()?),
        };
        Some(ReviewRow { owner, game: self.game, won_at: self.at, top_ten })
    }
}

/// A win that waits for the operator.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ReviewRow {
    pub owner: UserId,
    pub game: GameKey,
    pub won_at: Timestamp,
    /// The table whose top ten it entered, or `None` if it is here as a suspect.
    pub top_ten: Option<Table>,
}

impl ReviewRow {
    /// Suspects come first, and then the top tens that last longest. Within each, the oldest.
    pub fn order(&self) -> Order {
        let urgency: u128 = match self.top_ten.as_ref().map(|table| table.period) {
            None => 0,
            Some(Period::All) => 1,
            Some(Period::Week(_)) => 2,
            Some(Period::Day(_)) => 3,
        };
        Order(urgency << 120 | Order::in_time(self.won_at, self.game.0.as_u64_pair().1).0)
    }

    pub fn expires_at(&self) -> Option<Timestamp> {
        self.top_ten.as_ref()?.reviewed_until()
    }

    pub(crate) fn is_kept(&self, now: Timestamp) -> bool {
        self.expires_at().is_none_or(|expiry| now < expiry)
    }
}
