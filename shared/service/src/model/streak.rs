//! Days in a row on which a user won a game's daily.

use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Run {
    pub first: Date,
    pub last: Date,
}

impl Run {
    fn days(self) -> u32 {
        (self.last - self.first).get_days().unsigned_abs() + 1
    }

    fn reaches(self, date: Date) -> bool {
        (date - self.last).get_days() <= 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Streak {
    /// The latest two, oldest first: yesterday's daily, won after today's, can join them.
    pub runs: Vec<Run>,
    pub longest: u32,
}

impl Streak {
    pub(crate) fn add(&mut self, date: Date) {
        self.runs.push(Run { first: date, last: date });
        self.runs.sort_by_key(|run| run.first);
        self.runs.dedup_by(|later, earlier| {
            let joined = earlier.reaches(later.first);
            if joined {
                earlier.last = earlier.last.max(later.last);
            }
            joined
        });
        self.longest = self.runs.iter().map(|run| run.days()).fold(self.longest, u32::max);
        self.runs.drain(..self.runs.len().saturating_sub(2));
    }

    /// A streak stands while today's daily could still extend it.
    pub(crate) fn current(&self, today: Date) -> u32 {
        self.runs.last().filter(|run| run.reaches(today)).map_or(0, |run| run.days())
    }
}
