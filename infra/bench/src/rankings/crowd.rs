//! Many players who sign up and win Mastermind through the real service.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use jiff::{SignedDuration, Timestamp};
use puzzlebox_games::mastermind::Code;
use puzzlebox_games::{AnyLayout, AnyMove, Kind};
use puzzlebox_service::model::{GameKey, GameRecord, Name, Table, UserKey};
use puzzlebox_service::store::{Store, Write};
use puzzlebox_service::{ManualClock, Puzzle, Quotas, Safeguards, Service, accounts, play};
use puzzlebox_testkit::{TestApp, User};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::memory::MemoryStore;

/// The most writes that a transaction takes.
const BATCH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    /// Wins are worth one of 270 amounts, and for each newcomer an earlier player wins again.
    Mixed,
    /// Everyone wins once, in the same time.
    AllTied,
}

pub struct Player {
    pub name: Name,
    key: UserKey,
    pub points: u64,
    since: Timestamp,
}

pub struct Crowd {
    store: Arc<MemoryStore>,
    clock: Arc<ManualClock>,
    service: Service,
    scores: Scores,
    players: Vec<Player>,
    now: Timestamp,
    rng: StdRng,
}

/// Two batches that win a game of Mastermind, with no luck that would keep its time out of the fair
/// rankings. Each miss differs from the secret in one peg, so together they prove it.
pub fn fair_guesses(game: &GameRecord) -> Result<[Vec<Code>; 2]> {
    let Some(AnyLayout::Mastermind(layout)) = game.play.game().layout() else {
        bail!("a game without a secret");
    };
    let miss = |peg: usize| {
        let mut code = layout.secret().to_string();
        code.replace_range(peg..=peg, if code[peg..].starts_with('R') { "B" } else { "R" });
        Code::from_guess(&code)
    };
    Ok([vec![miss(0), miss(1), miss(2)], vec![miss(3), miss(4), layout.secret()]])
}

impl Crowd {
    pub fn new(scores: Scores) -> Result<Self> {
        let now = TestApp::START.parse()?;
        let (store, clock) = (Arc::new(MemoryStore::default()), Arc::new(ManualClock::at(now)));
        let service = Service::new(store.clone(), clock.clone(), Quotas::default());
        let rng = StdRng::seed_from_u64(1);
        Ok(Self { store, clock, service, scores, players: Vec::new(), now, rng })
    }

    pub async fn grow_to(&mut self, size: usize) -> Result<()> {
        for number in self.players.len()..size {
            let name = Name::read(&format!("player{number:06}"))?;
            let user = accounts::sign_up(&self.service, name, None).await?;
            self.players.push(Player {
                name: user.name,
                key: user.key,
                points: 0,
                since: self.now,
            });
            self.win(number).await?;
            if self.scores == Scores::Mixed {
                let again = self.rng.random_range(0..=number);
                self.win(again).await?;
            }
        }
        Ok(())
    }

    fn draw_seconds(&mut self) -> i64 {
        if self.scores == Scores::Mixed { self.rng.random_range(20..290) } else { 60 }
    }

    async fn win(&mut self, number: usize) -> Result<()> {
        self.now += SignedDuration::from_millis(1);
        let began = self.now - SignedDuration::from_secs(self.draw_seconds());
        self.clock.set(began);
        let player = &mut self.players[number];
        let puzzle = Puzzle::Preset(Kind::Mastermind.presets().remove(0));
        let game = play::start(&self.service, &player.key, puzzle, None).await?;
        let game = GameKey::parse(&game.summary.id.0).context("a game without a key")?;
        let stored = self.store.contents().game.as_ref().and_then(|it| it.open().ok());
        let [first, rest] = fair_guesses(&stored.context("a game that was not stored")?)?;

        let guess = async |codes: Vec<Code>| {
            let moves = |_| Ok(codes.iter().copied().map(AnyMove::Mastermind).collect());
            play::make_moves(&self.service, &player.key, game, &Safeguards::default(), moves).await
        };
        guess(first).await?;
        self.clock.set(self.now);
        let won = guess(rest).await?;
        let is_plain = won.summary.fair_play.as_ref().is_some_and(|it| it.reasons().is_empty());
        ensure!(is_plain, "a win does not count in every ranking");
        player.points += won.summary.points;
        player.since = self.now;
        Ok(())
    }

    /// The true ranking, from what each player was told of their wins.
    pub fn sorted(&self) -> Vec<&Player> {
        let mut sorted: Vec<_> = self.players.iter().collect();
        sorted.sort_by_key(|player| (Reverse(player.points), player.since));
        sorted
    }

    /// The API on an embedded database that holds the chosen tables.
    pub async fn copy(&self, is_wanted: impl Fn(&Table) -> bool) -> Result<TestApp> {
        let app = TestApp::new().await;
        app.set_time(&self.now.to_string());
        let tables = std::mem::take(&mut self.store.contents().tables);
        let store = app.direct_store();
        for (table, rows) in tables.iter().filter(|(table, _)| is_wanted(table)) {
            let put =
                |&segment| Write::PutSegment { table: table.clone(), segment, replaces: None };
            let scores = rows.scores.values().cloned().map(Write::PutScore);
            let writes: Vec<_> = scores.chain(rows.segments.values().map(put)).collect();
            for batch in writes.chunks(BATCH) {
                store.commit(batch).await?;
            }
        }
        self.store.contents().tables = tables;
        Ok(app)
    }

    /// Copies a player's key, account and name too, which must not be there yet.
    pub async fn copy_user(&self, player: &Player, app: &TestApp) -> Result<User> {
        let writes = {
            let all = self.store.contents();
            let key = all.keys.get(&player.key.digest().0).context("a player without a key")?;
            let account = all.accounts.get(&key.user.0).context("a key without an account")?;
            let name = all.names.get(&player.name.folded().0).context("a player without a name")?;
            [
                Write::PutKey { key: key.clone(), replaces: None },
                Write::PutAccount { account: account.clone(), replaces: None },
                Write::PutName { name: name.clone(), replaces: None },
            ]
        };
        app.direct_store().commit(&writes).await?;
        Ok(app.user_with_key(player.name.as_str(), &player.key.expose()))
    }
}
