//! Keys, names and periods.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use jiff::civil::{Date, ISOWeekDate, date};
use puzzlebox_service::model::{BadName, BadPeriod, GameId, GameKey, Name, Period, UserKey};

const UUID: &str = "5b0e7c52-9a41-4f0b-8c3d-6e2f1a7d9b40";

implements!(UserKey, GameId, Name => Clone + Debug + Eq);
implements!(GameKey => Copy + Debug + Eq + Into<GameId>);
implements!(BadName, BadPeriod => Copy + Eq + Error);
implements!(Period => Copy + Debug + Display + Ord + FromStr<Err = BadPeriod>);
signatures! {
    UserKey::parse: fn(&str) -> Option<UserKey>;
    UserKey::expose: fn(&UserKey) -> String;
    GameKey::parse: fn(&str) -> Option<GameKey>;
    GameId: fn(String) -> GameId;
    Name::parse: fn(&str) -> Result<Name, BadName>;
    Name::from_stored: fn(String) -> Name;
    Name::as_str: fn(&Name) -> &str;
    BadName::Length: fn(usize) -> BadName;
    BadName::Character: fn(char) -> BadName;
    Period::Week: fn(ISOWeekDate) -> Period;
    Period::Day: fn(Date) -> Period;
}

#[test]
fn keys_are_uuids_and_a_user_key_is_never_shown_by_accident() {
    let key = UserKey::parse(UUID).unwrap();
    assert_eq!((key.expose().as_str(), format!("{key:?}").as_str()), (UUID, "UserKey(..)"));
    assert_eq!(key.digest(), UserKey::parse(&UUID.to_uppercase()).unwrap().digest());
    assert_eq!(GameId::from(GameKey::parse(UUID).unwrap()), GameId(UUID.to_owned()));
    assert_eq!((UserKey::parse("key"), GameKey::parse("key")), (None, None));
}

#[test]
fn names_are_trimmed_and_compared_without_case() {
    let name = Name::parse(" Zoe\u{308} ").unwrap();
    assert_eq!((name.as_str(), &name), ("Zoë", &Name::from_stored("Zoë".to_owned())));
    assert_eq!(name.folded(), Name::parse("ZOË").unwrap().folded());
    assert_eq!(String::from(name), "Zoë");
}

#[test]
fn a_bad_name_says_why() {
    let refusals = ["", "a/b"].map(|text| Name::parse(text).unwrap_err());
    assert_eq!(refusals, [BadName::Length(0), BadName::Character('/')]);
    for refusal in refusals {
        let words = match refusal {
            BadName::Length(_) => "must be 1 to 40 characters, not 0",
            BadName::Character(_) => {
                "may not hold /, control, invisible, garbled or unassigned characters, \
                 and it holds U+002F"
            }
        };
        assert_eq!(refusal.to_string(), words);
    }
}

#[test]
fn periods_are_written_as_they_are_read() {
    for (text, last_day) in [
        ("all", None),
        ("2026-W52", Some(date(2026, 12, 27))),
        ("2026-12-25", Some(date(2026, 12, 25))),
    ] {
        let period: Period = text.parse().unwrap();
        let found = match period {
            Period::All => None,
            Period::Week(sunday) => Some(sunday.date()),
            Period::Day(day) => Some(day),
        };
        assert_eq!((period.to_string().as_str(), found), (text, last_day));
    }
    assert_eq!("soon".parse::<Period>(), Err(BadPeriod));
    assert_eq!(
        BadPeriod.to_string(),
        "period must be all, an ISO week such as 2026-W52, or a date such as 2026-12-25"
    );
}
