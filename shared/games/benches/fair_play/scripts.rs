//! Scripts that took first place before wins were judged, and slower ones that try to pass.
//!
//! Each really plays a game that our generator dealt. Its moves then get the times that such a
//! script took against a local server, or the pace that it aims at.

use puzzlebox_games::fair_play::Exposure;
use puzzlebox_games::mastermind::{Layout, Settings};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, Kind};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::report::{Report, Target};
use crate::win::{Win, by_knowing_mines, by_solver, deal, play, seeded, wins};

const GAMES: usize = 300;

pub fn run(report: &mut Report) {
    report.heading("Scripts at full speed");
    at_full_speed(report);
    report.heading("Scripts that take a person's time");
    in_disguise(report);
}

fn at_full_speed(report: &mut Report) {
    let blind = wins(GAMES, |rng| {
        let mut batch = Some((0..500).map(|_| any_code(Settings::EASY, rng)).collect());
        play(deal(Kind::Mastermind, "easy", rng), rng, |_, _| batch.take())
    });
    // The moves after the winning one are dropped, so these are the same as a person's luck.
    let (lucky, blind): (Vec<_>, Vec<_>) = blind.into_iter().partition(|it| it.moves.len() <= 2);
    report.row("Mastermind easy, 500 blind guesses, 0 ms", &blind, Target::AllUnfair);
    report.row("  those that hit in one or two guesses", &lucky, Target::NoBestTime);
    report.row("Mastermind, 65 guesses, 4 ms", &wins(GAMES, probe), Target::AllUnfair);

    for preset in Kind::Fifteen.presets() {
        let hinted = wins(GAMES, |rng| {
            let win = by_solver(deal(Kind::Fifteen, preset.name, rng), rng)?;
            Some(win.spread(u64::MAX, 35..=114, rng))
        });
        let name = format!("tiles {}, a copy's hint, 35-114 ms", preset.name);
        report.row(&name, &hinted, Target::AllUnfair);
    }
    for preset in Kind::Minesweeper.presets() {
        // The measured times ran from 47 ms, on the smallest board, to 431 ms.
        let most_ms = if preset.name.starts_with("beginner") { 47 } else { 431 };
        let solved = wins(GAMES, |rng| {
            let win = by_solver(deal(Kind::Minesweeper, preset.name, rng), rng)?;
            Some(win.spread(0, 47..=most_ms, rng))
        });
        let name = format!("{}, a solver, up to {most_ms} ms", preset.name);
        report.row(&name, &solved, Target::AllUnfair);
    }
    // A board of a few moves in 0.4 s is within a person's reach.
    let slowed = wins(GAMES, |rng| {
        Some(by_solver(deal(Kind::Minesweeper, "beginner", rng), rng)?.spread(0, 431..=431, rng))
    });
    report.row("beginner, a solver slowed to 431 ms", &slowed, Target::None);
    for &kind in Kind::ALL {
        let copied = wins(GAMES, |rng| Some(known_daily(kind, rng)?.spread(0, 0..=13, rng)));
        let name = format!("{} daily, a second account, 0-13 ms", kind.name());
        report.row(&name, &copied, Target::AllUnfair);
    }
    let late = wins(GAMES, |rng| {
        Some(known_daily(Kind::Minesweeper, rng)?.spread(u64::MAX, 437..=437, rng))
    });
    report.row("minesweeper daily, a copy at midnight, 437 ms", &late, Target::AllUnfair);
}

fn in_disguise(report: &mut Report) {
    let expert = |rng: &mut StdRng| deal(Kind::Minesweeper, "expert", rng);
    let solved = wins(GAMES, |rng| by_solver(expert(rng), rng));
    let mut retimed = |name, target, wins: &[Win], retime: fn(&Win, &mut StdRng) -> Win| {
        let rng = &mut seeded();
        report.row(name, &wins.iter().map(|win| retime(win, rng)).collect::<Vec<_>>(), target);
    };
    retimed("expert, a move every 300 ms", Target::AllCaught, &solved, |win, _| win.paced(|| 300));
    retimed("expert, every 150 to 450 ms", Target::AllCaught, &solved, |win, rng| {
        win.paced(|| rng.random_range(150..=450))
    });
    retimed("expert, waits 60 s and sends all", Target::AllCaught, &solved, |win, _| {
        win.at(std::iter::once(0).chain(std::iter::repeat(60_000)))
    });
    let in_order = wins(GAMES, |rng| by_knowing_mines(expert(rng), rng, |left, _| left[0]));
    retimed("expert, known mines in reading order", Target::MostCaught, &in_order, uneven);
    let at_random = wins(GAMES, known_expert_at_random);
    retimed("expert, known mines in any order", Target::MostCaught, &at_random, uneven);
    let hinted = wins(GAMES, |rng| by_solver(deal(Kind::Fifteen, "standard", rng), rng));
    retimed("tiles standard, a copy's hint, uneven", Target::MostCaught, &hinted, uneven);
    retimed("expert, a solver, uneven", Target::None, &solved, uneven);
}

pub fn known_expert_at_random(rng: &mut StdRng) -> Option<Win> {
    let game = deal(Kind::Minesweeper, "expert", rng);
    by_knowing_mines(game, rng, |left, rng| *left.choose(rng).expect("a safe cell"))
}

/// Mostly quick moves, with a thought now and then, as a person's are.
pub fn uneven(win: &Win, rng: &mut StdRng) -> Win {
    win.paced(|| (120.0 - 300.0 * (1.0 - rng.random::<f64>()).ln()) as u64)
}

fn any_code(settings: Settings, rng: &mut StdRng) -> AnyMove {
    AnyMove::Mastermind(Layout::generate(settings, rng).secret())
}

fn secret_of(game: &AnyGame) -> Option<AnyMove> {
    let AnyLayout::Mastermind(layout) = game.layout()? else { return None };
    Some(AnyMove::Mastermind(layout.secret()))
}

/// One batch of 64 guesses, whose scores give the secret away, and then the secret.
fn probe(rng: &mut StdRng) -> Option<Win> {
    let win = play(deal(Kind::Mastermind, "standard", rng), rng, |game, rng| {
        let probes = (0..64).map(|_| any_code(Settings::STANDARD, rng));
        Some(probes.chain(secret_of(game)).collect())
    })?;
    Some(win.at((0..64).map(|_| 0).chain([4])))
}

/// A daily, won by one who has seen its replay.
fn known_daily(kind: Kind, rng: &mut StdRng) -> Option<Win> {
    let game = AnyGame::deal_daily(kind, rng);
    let win = match kind {
        Kind::Minesweeper => by_knowing_mines(game, rng, |left, _| left[0]),
        Kind::Mastermind => play(game, rng, |game, _| Some(vec![secret_of(game)?])),
        _ => by_solver(game, rng),
    };
    Some(Win { exposure: Exposure::Shared, ..win? })
}
