//! Whether a person could have broken the code: its pace, and its luck.

use std::collections::HashSet;

use super::{Code, Guess, Layout, Settings, solver};
use crate::fair_play::pace::{Burst, Floor, Pace};
use crate::fair_play::words::{counted, one_in};
use crate::fair_play::{Exposure, FairPlay, Timed, Verdict};

const NOUN: [&str; 2] = ["guess", "guesses"];
/// The time to enter a peg, with none for reading a score or thinking.
const ANYONE_MS_A_PEG: u64 = 75;
const THE_BEST_MS_A_PEG: u64 = 150;
const BURST: Burst = Burst { moves: 5, within_ms: 500 };

/// A win in so few guesses is luck at any size, and can be typed blind, so it has no pace.
const LUCKY_GUESSES: usize = 2;
const LUCKY_ODDS: f64 = 100.0;
/// These two apply only where someone else could have learnt the secret first.
const SUSPECT_ODDS: f64 = 1e3;
const UNFAIR_ODDS: f64 = 1e5;

pub(super) fn judge(layout: &Layout, moves: &[Timed<Code>], exposure: Exposure) -> FairPlay {
    // A guess that was made before changes nothing.
    let mut seen = HashSet::new();
    let (times, codes): (Vec<u64>, Vec<Code>) =
        moves.iter().filter(|it| seen.insert(it.mv)).map(|it| (it.at_ms, it.mv)).unzip();
    let mut found = match moves.len() {
        0..=LUCKY_GUESSES => FairPlay::default(),
        _ => pace(layout.settings).judge(&times),
    };
    if found.verdict == Verdict::Unfair {
        return found;
    }

    let (odds, guesses) = (odds(layout, &codes), counted(moves.len(), NOUN));
    if exposure == Exposure::Shared && odds >= SUSPECT_ODDS {
        let verdict = if odds >= UNFAIR_ODDS { Verdict::Unfair } else { Verdict::Suspect };
        let chance = one_in(odds);
        let reason = format!(
            "The chance of this win in {guesses} was {chance}, and others had the same code."
        );
        found.find(verdict, reason);
    }
    if codes.len() <= LUCKY_GUESSES || odds >= LUCKY_ODDS {
        found.deny_best_time(&format!("This win in {guesses} was luck"));
    }
    found
}

/// The clock starts at the first guess, so that one takes no time.
fn pace(settings: Settings) -> Pace {
    let floor = |ms_a_peg| Floor { first_ms: 0, each_ms: ms_a_peg * settings.pegs() as u64 };
    Pace {
        noun: NOUN,
        anyone: floor(ANYONE_MS_A_PEG),
        the_best: floor(THE_BEST_MS_A_PEG),
        burst: BURST,
    }
}

/// The odds against a win by `codes`, which all differ. Each of two bounds errs on the player's
/// side, so the longer odds are the nearer.
fn odds(&Layout { settings, secret }: &Layout, codes: &[Code]) -> f64 {
    let Some((_, misses)) = codes.split_last() else { return 1.0 };

    // The last guess hit one of the secrets that still fitted. Any earlier one might have too.
    let scored = |&code: &Code| Guess { code, score: secret.score(code) };
    let left = solver::secrets_left(settings, &misses.iter().map(scored).collect::<Vec<_>>());
    let by_last_guess = left as f64 / codes.len() as f64;

    // Whatever the strategy, each run of scores leads to one next guess, and so to one secret.
    // A miss has any `exact` and `near` but two: all exact, and all but one with that one near.
    let pegs = settings.pegs();
    let scores = ((pegs + 1) * (pegs + 2) / 2 - 2) as f64;
    let within_reach = codes.iter().fold(0.0, |secrets, _| secrets * scores + 1.0);
    let by_length = (settings.colors() as f64).powi(pegs as i32) / within_reach;

    by_last_guess.max(by_length)
}
