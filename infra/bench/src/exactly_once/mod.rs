//! A long run of moves through a store that fails and a network that loses and delays, counting
//! the moves that are lost or doubled.

mod client;

use std::num::NonZeroU32;
use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use puzzlebox_games::AnyMove;
use puzzlebox_testkit::{Fault, Game, TestApp};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use self::client::{Client, SECRET, script};
use crate::player::Safeguard;
use crate::report::{Table, Targets};

const PLAYERS: usize = 2;
const MOVES_EACH: usize = 100;
/// Most of a game's time is spent waiting out timeouts, so many are played at once.
const GAMES_AT_ONCE: usize = 400;
/// Each baseline makes this many times fewer moves.
const BASELINE_SHARE: usize = 25;

#[derive(Args)]
pub struct Options {
    #[arg(long, default_value = "1000000")]
    moves: NonZeroU32,
    /// Draws the batches, the repeats and the faults
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    moves: usize,
    requests: usize,
    unavailable: usize,
    late_repeats: usize,
    lost: usize,
    doubled: usize,
    out_of_order: usize,
    /// Players whose count of wins is not the truth.
    miscredited: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.requests += other.requests;
        self.unavailable += other.unavailable;
        self.late_repeats += other.late_repeats;
        self.lost += other.lost;
        self.doubled += other.doubled;
        self.out_of_order += other.out_of_order;
        self.miscredited += other.miscredited;
    }
}

/// Two players race through their scripts in one Mastermind game, and then the first wins it.
async fn play(app: &TestApp, seats: &[Game], safeguard: Safeguard, seed: u64) -> Result<Tally> {
    let mut seeds = StdRng::seed_from_u64(seed);
    let client = |seat| Client::new(app, seat, safeguard, seeds.random());
    let mut clients: Vec<_> = seats.iter().map(client).collect();
    let script = script(MOVES_EACH);
    try_join_all(clients.iter_mut().map(|client| client.make(&script))).await?;
    try_join_all(clients.iter_mut().map(Client::send_late_repeats)).await?;
    clients[0].win().await?;
    Ok(clients.iter().fold(Tally::default(), |mut sum, client| {
        sum += client.tally;
        sum
    }))
}

/// Compares what the store holds with what was sent.
async fn audit(app: &TestApp, seats: &[Game], tally: &mut Tally) {
    let stored = app.peek(&seats[0].key).await;
    for (seat, game) in seats.iter().enumerate() {
        let mut sent = script(MOVES_EACH);
        sent.extend((seat == 0).then(|| SECRET.to_owned()));
        let own = stored.play.log().iter().filter(|logged| logged.seat == seat);
        let held: Vec<_> = own
            .filter_map(|logged| match logged.mv {
                AnyMove::Mastermind(code) => Some(code.to_string()),
                _ => None,
            })
            .collect();
        let firsts: Vec<_> =
            sent.iter().filter_map(|code| held.iter().position(|it| it == code)).collect();
        tally.moves += sent.len();
        tally.lost += sent.len() - firsts.len();
        tally.doubled += held.len() - firsts.len();
        tally.out_of_order += firsts.windows(2).filter(|pair| pair[0] > pair[1]).count();
        let wins = &game.user.get("/v1/me").await.ok()["stats"][0]["won"];
        tally.miscredited += usize::from(*wins != u8::from(seat == 0));
    }
}

/// The tally, and the number of store calls that met a fault.
async fn measure(safeguard: Safeguard, moves: usize, seed: u64) -> Result<(Tally, u64)> {
    let app = &TestApp::new().await;
    let mut games = Vec::new();
    for number in 0..moves.div_ceil(PLAYERS * MOVES_EACH) {
        let host = app.user(&format!("host {number}")).await;
        let game = host.start(json!({"kind": "mastermind", "layout": {"secret": SECRET}})).await;
        let guest = app.user(&format!("guest {number}")).await.join(&game).await;
        games.push([game, guest]);
    }

    let (mut rng, faults) = (StdRng::seed_from_u64(seed), Arc::new(AtomicU64::new(0)));
    let seeds: Vec<u64> = games.iter().map(|_| rng.random()).collect();
    let counted = Arc::clone(&faults);
    app.proxy.inject(move |_| {
        let fault = Fault::random(&mut rng);
        let is_harmless = matches!(fault, Fault::Slow(delay) if delay.as_secs() == 0);
        counted.fetch_add(u64::from(!is_harmless), Ordering::Relaxed);
        fault
    });
    let plays = games.iter().zip(seeds).map(|(seats, seed)| play(app, seats, safeguard, seed));
    let tallies: Vec<_> = stream::iter(plays).buffer_unordered(GAMES_AT_ONCE).try_collect().await?;
    app.proxy.heal();

    let mut tally = Tally::default();
    tallies.into_iter().for_each(|each| tally += each);
    for seats in &games {
        audit(app, seats, &mut tally).await;
    }
    Ok((tally, faults.load(Ordering::Relaxed)))
}

pub async fn run(Options { moves, seed }: Options, targets: &mut Targets) -> Result<()> {
    let (moves, began) = (moves.get() as usize, Instant::now());
    let fewer = moves.div_ceil(BASELINE_SHARE);
    let runs = [
        measure(Safeguard::After, moves, seed).await?,
        measure(Safeguard::Key, fewer, seed).await?,
        measure(Safeguard::None, fewer, seed).await?,
    ];
    let each = |figure: fn(&Tally) -> usize| runs.map(|(tally, _)| figure(&tally));
    let mut table = Table::default();
    table.row(
        &format!("seed {seed}, {} s", began.elapsed().as_secs()),
        ["after", "a key", "neither"],
    );
    table.row("moves", each(|it| it.moves));
    table.row("requests", each(|it| it.requests));
    table.row("  answered 503", each(|it| it.unavailable));
    table.row("  repeats that came late", each(|it| it.late_repeats));
    table.row("store calls that met a fault", runs.map(|(_, faults)| faults));
    let errors = [
        ("moves lost", each(|it| it.lost)),
        ("moves doubled", each(|it| it.doubled)),
        ("moves out of order", each(|it| it.out_of_order)),
        ("players with a wrong count of wins", each(|it| it.miscredited)),
    ];
    for (label, counts) in errors {
        table.row(label, counts);
        targets.at_most(&format!("{label}, with after"), counts[0] as f64, 0.0);
    }
    table.print();
    targets.at_least("moves doubled with no safeguard", runs[2].0.doubled as f64, 1.0);
    Ok(())
}
