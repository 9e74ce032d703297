//! Games played at random, for property tests.

use puzzlebox_games::fifteen::Direction;
use puzzlebox_games::mastermind::{self, Code};
use puzzlebox_games::minesweeper::{self, Action, Layout, Minesweeper, Move, Square};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, AnySettings, Effort, Game, Kind, Playthrough};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// Both ends of each class of pause that the packed format has.
const PAUSES_MS: [u64; 10] =
    [0, 1, 1024, 1025, 5120, 5121, 136_192, 136_193, (1 << 40) - 1, 1 << 40];

/// Mostly small, so that games end; sometimes wider than a 64-bit word.
pub fn minesweeper_settings(rng: &mut impl Rng) -> minesweeper::Settings {
    let (rows, cols) = match rng.random_range(0..8) {
        0 => (rng.random_range(2..=5), rng.random_range(60..=100)),
        1 => (rng.random_range(8..=20), rng.random_range(2..=20)),
        _ => (rng.random_range(2..=6), rng.random_range(2..=6)),
    };
    let most = ((rows * cols - 1) / [1, 4, 4, 12].choose(rng).unwrap()).max(1);
    minesweeper::Settings::new(rows, cols, rng.random_range(1..=most)).unwrap()
}

/// Mines placed at the first reveal, or beforehand with or without a start.
pub fn minesweeper_game(rng: &mut impl Rng) -> Minesweeper {
    let settings = minesweeper_settings(rng);
    let start = settings.size().cell_at(rng.random_range(0..settings.size().area()));
    match rng.random_range(0..5) {
        0 => Minesweeper::from_layout(&Layout::scatter(settings, rng)),
        1 => Minesweeper::from_layout(&Layout::generate(settings, start, rng).unwrap()),
        2 => Minesweeper::deal(settings.without_guesses().unwrap_or(settings), rng),
        _ => Minesweeper::deal(settings, rng),
    }
}

/// Any move at all now and then, but mostly one that peeks, so that games last.
pub fn minesweeper_move(game: &Minesweeper, rng: &mut impl Rng) -> Move {
    let view = game.view(0, false);
    let cell = view.size.cell_at(rng.random_range(0..view.size.area()));
    let action = match (game.layout().filter(|_| rng.random_bool(0.85)), view.at(cell)) {
        (None, _) => *Action::ALL.choose(rng).unwrap(),
        (Some(_), Square::Open(_)) => Action::Chord,
        (Some(layout), _) if layout.is_mine(cell) => Action::Flag,
        (Some(_), Square::Flag) => Action::Unflag,
        (Some(_), _) => Action::Reveal,
    };
    action.at(cell)
}

pub fn code(settings: mastermind::Settings, rng: &mut impl Rng) -> Code {
    mastermind::Layout::generate(settings, rng).secret()
}

fn game(kind: Kind, rng: &mut impl Rng) -> AnyGame {
    let settings = match kind {
        _ if rng.random_bool(0.05) => return AnyGame::deal_daily(kind, rng),
        Kind::Minesweeper => return AnyGame::Minesweeper(minesweeper_game(rng)),
        Kind::Mastermind => {
            let [pegs, colors] = [(); 2].map(|()| rng.random_range(2..=8));
            AnySettings::Mastermind(mastermind::Settings::new(pegs, colors).unwrap())
        }
        _ => kind.presets().choose(rng).unwrap().settings,
    };
    AnyGame::deal(settings, rng)
}

/// A move for this game, though a slide may be off the edge.
pub fn any_move(game: &AnyGame, rng: &mut impl Rng) -> AnyMove {
    match (game, game.layout()) {
        (AnyGame::Minesweeper(game), _) => AnyMove::Minesweeper(minesweeper_move(game, rng)),
        (_, Some(AnyLayout::Mastermind(layout))) if rng.random_bool(0.02) => {
            AnyMove::Mastermind(layout.secret())
        }
        (_, Some(AnyLayout::Mastermind(layout))) => {
            AnyMove::Mastermind(code(layout.settings(), rng))
        }
        (AnyGame::Fifteen(_), _) => AnyMove::Fifteen(*Direction::ALL.choose(rng).unwrap()),
        _ => advised_move(game, rng),
    }
}

/// For a game that these tests know nothing about: a good move, or one from another puzzle.
fn advised_move(game: &AnyGame, rng: &mut impl Rng) -> AnyMove {
    let advice = |game: &AnyGame| game.view(0, false).advice(Effort::Request);
    let own = advice(game).filter(|_| rng.random_bool(0.7));
    let advice = own.or_else(|| advice(&AnyGame::deal_daily(game.kind(), rng))).unwrap();
    *advice.moves.choose(rng).unwrap()
}

/// Up to `batches` batches from any seat, after pauses of every length.
pub fn playthrough(kind: Kind, batches: usize, rng: &mut impl Rng) -> Playthrough {
    let mut played = Playthrough::new(game(kind, rng));
    for _ in 0..batches {
        let count = rng.random_range(1..=3);
        let moves: Vec<_> = (0..count).map(|_| any_move(played.game(), rng)).collect();
        let seat = rng.random_range(0..kind.limits().players);
        let pause_ms = match rng.random() {
            true => *PAUSES_MS.choose(rng).unwrap(),
            false => rng.random::<u64>() >> rng.random_range(22..64),
        };
        // Slides off the edge and moves after the end are refused, and the game goes on.
        let _ = played.play(seat, &moves, played.latest_ms() + pause_ms, rng);
    }
    played
}
