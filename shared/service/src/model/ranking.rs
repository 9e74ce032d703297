//! Rankings and their rows.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use puzzlebox_games::Kind;

use super::keys::{GameKey, UserId, digest_of};
use super::name::Name;
use super::period::{BadPeriod, Period};

/// How long a day's or a week's ranking outlives its period.
const KEPT_DAYS: i32 = 90;
/// How long after its period a day's or a week's top ten is still worth a review.
const REVIEWED_DAYS: i32 = 7;

/// Before a fair ranking's name, wherever a table is written out.
const FAIR: &str = "fair:";

/// What is compared: points, or the best time at one preset or daily. It is open to programs,
/// unless it is the [`fair`](Self::fair) one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranking {
    name: String,
    is_fair: bool,
}

impl Ranking {
    const POINTS: &str = "points";
    const DAILY: &str = "daily-";

    #[doc(hidden)]
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_fair: false }
    }

    /// The sum of each player's points, over every game.
    pub fn points() -> Self {
        Self::named(Self::POINTS)
    }

    pub(crate) fn best_time(kind: Kind, preset: &str) -> Self {
        Self::named(format!("{}-{preset}", kind.name()))
    }

    pub(crate) fn daily(kind: Kind) -> Self {
        Self::named(format!("{}{}", Self::DAILY, kind.name()))
    }

    /// The open ones: points, then each game's presets and its daily.
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::points()];
        for &kind in Kind::ALL {
            all.extend(kind.presets().iter().map(|preset| Self::best_time(kind, preset.name)));
            all.push(Self::daily(kind));
        }
        all
    }

    /// Its name in the API, such as `minesweeper-expert`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same ranking, of only the wins that a person could have made.
    #[must_use]
    pub fn fair(self) -> Self {
        Self { is_fair: true, ..self }
    }

    /// Whether it is a [`fair`](Self::fair) one.
    pub fn is_fair(&self) -> bool {
        self.is_fair
    }

    pub(crate) fn is_daily(&self) -> bool {
        self.name.starts_with(Self::DAILY)
    }

    /// Points add up and the highest leads; of times, the lowest stands.
    pub(crate) fn is_points(&self) -> bool {
        self.name == Self::POINTS
    }
}

/// One ranking over one period.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    /// What is compared.
    pub ranking: Ranking,
    /// When it had to be won.
    pub period: Period,
}

impl Table {
    /// When its rows are dropped. An all-time table is kept for ever.
    pub fn expires_at(&self) -> Option<Timestamp> {
        self.period.days_after_end(KEPT_DAYS)
    }

    pub(crate) fn reviewed_until(&self) -> Option<Timestamp> {
        self.period.days_after_end(REVIEWED_DAYS)
    }

    pub(crate) fn is_kept(&self, now: Timestamp) -> bool {
        self.expires_at().is_none_or(|expiry| now < expiry)
    }

    /// Turns a value into its place in an ascending order, and back.
    fn ascending(&self, value: u64) -> u64 {
        let value = value.min(Order::MAX_VALUE);
        if self.ranking.is_points() { Order::MAX_VALUE - value } else { value }
    }

    pub(crate) fn order_of(&self, standing: Standing, owner: UserId) -> Order {
        let digest = digest_of(&[b"tie", owner.0.as_bytes()]);
        let tie =
            u128::from_be_bytes(std::array::from_fn(|at| digest[at])) >> (128 - Order::TIE_BITS);
        let micros = standing.since.as_microsecond().clamp(0, (1 << Order::TIME_BITS) - 1) as u128;
        let value = u128::from(self.ascending(standing.value));
        Order((value << Order::TIME_BITS | micros) << Order::TIE_BITS | tie)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fair = if self.ranking.is_fair { FAIR } else { "" };
        write!(f, "{fair}{}#{}", self.ranking.name, self.period)
    }
}

impl FromStr for Table {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let (ranking, period) = text.split_once('#').ok_or(BadPeriod)?;
        let fair = ranking.strip_prefix(FAIR).map(|name| Ranking::named(name).fair());
        Ok(Self {
            ranking: fair.unwrap_or_else(|| Ranking::named(ranking)),
            period: period.parse()?,
        })
    }
}

/// A row's place, lowest first: its value, the microsecond that it was reached, and a digest of
/// its owner, so that no two rows tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order(pub u128);

impl Order {
    /// No row comes before this.
    pub const FIRST: Self = Self(0);
    /// No row comes after this.
    pub const LAST: Self = Self(u128::MAX);
    const TIME_BITS: u32 = 52;
    const TIE_BITS: u32 = 40;
    const MAX_VALUE: u64 = (1 << (128 - Self::TIME_BITS - Self::TIE_BITS)) - 1;

    /// A place in a list that goes by time, and not by value. The top 8 bits are left clear.
    pub(crate) fn in_time(time: Timestamp, tie: u64) -> Self {
        let micros = time.as_microsecond().clamp(0, (1 << 56) - 1) as u128;
        Self(micros << 64 | u128::from(tie))
    }

    /// The time that [`in_time`](Self::in_time) was given.
    pub(crate) fn time(self) -> Timestamp {
        Timestamp::from_microsecond((self.0 >> 64) as i64).unwrap_or(Timestamp::MAX)
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub(crate) fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

/// A user's value in one table, and when they reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Standing {
    pub value: u64,
    pub since: Timestamp,
}

/// One user's row in one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// Whose it is.
    pub owner: UserId,
    /// Their name.
    pub name: Name,
    /// Where it counts.
    pub table: Table,
    /// Its place there, which holds its value and time too.
    pub order: Order,
}

impl Score {
    /// Points, or milliseconds.
    pub fn value(&self) -> u64 {
        self.table.ascending((self.order.0 >> (Order::TIME_BITS + Order::TIE_BITS)) as u64)
    }

    /// When the value was reached.
    pub fn since(&self) -> Timestamp {
        let micros = (self.order.0 >> Order::TIE_BITS) as i64 & ((1 << Order::TIME_BITS) - 1);
        Timestamp::from_microsecond(micros).unwrap_or(Timestamp::MAX)
    }
}

/// A score as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ScoreRow {
    pub score: Score,
    /// The game in which a time was set. The first release did not record it.
    pub game: Option<GameKey>,
}

/// A stretch of a table, ends included, and how many rows it held when last counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Segment {
    pub start: Order,
    pub end: Order,
    pub rows: u32,
}
