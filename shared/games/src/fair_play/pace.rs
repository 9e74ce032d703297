//! What the times of a win's moves say, in any game.
//!
//! The network can hold moves up and deliver them together, so any span between two moves may be
//! shorter than it was at the keyboard. One span cannot be: from the start of the clock, before
//! which the player had seen nothing, to the winning move. Only that span makes a win unfair.
//! The exception is a run of blind opening moves that are held up together, and happen to win.

use super::words::{counted, seconds};
use super::{FairPlay, Verdict};

/// Added to each gap, so that a few milliseconds between quick moves do not pass for variety.
const GAP_PADDING_MS: f64 = 100.0;
/// One gap in this many, the longest, is left out: a few pauses must not hide an even pace.
const GAPS_PER_PAUSE: usize = 20;

/// The least time that some moves take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    /// From the start of the clock to the first move.
    pub first_ms: u64,
    /// For each move after that.
    pub each_ms: u64,
}

impl Floor {
    fn for_moves(self, count: usize) -> u64 {
        self.first_ms + self.each_ms * count.saturating_sub(1) as u64
    }
}

/// More moves than a hand makes in so short a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burst {
    pub moves: usize,
    pub within_ms: u64,
}

/// The limits of a game whose moves all take about as long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// The game's word for one move, and for several.
    pub noun: [&'static str; 2],
    /// A quicker win is unfair.
    pub anyone: Floor,
    /// A quicker win is suspect.
    pub the_best: Floor,
    pub burst: Burst,
}

impl Pace {
    /// Far beyond the fastest play that we know of, which is 42 sliding tiles a second.
    pub const ANY_GAME: Self = Self {
        noun: ["move", "moves"],
        anyone: Floor { first_ms: 0, each_ms: 12 },
        the_best: Floor { first_ms: 0, each_ms: 20 },
        burst: Burst { moves: 20, within_ms: 50 },
    };

    /// `times` are those of the moves that count, in order. The last is the winning one.
    pub fn judge(&self, times: &[u64]) -> FairPlay {
        let mut found = FairPlay::default();
        let floors = [self.anyone, self.the_best].map(|floor| floor.for_moves(times.len()));
        let elapsed_ms = times.last().copied().unwrap_or(0);
        check_time(&mut found, &counted(times.len(), self.noun), elapsed_ms, floors);
        check_bursts(&mut found, times, self.noun[1], &[self.burst]);
        found
    }
}

/// Holds the whole game's time against the least that anyone needs for `work`, such as
/// `52 slides`, and the least that the best players need.
pub(crate) fn check_time(
    found: &mut FairPlay,
    work: &str,
    elapsed_ms: u64,
    [anyone_ms, the_best_ms]: [u64; 2],
) {
    let (verdict, limit) = if elapsed_ms < anyone_ms {
        (Verdict::Unfair, format!("Nobody does that in under {}", seconds(anyone_ms)))
    } else if elapsed_ms < the_best_ms {
        (Verdict::Suspect, format!("The best players need {} or more", seconds(the_best_ms)))
    } else {
        return;
    };
    found.find(verdict, format!("{work} took {}. {limit}.", seconds(elapsed_ms)));
}

/// A burst is only ever suspect, because the end of an outage looks the same.
pub(crate) fn check_bursts(found: &mut FairPlay, times: &[u64], noun: &str, bursts: &[Burst]) {
    if found.verdict >= Verdict::Unfair {
        return;
    }
    for &Burst { moves, within_ms } in bursts {
        let most = most_within(times, within_ms);
        if most >= moves {
            let span = seconds(within_ms);
            let reason =
                format!("{most} {noun} arrived within {span}, from a program or after an outage.");
            return found.find(Verdict::Suspect, reason);
        }
    }
}

fn most_within(times: &[u64], span_ms: u64) -> usize {
    let from = |first: usize| times[first..].partition_point(|at| at - times[first] <= span_ms);
    (0..times.len()).map(from).max().unwrap_or(0)
}

/// How much the gaps between moves vary, as their standard deviation over their mean. It is 0 for
/// a metronome, and `None` without a gap.
pub(crate) fn variation(times: &[u64]) -> Option<f64> {
    let mut gaps: Vec<u64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    gaps.truncate(gaps.len() - gaps.len() / GAPS_PER_PAUSE);
    let padded = || gaps.iter().map(|&gap| gap as f64 + GAP_PADDING_MS);
    let mean = padded().sum::<f64>() / gaps.len() as f64;
    let variance = padded().map(|gap| (gap - mean).powi(2)).sum::<f64>() / gaps.len() as f64;
    (!gaps.is_empty()).then(|| variance.sqrt() / mean)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_densest_span_is_found_wherever_it_lies() {
        assert_eq!(most_within(&[0, 500, 510, 550, 551, u64::MAX], 50), 3);
        assert_eq!(most_within(&[], 50), 0);
    }

    #[test]
    fn variation_ignores_a_rare_pause() {
        let paused: Vec<u64> = (0..40).map(|n| n * 300 + if n > 9 { 60_000 } else { 0 }).collect();
        assert_eq!(variation(&paused), Some(0.0));
        // Padded, the gaps are 100 and 300.
        assert_eq!(variation(&[0, 0, 200]), Some(0.5));
        assert_eq!(variation(&[7]), None);
    }

    #[test]
    fn a_game_without_a_rule_of_its_own_still_has_a_limit() {
        let verdict = |gap_ms: u64| {
            Pace::ANY_GAME.judge(&(0..30).map(|n| n * gap_ms).collect::<Vec<_>>()).verdict
        };
        assert_eq!([11, 12, 20].map(verdict), [Verdict::Unfair, Verdict::Suspect, Verdict::Fair]);
    }
}
