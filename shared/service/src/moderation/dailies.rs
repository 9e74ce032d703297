//! Setting a daily's puzzle.

use jiff::ToSpan;
use jiff::civil::Date;
use puzzlebox_games::{AnyGame, AnyLayout};

use super::Operator;
use crate::failure::Failure;
use crate::model::{GameId, GameRecord, LogEntry, Reason};
use crate::play::dailies::FIRST_DAILY;
use crate::store::{Lookup, Write};

const MOST_DAYS_AHEAD: i32 = 366;

/// Makes `layout` the puzzle of its game's daily on `date`, in place of any that was set before.
///
/// # Errors
///
/// [`Failure::DailyStarted`] and [`Failure::OutOfRange`].
pub async fn set_daily(
    Operator { service }: &Operator,
    date: Date,
    layout: &AnyLayout,
    reason: Option<&Reason>,
) -> Result<(), Failure> {
    let last = service.today().saturating_add(MOST_DAYS_AHEAD.days());
    if !(FIRST_DAILY..=last).contains(&date) {
        return Err(Failure::OutOfRange(format!("date must be from {FIRST_DAILY} to {last}")));
    }
    let puzzle = AnyGame::from_layout(layout);
    if puzzle.outcome().is_some() {
        return Err(Failure::OutOfRange("layout is solved before any move is made".into()));
    }
    let ids = [GameId::daily(layout.kind(), date)];

    retrying!(async {
        let found = service.store.read(Lookup::games(&ids)).await?;
        let replaces = match found.game(&ids[0])? {
            Some(old) if old.open()?.play.game().layout().as_ref() == Some(layout) => return Ok(()),
            Some(old) if !old.is_draft => return Err(Failure::DailyStarted),
            old => old.map(|old| old.version),
        };
        let version = replaces.map_or(0, |version| version + 1);
        let new = GameRecord::new(ids[0].clone(), puzzle.clone(), service.now());
        let game = GameRecord { version, is_draft: true, ..new }.pack();
        let logged = LogEntry::new("set_daily", reason, service.now());
        let logged =
            LogEntry { detail: Some(format!("{} {date}", layout.kind().name())), ..logged };
        let writes = [Write::PutGame { game, replaces }, Write::PutLogEntry(logged)];
        Ok(service.store.commit(&writes).await?)
    })
}
