//! Clocks, one from another crate among them.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use puzzlebox_service::{Clock, ManualClock, Quotas, Service, SystemClock};

use super::{NOON, name, store};

implements!(ManualClock, SystemClock => Clock);
implements!(Arc<dyn Clock> => Clone);
signatures! {
    ManualClock::at: fn(Timestamp) -> ManualClock;
    ManualClock::set: fn(&ManualClock, Timestamp);
    ManualClock::advance: fn(&ManualClock, SignedDuration);
    Service::now: fn(&Service) -> Timestamp;
}

struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> Timestamp {
        NOON
    }
}

#[tokio::test]
async fn the_service_keeps_time_by_an_outside_clock() {
    let clock: Arc<dyn Clock> = Arc::new(Stopped);
    let service = Service::new(store().await, clock, Quotas::default());
    assert_eq!(service.now(), NOON);
    assert_eq!(service.sign_up(name("Ada")).await.unwrap().created_at, NOON);
}

#[test]
fn a_manual_clock_moves_when_told_and_the_system_clock_by_itself() {
    let clock = ManualClock::at(Timestamp::UNIX_EPOCH);
    clock.set(NOON);
    clock.advance(SignedDuration::from_secs(5));
    assert_eq!(clock.now().to_string(), "2026-12-25T12:00:05Z");
    assert!(SystemClock.now().duration_since(Timestamp::now()).as_secs().abs() < 60);
}
