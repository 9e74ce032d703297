//! A player on a network that loses answers, and delivers some requests again much later.

use anyhow::{Result, bail, ensure};
use futures_util::future::join;
use puzzlebox_testkit::{Answer, Game, TestApp};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Tally;
use crate::player::Safeguard;

/// No script holds it, since they lack this colour.
pub const SECRET: &str = "MMMM";
const LARGEST_BATCH: usize = 3;
/// The chance of each mishap: a lost answer, a repeat at once, and a late repeat.
const MISHAP: f64 = 0.1;

/// Wrong guesses that all differ, so that each can be traced.
pub fn script(moves: usize) -> Vec<String> {
    let peg = |number: usize, place| char::from(b"RBGYOP"[number / 6usize.pow(place) % 6]);
    (0..moves).map(|number| (0..4).map(|place| peg(number, place)).collect()).collect()
}

#[derive(Clone)]
struct Batch {
    after: usize,
    moves: Vec<Value>,
}

pub struct Client {
    /// The same seat through two services that share no memory, as on Lambda.
    routes: [Game; 2],
    safeguard: Safeguard,
    rng: StdRng,
    confirmed: usize,
    /// Requests that the network will deliver again.
    delayed: Vec<Batch>,
    pub tally: Tally,
}

impl Client {
    pub fn new(app: &TestApp, seat: &Game, safeguard: Safeguard, seed: u64) -> Self {
        let elsewhere = app.another_instance().user_with_key(&seat.user.name, &seat.user.key);
        let (routes, rng) =
            ([seat.clone(), elsewhere.game(&seat.key)], StdRng::seed_from_u64(seed));
        Self { routes, safeguard, rng, confirmed: 0, delayed: Vec::new(), tally: Tally::default() }
    }

    pub async fn make(&mut self, guesses: &[String]) -> Result<()> {
        let mut waiting = guesses.iter().map(|guess| json!({"guess": guess}));
        let mut batch = Batch { after: self.confirmed, moves: Vec::new() };
        loop {
            // Only `after` lets new moves go along with those that are still unconfirmed.
            if batch.moves.is_empty() || self.safeguard == Safeguard::After {
                batch.moves.extend(waiting.by_ref().take(self.rng.random_range(1..=LARGEST_BATCH)));
            }
            if batch.moves.is_empty() {
                return Ok(());
            }
            if self.rng.random_bool(MISHAP) {
                self.delayed.push(batch.clone());
            }
            if self.send(&batch).await? && !self.rng.random_bool(MISHAP) {
                self.confirmed += batch.moves.len();
                batch = Batch { after: self.confirmed, moves: Vec::new() };
            }
        }
    }

    pub async fn send_late_repeats(&mut self) -> Result<()> {
        for batch in std::mem::take(&mut self.delayed) {
            self.tally.late_repeats += 1;
            self.send(&batch).await?;
        }
        Ok(())
    }

    pub async fn win(&mut self) -> Result<()> {
        self.make(&[SECRET.to_owned()]).await?;
        self.send_late_repeats().await
    }

    /// False if the outcome is unknown.
    async fn send(&mut self, batch: &Batch) -> Result<bool> {
        let request = |game| self.safeguard.play(game, batch.after, batch.moves.clone());
        let [first, second] = self.routes.each_ref().map(request);
        let answer = if self.rng.random_bool(MISHAP) {
            let (answer, other) = join(first.into_future(), second.into_future()).await;
            self.judge(&other, batch)?;
            answer
        } else {
            first.await
        };
        self.judge(&answer, batch)
    }

    fn judge(&mut self, answer: &Answer, batch: &Batch) -> Result<bool> {
        self.tally.requests += 1;
        match answer.status {
            200 => {
                let held = answer.json["moves_made"].as_u64().unwrap_or(0) as usize;
                ensure!(held >= batch.after + batch.moves.len(), "a 200 lacks its moves");
                Ok(true)
            }
            503 => {
                self.tally.unavailable += 1;
                Ok(false)
            }
            // The baselines can repeat a win, or be told that their outcome is unknown.
            409 if self.safeguard != Safeguard::After => Ok(true),
            status => bail!("a move was answered {status}: {}", answer.json),
        }
    }
}
