use puzzlebox_games::fair_play::{Exposure, FairPlay, Verdict, judge};
use puzzlebox_games::mastermind::{Code, Layout};
use puzzlebox_games::{AnyLayout, AnyMove, Kind, Logged};

use super::{Win, assert_found, even};

/// The last guess is the secret.
fn guessing(colors: usize, guesses: &[&str]) -> Win {
    let layout = Layout::parse(guesses[guesses.len() - 1], Some(colors)).unwrap();
    let moves = guesses.iter().map(|guess| AnyMove::Mastermind(Code::from_guess(guess)));
    Win { layout: AnyLayout::Mastermind(layout), moves: moves.collect() }
}

fn as_daily(win: &Win) -> FairPlay {
    judge(&win.layout, &win.logged(even(10_000)), Exposure::Shared).unwrap()
}

#[test]
fn one_or_two_guesses_are_luck_at_any_size_and_pace() {
    for guesses in [&["RBGY"][..], &["RBGG", "RBGY"], &["RBGYOPCM"], &["RRRRRRRR", "RBGYOPCM"]] {
        for gap_ms in [0, 10_000] {
            let found = guessing(8, guesses).at(even(gap_ms));
            assert_found(&found, Verdict::Fair, "was luck");
            assert!(found.no_best_time && found.reasons.len() == 1);
        }
    }
}

#[test]
fn a_daily_is_judged_by_its_odds() {
    assert_found(&as_daily(&guessing(8, &["RBGYOPCM"])), Verdict::Unfair, "1 in 16 million");
    assert_found(&as_daily(&guessing(8, &["RBGYOPMC", "RBGYOPCM"])), Verdict::Unfair, "2 guesses");
    let small = as_daily(&guessing(6, &["RBGY"]));
    assert_found(&small, Verdict::Suspect, "1 in 1,296");
    assert!(small.no_best_time);
    for seed in 0..10 {
        let honest = Win::of_preset(Kind::Mastermind, "standard", seed);
        assert_eq!(as_daily(&honest).verdict, Verdict::Fair);
    }
}

#[test]
fn guesses_that_tell_little_do_not_hide_a_known_secret() {
    let win = guessing(8, &["RRRRRRRR", "BBBBBBBB", "RRRRRRRR", "GGGGGGGG", "RBGYOPCM"]);
    // 8 x 7 x 6 places for three colours and 5^5 for the rest, over four different guesses.
    assert_found(&as_daily(&win), Verdict::Unfair, "1 in 262,500");
    let fresh = win.at(even(10_000));
    assert_eq!((fresh.verdict, fresh.no_best_time), (Verdict::Fair, true));
}

#[test]
fn each_guess_takes_time_to_enter() {
    let win = guessing(6, &["RRBB", "GGYY", "RBYG", "RBGY"]);
    assert_found(&win.at(even(299)), Verdict::Unfair, "4 guesses took 0.897 s");
    assert_found(&win.at(even(300)), Verdict::Suspect, "1.8 s or more");
    assert_eq!(win.at(even(600)), FairPlay::default());
}

#[test]
fn a_rivals_guesses_are_not_the_winners() {
    let win = guessing(6, &["RRBB", "GGYY", "RBYG", "RBGY"]);
    let mut moves = vec![Logged { seat: 1, at_ms: 0, mv: win.moves[0] }; 500];
    moves.extend(win.logged(even(5000)));
    assert_eq!(judge(&win.layout, &moves, Exposure::Fresh), Some(FairPlay::default()));
    moves.last_mut().unwrap().seat = 2;
    assert!(judge(&win.layout, &moves, Exposure::Fresh).unwrap().no_best_time);
}
