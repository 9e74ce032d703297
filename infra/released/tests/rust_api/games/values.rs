//! The small types that every game shares.

use std::fmt::Debug;

use puzzlebox_games::{Effort, Limits, MAX_MOVES, Outcome, Points, Preset, Seat};

implements!(Effort, Limits, Outcome, Points, Preset<u8> => Copy + Debug + Eq);
fields!(Limits { players: usize, moves_per_player: usize, time_ms: Option<u64> });
fields!(Preset<u8> { name: &'static str, settings: u8, points: Points });
signatures! {
    MAX_MOVES: Seat;
    Limits::SOLO: Limits;
    Outcome::Won: fn(usize) -> Outcome;
    Points::after: fn(Points, u64) -> u64;
}

#[test]
fn a_solo_game_has_one_player_and_no_deadline() {
    assert_eq!(MAX_MOVES, 50_000);
    assert_eq!(Limits::SOLO, Limits { players: 1, moves_per_player: 50_000, time_ms: None });
}

#[test]
fn points_fall_by_their_formulas() {
    let fading = Points::Fading { top: 1000, halved_at_secs: 400 };
    for points in [fading, Points::Countdown { from: 657, divisor: 5 }] {
        let expected: u64 = match points {
            Points::Fading { top, halved_at_secs } => top * halved_at_secs / (halved_at_secs + 59),
            Points::Countdown { from, divisor } => (from - 59) / divisor,
        };
        assert_eq!(points.after(59_999), expected);
    }
    assert_eq!(fading.after(86_400_000), 100);
}
