//! Whether a person could have ordered the tiles: their pace, and how direct their way was.

use std::collections::HashSet;

use super::{Direction, Tiles, beam};
use crate::fair_play::pace::{Floor, Pace};
use crate::fair_play::words::counted;
use crate::fair_play::{FairPlay, Timed, Verdict, times};

/// The best players slide 42 tiles a second, timed after a look at the board. Our clock starts at
/// the deal, so it includes the look.
const PACE: Pace = Pace {
    noun: ["slide", "slides"],
    anyone: Floor { first_ms: 150, each_ms: 12 },
    the_best: Floor { first_ms: 400, each_ms: 20 },
    ..Pace::ANY_GAME
};

/// One 3x3 deal in 430 is this near the goal, and hardly any 4x4 one.
const LUCKY_SLIDES: usize = 9;
/// People do find the shortest way when it is short, and no 3x3 position needs more than this.
const SEEN_THROUGH_SLIDES: usize = 31;
/// No position needs more than 80 slides, so a longer way is not worth a search.
const LONGEST_SHORTEST: usize = 80;
/// How much longer than the search's a way may be, and still look like a solver's.
const NEAR_SLIDES: usize = 2;

pub(super) fn judge(shuffle: Tiles, moves: &[Timed<Direction>]) -> FairPlay {
    let mut found = PACE.judge(&times(moves));
    if found.verdict == Verdict::Unfair {
        return found;
    }
    let slides = slides_without_loops(shuffle, moves);
    if slides <= LUCKY_SLIDES {
        found.deny_best_time(&format!("This deal needed only {}", counted(slides, PACE.noun)));
    } else if (SEEN_THROUGH_SLIDES + 1..=LONGEST_SHORTEST).contains(&slides)
        && let Some(searched) = beam::short_way(shuffle)
        && searched > SEEN_THROUGH_SLIDES
        && slides <= searched + NEAR_SLIDES
    {
        let reason = format!(
            "The solution comes to {slides} slides, and a computer's search took {searched}. \
             People rarely come so near the shortest."
        );
        found.find(Verdict::Suspect, reason);
    }
    found
}

/// Slides that come back to an earlier position changed nothing, so they cannot pad a solution.
fn slides_without_loops(shuffle: Tiles, moves: &[Timed<Direction>]) -> usize {
    let (mut way, mut on_way) = (vec![shuffle], HashSet::from([shuffle]));
    let mut tiles = shuffle;
    for timed in moves {
        tiles = tiles.slid(timed.mv).unwrap_or(tiles);
        if on_way.insert(tiles) {
            way.push(tiles);
        }
        while let Some(undone) = way.pop_if(|last| *last != tiles) {
            on_way.remove(&undone);
        }
    }
    way.len() - 1
}
