//! Counting verdicts beside the baseline's, and holding them to their targets.

use std::process::ExitCode;

use puzzlebox_games::fair_play::Verdict;

use crate::win::Win;

#[derive(Clone, Copy)]
pub enum Target {
    /// None unfair, and at most 1% suspect.
    Cleared,
    NoneUnfair,
    AllUnfair,
    /// Suspect or unfair.
    AllCaught,
    MostCaught,
    NoBestTime,
    /// The row shows a limit of the rules.
    None,
}

#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    pub fn heading(&self, title: &str) {
        println!("\n{title:50}   wins suspect  unfair no time    flat  target");
    }

    pub fn row(&mut self, name: &str, wins: &[Win], target: Target) {
        let judged: Vec<_> = wins.iter().map(Win::judged).collect();
        let count = |verdict| judged.iter().filter(|it| it.verdict == verdict).count();
        let (all, suspect, unfair) = (wins.len(), count(Verdict::Suspect), count(Verdict::Unfair));
        let no_time = judged.iter().filter(|it| it.no_best_time).count();
        let flat = wins.iter().filter(|win| is_flat(&win.times())).count();
        print!("  {name:48}{all:7}{suspect:8}{unfair:8}{no_time:8}{flat:8}");
        let (wanted, is_met) = match target {
            Target::Cleared => ("none unfair, 1% suspect", unfair == 0 && 100 * suspect <= all),
            Target::NoneUnfair => ("none unfair", unfair == 0),
            Target::AllUnfair => ("all unfair", unfair == all),
            Target::AllCaught => ("all at least suspect", suspect + unfair == all),
            Target::MostCaught => ("most at least suspect", 2 * (suspect + unfair) > all),
            Target::NoBestTime => ("no best time", no_time == all),
            Target::None => return println!(),
        };
        self.end_line(wanted, is_met);
    }

    pub fn end_line(&mut self, wanted: &str, is_met: bool) {
        println!("  {wanted}: {}", if is_met { "met" } else { "MISSED" });
        self.missed += usize::from(!is_met);
    }

    pub fn finish(self) -> ExitCode {
        println!("\nTargets missed: {}", self.missed);
        ExitCode::from(u8::from(self.missed > 0))
    }
}

/// The baseline, after lichess: the gaps, each with 100 ms added, vary by under a quarter of
/// their mean.
fn is_flat(times: &[u64]) -> bool {
    let gaps: Vec<f64> = times.windows(2).map(|pair| (pair[1] - pair[0] + 100) as f64).collect();
    let mean_of = |power| gaps.iter().map(|gap| gap.powi(power)).sum::<f64>() / gaps.len() as f64;
    gaps.len() > 1 && mean_of(2) - mean_of(1).powi(2) < (0.25 * mean_of(1)).powi(2)
}
