//! A won game, and the players that make one.

use std::ops::RangeInclusive;

use puzzlebox_games::fair_play::{Exposure, FairPlay, judge};
use puzzlebox_games::minesweeper::{self, Action, Cell, Square};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, AnyView, Effort, Kind, Logged, Outcome};
use rand::RngExt;
use rand::rngs::StdRng;

#[derive(Clone)]
pub struct Win {
    pub layout: AnyLayout,
    pub moves: Vec<Logged>,
    pub exposure: Exposure,
}

impl Win {
    pub fn judged(&self) -> FairPlay {
        judge(&self.layout, &self.moves, self.exposure).expect("the moves win")
    }

    pub fn times(&self) -> Vec<u64> {
        self.moves.iter().map(|logged| logged.at_ms).collect()
    }

    pub fn elapsed_ms(&self) -> u64 {
        self.moves.last().map_or(0, |last| last.at_ms)
    }

    /// The same moves at other times.
    pub fn at(&self, times: impl IntoIterator<Item = u64>) -> Self {
        let moves = self.moves.iter().zip(times).map(|(&logged, at_ms)| Logged { at_ms, ..logged });
        Self { moves: moves.collect(), ..self.clone() }
    }

    /// The first move is at 0, and each of the others comes a `gap` later.
    pub fn paced(&self, mut gap: impl FnMut() -> u64) -> Self {
        self.at(std::iter::successors(Some(0), |at_ms| Some(at_ms + gap())))
    }

    /// Evenly from `first_ms`, so that the game takes a time in that range.
    pub fn spread(&self, first_ms: u64, elapsed: RangeInclusive<u64>, rng: &mut StdRng) -> Self {
        let (elapsed_ms, count) = (rng.random_range(elapsed), self.moves.len() as u64);
        let span_ms = elapsed_ms - first_ms.min(elapsed_ms);
        self.at((1..=count).map(|nth| elapsed_ms - span_ms * (count - nth) / (count - 1).max(1)))
    }

    pub fn board(&self) -> Option<&minesweeper::Layout> {
        if let AnyLayout::Minesweeper(layout) = &self.layout { Some(layout) } else { None }
    }
}

pub fn deal(kind: Kind, preset: &str, rng: &mut StdRng) -> AnyGame {
    AnyGame::deal(kind.preset(preset).expect("a preset").settings, rng)
}

/// Makes the moves that `next` gives until it has none. `None` unless they win.
pub fn play(
    mut game: AnyGame,
    rng: &mut StdRng,
    mut next: impl FnMut(&AnyGame, &mut StdRng) -> Option<Vec<AnyMove>>,
) -> Option<Win> {
    let mut moves = Vec::new();
    while game.outcome().is_none() {
        for mv in next(&game, rng)? {
            if game.outcome().is_none() {
                game.play(0, mv, rng).expect("a legal move");
                moves.push(Logged { seat: 0, at_ms: 0, mv });
            }
        }
    }
    let layout = game.layout().filter(|_| game.outcome() == Some(Outcome::Won(0)))?;
    Some(Win { layout, moves, exposure: Exposure::Fresh })
}

/// Plays as the hints say, seeing only what a player sees.
pub fn by_solver(game: AnyGame, rng: &mut StdRng) -> Option<Win> {
    play(game, rng, |game, _| Some(game.view(0, false).advice(Effort::Request)?.moves))
}

/// Knows the mines, and opens the safe cell that `pick` takes from those hidden, in reading order.
pub fn by_knowing_mines(
    game: AnyGame,
    rng: &mut StdRng,
    pick: fn(&[Cell], &mut StdRng) -> Cell,
) -> Option<Win> {
    play(game, rng, |game, rng| {
        let AnyView::Minesweeper(view) = game.view(0, false) else { return None };
        let Some(AnyLayout::Minesweeper(layout)) = game.layout() else {
            return Some(game.view(0, false).advice(Effort::Request)?.moves);
        };
        let is_left = |&cell: &Cell| view.at(cell) == Square::Hidden && !layout.is_mine(cell);
        let left: Vec<Cell> = view.size.cells().filter(is_left).collect();
        Some(vec![AnyMove::Minesweeper(Action::Reveal.at(pick(&left, rng)))])
    })
}

/// The first `count` wins of `attempt`, from the same seed each time.
pub fn wins(count: usize, mut attempt: impl FnMut(&mut StdRng) -> Option<Win>) -> Vec<Win> {
    let mut rng = seeded();
    std::iter::repeat_with(|| attempt(&mut rng)).flatten().take(count).collect()
}

pub fn seeded() -> StdRng {
    rand::SeedableRng::seed_from_u64(1)
}
