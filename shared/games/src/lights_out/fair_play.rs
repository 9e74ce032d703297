//! Whether a person could have put the lights out: their pace, and the luck of the deal.

use super::{Lights, Press, solver};
use crate::fair_play::pace::{Burst, Floor, Pace};
use crate::fair_play::words::counted;
use crate::fair_play::{FairPlay, Timed, times};

/// Every press changes the board, and each must be aimed, as in Minesweeper. There the best
/// players make 8 moves a second. The clock starts at the deal, so it includes a look.
const PACE: Pace = Pace {
    noun: ["press", "presses"],
    anyone: Floor { first_ms: 150, each_ms: 50 },
    the_best: Floor { first_ms: 400, each_ms: 100 },
    burst: Burst { moves: 8, within_ms: 100 },
};

/// A deal that needs no more than this is solved at a glance.
const LUCKY_PRESSES: usize = 2;

/// A shortest solution is not held against anyone: people learn a method that gives one.
pub(super) fn judge(puzzle: Lights, moves: &[Timed<Press>]) -> FairPlay {
    let mut found = PACE.judge(&times(moves));
    let shortest = solver::shortest(puzzle).unwrap_or_default().len();
    if shortest <= LUCKY_PRESSES {
        found.deny_best_time(&format!("This deal needed only {}", counted(shortest, PACE.noun)));
    }
    found
}
