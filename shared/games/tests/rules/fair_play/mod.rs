//! What judging must do in every game, and then each game's own rule.

mod fifteen;
#[cfg(feature = "lights-out")]
mod lights_out;
mod mastermind;
mod minesweeper;

use proptest::prelude::*;
use puzzlebox_games::fair_play::{Exposure, FairPlay, Verdict, judge};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, AnySettings, Effort, Kind, Logged, Outcome};
use rand::RngExt;

use crate::random_games::any_move;
use crate::{rng, seeded};

#[derive(Clone, Debug)]
struct Win {
    layout: AnyLayout,
    moves: Vec<AnyMove>,
}

impl Win {
    /// The first win that the hints make, from that seed on.
    fn by_hints(settings: AnySettings, seed: u64) -> Self {
        let rng = &mut rng(seed);
        loop {
            let (mut game, mut moves) = (AnyGame::deal(settings, rng), Vec::new());
            while let Some(advice) = game.view(0, false).advice(Effort::Request) {
                moves.extend(advice.moves.into_iter().filter(|&mv| game.play(0, mv, rng).is_ok()));
            }
            if game.outcome() == Some(Outcome::Won(0)) {
                return Self { layout: game.layout().unwrap(), moves };
            }
        }
    }

    fn of_preset(kind: Kind, preset: &str, seed: u64) -> Self {
        Self::by_hints(kind.preset(preset).unwrap().settings, seed)
    }

    fn logged(&self, times: impl IntoIterator<Item = u64>) -> Vec<Logged> {
        self.moves.iter().zip(times).map(|(&mv, at_ms)| Logged { seat: 0, at_ms, mv }).collect()
    }

    fn at(&self, times: impl IntoIterator<Item = u64>) -> FairPlay {
        judge(&self.layout, &self.logged(times), Exposure::Fresh).unwrap()
    }

    /// With a person's uneven gaps, from 0 to `elapsed_ms`.
    fn taking(&self, elapsed_ms: u64) -> FairPlay {
        let times: Vec<u64> = uneven(1000).take(self.moves.len()).collect();
        self.at(times.iter().map(|at_ms| at_ms * elapsed_ms / times[times.len() - 1]))
    }
}

fn even(gap_ms: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |nth| nth * gap_ms)
}

/// From 0, with gaps of one to seven `unit_ms`.
fn uneven(unit_ms: u64) -> impl Iterator<Item = u64> {
    let mut rng = rng(0);
    std::iter::successors(Some(0), move |at_ms| Some(at_ms + unit_ms * rng.random_range(1..=7)))
}

#[track_caller]
fn assert_found(found: &FairPlay, verdict: Verdict, words: &str) {
    assert!(found.verdict == verdict && found.reasons[0].contains(words), "{found:?}");
}

fn any_win() -> impl Strategy<Value = Win> {
    let presets = Kind::ALL.iter().flat_map(|kind| kind.presets()).map(|it| it.settings);
    (prop::sample::select(Vec::from_iter(presets)), any::<u64>())
        .prop_map(|(settings, seed)| Win::by_hints(settings, seed))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_instant_win_never_sets_a_fair_best_time(win in any_win(), elapsed_ms in 0..200u64) {
        let found = win.at(std::iter::repeat(elapsed_ms));
        prop_assert!(found.verdict == Verdict::Unfair || found.no_best_time, "{found:?}");
    }

    #[test]
    fn an_outage_never_makes_a_win_unfair(win in any_win(), from in 0.0..1.0, ms in 0..900_000u64) {
        let times: Vec<u64> = uneven(500).take(win.moves.len()).collect();
        let from_ms = (from * times[times.len() - 1] as f64) as u64;
        let held = from_ms..from_ms + ms;
        let found = win.at(times.iter().map(|at| if held.contains(at) { held.end } else { *at }));
        prop_assert!(found.verdict < Verdict::Unfair, "{found:?}");
    }

    #[test]
    fn any_times_get_a_verdict_with_short_reasons(
        win in any_win(),
        times in prop::collection::vec(prop_oneof![0..5000u64, any::<u64>(), Just(u64::MAX)], 1..9),
    ) {
        let found = win.at(times.into_iter().cycle());
        prop_assert_eq!(found.reasons.is_empty(), found.verdict == Verdict::Fair && !found.no_best_time);
        prop_assert!(found.reasons.concat().len() < 500, "{found:?}");
    }

    #[test]
    fn only_a_win_is_judged(win in any_win(), seed: u64) {
        let mut logged = win.logged(even(1000));
        let judged = |moves: &[Logged]| judge(&win.layout, moves, Exposure::Fresh);
        prop_assert_eq!(judged(&logged[..logged.len() - 1]), None);

        let found = judged(&logged);
        let mv = any_move(&AnyGame::from_layout(&win.layout), &mut rng(seed));
        logged.push(Logged { seat: 0, at_ms: u64::MAX, mv });
        prop_assert_eq!(judged(&logged), found, "a move after the win is ignored");
        logged[0].seat = win.layout.kind().limits().players;
        prop_assert_eq!(judged(&logged), None);
    }
}

#[test]
fn a_move_of_another_game_makes_no_win() {
    let mut win = Win::of_preset(Kind::Fifteen, "easy", 0);
    win.moves.insert(0, Win::of_preset(Kind::Mastermind, "easy", 0).moves[0]);
    assert_eq!(judge(&win.layout, &win.logged(even(1000)), Exposure::Fresh), None);
}
