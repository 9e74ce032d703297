//! What judging costs, beside the review that a replay shows.

use std::hint::black_box;

use cpu_time::ThreadTime;
use puzzlebox_games::mastermind;
use puzzlebox_games::minesweeper::{Action, Layout, Settings};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, Kind, MAX_MOVES, Playthrough};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::report::Report;
use crate::scripts::{known_expert_at_random, uneven};
use crate::win::{Win, by_solver, deal, play, seeded, wins};

const EXPERT_CELLS: usize = 16 * 30;
const EXPERT_LIMIT_MS: f64 = 5.0;
/// The least of this many runs is taken, because other programs disturb the caches.
const RUNS: usize = 3;

pub fn run(recorded: &[Win], report: &mut Report) {
    println!("\n{:50}   wins    mean     99%   worst  the review's mean, worst", "CPU, ms");
    let is_expert = |win: &&Win| win.board().is_some_and(|it| it.size().area() == EXPERT_CELLS);
    let solved = |kind, preset| slow_wins(300, |rng| by_solver(deal(kind, preset, rng), rng));
    let experts = [
        ("expert, people", recorded.iter().filter(is_expert).cloned().collect()),
        ("expert, a solver", solved(Kind::Minesweeper, "expert")),
        ("expert, known mines in any order", slow_wins(300, known_expert_at_random)),
    ];
    for (name, wins) in experts.iter().filter(|(_, wins)| !wins.is_empty()) {
        let worst_ms = print_row(name, wins);
        report.end_line(&format!("all under {EXPERT_LIMIT_MS} ms"), worst_ms < EXPERT_LIMIT_MS);
    }
    for (name, wins) in [
        ("tiles standard", solved(Kind::Fifteen, "standard")),
        ("Mastermind standard", solved(Kind::Mastermind, "standard")),
        ("Mastermind, 1,000 guesses", slow_wins(10, longest_mastermind)),
        ("100x100, 50,000 moves in any order", slow_wins(5, largest_board)),
    ] {
        print_row(name, &wins);
        println!();
    }
}

/// A win that is too quick is judged by its time alone, which costs least. These take minutes.
fn slow_wins(count: usize, attempt: impl Fn(&mut StdRng) -> Option<Win>) -> Vec<Win> {
    wins(count, |rng| {
        let win = uneven(&attempt(rng)?, rng);
        Some(win.at(win.times().into_iter().map(|at_ms| 10 * at_ms)))
    })
}

/// Returns the worst time.
fn print_row(name: &str, wins: &[Win]) -> f64 {
    let judging = sorted(wins.iter().map(|win| cpu_ms(|| win.judged())));
    let reviewing = sorted(wins.iter().map(replayed).map(|played| cpu_ms(|| played.review())));
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let (count, last) = (wins.len(), wins.len() - 1);
    print!("  {name:48}{count:7}");
    let tail = judging[count * 99 / 100];
    for ms in [mean(&judging), tail, judging[last], mean(&reviewing), reviewing[last]] {
        print!("{ms:8.2}");
    }
    judging[last]
}

fn sorted(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times
}

fn cpu_ms<T>(task: impl Fn() -> T) -> f64 {
    let once = |_| {
        let began = ThreadTime::now();
        black_box(task());
        began.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}

fn replayed(win: &Win) -> Playthrough {
    let mut played = Playthrough::new(AnyGame::from_layout(&win.layout));
    let moves: Vec<AnyMove> = win.moves.iter().map(|logged| logged.mv).collect();
    played.play(0, &moves, 0, &mut seeded()).expect("the moves were made before");
    played
}

fn longest_mastermind(rng: &mut StdRng) -> Option<Win> {
    let draw = |_| mastermind::Layout::generate(mastermind::Settings::STANDARD, rng);
    let codes: Vec<_> = (0..Kind::Mastermind.limits().moves_per_player).map(draw).collect();
    let game = AnyGame::from_layout(&AnyLayout::Mastermind(*codes.last()?));
    play(game, rng, |_, _| Some(codes.iter().map(|it| AnyMove::Mastermind(it.secret())).collect()))
}

/// Scattered reveals make the most tangled positions. Chords that do nothing fill the game up.
fn largest_board(rng: &mut StdRng) -> Option<Win> {
    let layout = Layout::scatter(Settings::new(100, 100, 3000).ok()?, rng);
    let mut safe: Vec<_> = layout.size().cells().filter(|&cell| !layout.is_mine(cell)).collect();
    safe.shuffle(rng);
    let idle = vec![Action::Chord.at(safe[0]); MAX_MOVES - safe.len()];
    let moves = idle.into_iter().chain(safe.into_iter().map(|cell| Action::Reveal.at(cell)));
    let mut batch = Some(moves.map(AnyMove::Minesweeper).collect());
    play(AnyGame::from_layout(&AnyLayout::Minesweeper(layout)), rng, |_, _| batch.take())
}
