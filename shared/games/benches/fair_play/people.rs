//! People's wins: as recorded, at the best players' pace, and through a poor network.

use crate::network::{LATENCIES, OUTAGES};
use crate::report::{Report, Target};
use crate::win::{Win, seeded};

/// By the board's cells: the most 3BV a second, and moves a second, in 24,506 recorded wins.
const RECORDS: [(usize, f64, f64); 3] = [(81, 10.0, 8.1), (256, 7.1, 6.5), (usize::MAX, 5.5, 5.2)];

pub fn run(recorded: &[Win], report: &mut Report) {
    let sped_up = |seconds: fn(&Win) -> f64| -> Vec<Win> {
        recorded.iter().map(|win| taking(win, seconds(win))).collect()
    };
    let paces = [
        ("People, as recorded", recorded.to_vec()),
        ("People, each at the record 3BV a second", sped_up(|win| bbbv(win) / record(win).1)),
        (
            "People, each at the record moves a second",
            sped_up(|win| win.moves.len() as f64 / record(win).2),
        ),
    ];
    for (pace, wins) in paces {
        report.heading(pace);
        report.row("no delay", &wins, Target::Cleared);
        for (networks, target) in [(LATENCIES, Target::Cleared), (OUTAGES, Target::NoneUnfair)] {
            for (name, network) in networks {
                let rng = &mut seeded();
                let delayed = wins.iter().map(|win| win.at(network(&win.times(), rng)));
                report.row(name, &delayed.collect::<Vec<_>>(), target);
            }
        }
    }
}

fn bbbv(win: &Win) -> f64 {
    win.board().map_or(0, |board| board.bbbv()) as f64
}

fn record(win: &Win) -> (usize, f64, f64) {
    let area = win.board().map_or(0, |board| board.size().area());
    RECORDS[RECORDS.partition_point(|record| record.0 < area)]
}

fn taking(win: &Win, seconds: f64) -> Win {
    let factor = 1000.0 * seconds / win.elapsed_ms().max(1) as f64;
    win.at(win.times().into_iter().map(|at_ms| (at_ms as f64 * factor).round() as u64))
}
