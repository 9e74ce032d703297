//! Wins, verdicts, bans, renames and deletions at once, through every fault. Afterwards each ranking
//! must equal one that this file works out from the games alone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures_util::future::join_all;
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use puzzlebox_testkit::{Answer, Request};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::*;

const PLAYERS: usize = 4;
const ROUNDS: usize = 5;
const DEEDS_A_ROUND: usize = 6;
const PERIODS: [&str; 8] = [
    "all",
    "2026-W52",
    "2026-W53",
    "2026-12-25",
    "2026-12-26",
    "2026-12-27",
    "2026-12-28",
    "2026-12-29",
];
const RANKINGS: [&str; 4] = ["points", "fifteen-easy", "mastermind-standard", "daily-mastermind"];

async fn insist(request: impl Fn() -> Request) -> Answer {
    loop {
        let answer = request().await;
        assert!(
            [200, 201, 204, 401, 403, 404, 409, 429, 503].contains(&answer.status),
            "{}",
            answer.json
        );
        if answer.status != 503 && answer.json["code"] != "too_many_at_once" {
            return answer;
        }
    }
}

/// One game of each ranking for each player who may play, with the moves that win it.
async fn deal(players: &[User]) -> Vec<(Game, Value, Vec<Value>)> {
    let mut games = Vec::new();
    for player in players {
        for ask in [preset("fifteen", "easy"), mastermind(), daily("mastermind")] {
            if let Some(key) = player.post("/v1/games", ask).await.json["game_key"].as_str() {
                let game = player.game(key);
                let moves = game.begin().await;
                games.push((game.clone(), game.get().await.ok(), moves));
            }
        }
    }
    games
}

/// One of the operator's actions or a player's own, on any player or game so far.
async fn meddle(app: &TestApp, players: &[User], games: &[Value], mut rng: ChaCha8Rng) {
    tokio::time::sleep(Duration::from_millis(rng.random_range(0..1500))).await;
    let (player, game) = (players.choose(&mut rng).unwrap(), games.choose(&mut rng).unwrap());
    let verdict = *["void", "void", "unfair", "suspect", "fair"].choose(&mut rng).unwrap();
    let (new_name, deed) = (format!("Name {}", rng.random::<u32>()), rng.random_range(0..40));
    let path = async || {
        let exported = insist(|| player.get("/v1/me/export")).await;
        format!("/users/{}", encoded(exported.json["name"].as_str().unwrap_or("Gone")))
    };
    loop {
        let asked = path().await;
        let answer = insist(|| match deed {
            0 => app.admin("DELETE", &asked, Value::Null),
            1 => player.request("DELETE", "/v1/me"),
            2..6 => app.admin("PATCH", &asked, json!({"banned": true})),
            6..14 => app.admin("PATCH", &asked, json!({"banned": false})),
            14..17 => app.admin("PATCH", &asked, json!({"name": new_name})),
            17..20 => player.rename(&new_name),
            _ => rule(app, game, verdict),
        })
        .await;
        // The operator follows a player who has been renamed meanwhile.
        if answer.status != 404 || path().await == asked {
            return;
        }
    }
}

/// By ranking, period and fairness: each player's value, and when they reached it.
type Tables = BTreeMap<(String, String, bool), BTreeMap<String, (u64, Timestamp)>>;

fn count(tables: &mut Tables, name: &str, game: &Value) {
    let (verdict, ms) = (text(&game["fair_play"]["verdict"]), game["elapsed_ms"].as_u64().unwrap());
    let started: Timestamp = text(&game["started_at"]).parse().unwrap();
    let at = started + SignedDuration::from_millis(ms as i64);
    let day: Date = game["date"].as_str().unwrap_or(&at.to_string()[..10]).parse().unwrap();
    let times = match game["daily"] == true {
        true => format!("daily-{}", text(&game["kind"])),
        false => format!("{}-{}", text(&game["kind"]), text(&game["preset"])),
    };
    for period in ["all".into(), format!("2026-W{}", day.iso_week_date().week()), day.to_string()] {
        for fair in [false, true] {
            if verdict == "void" || (fair && verdict == "unfair") {
                continue;
            }
            let table = tables.entry(("points".into(), period.clone(), fair)).or_default();
            let sum = table.entry(name.into()).or_insert((0, at));
            *sum = (sum.0 + game["points"].as_u64().unwrap(), sum.1.max(at));
            if !fair || game["fair_play"]["no_best_time"] != true {
                let table = tables.entry((times.clone(), period.clone(), fair)).or_default();
                let best = table.entry(name.into()).or_insert((ms, at));
                *best = (ms, at).min(*best);
            }
        }
    }
}

/// Returns what it met: each verdict, bans and deletions.
async fn audit(app: &TestApp, players: &[User], seed: u64) -> BTreeSet<String> {
    let (mut tables, mut met, mut suspects) = (Tables::new(), BTreeSet::new(), BTreeSet::new());
    for player in players {
        let export = player.get("/v1/me/export").await;
        if export.status == 401 {
            met.insert("deleted".to_owned());
            continue;
        }
        let export = export.ok();
        let wins: Vec<_> =
            list(&export["games"]).iter().filter(|it| it["status"] == "won").collect();
        let points: u64 = wins.iter().filter_map(|game| game["points"].as_u64()).sum();
        assert_eq!(export["points"], points, "seed {seed}");
        if !export["ban"].is_null() {
            met.insert("banned".to_owned());
            continue;
        }
        for game in wins {
            let verdict = text(&game["fair_play"]["verdict"]);
            met.insert(verdict.to_owned());
            suspects.extend((verdict == "suspect").then(|| game["game_key"].to_string()));
            count(&mut tables, text(&export["name"]), game);
        }
    }

    for (ranking, period) in RANKINGS.into_iter().flat_map(|it| PERIODS.map(|period| (it, period)))
    {
        for fair in [false, true] {
            let table = tables.remove(&(ranking.into(), period.into(), fair)).unwrap_or_default();
            let query = format!("{ranking}?period={period}&fair={fair}");
            let shown: Vec<(String, u64)> =
                serde_json::from_value(standings(app, &query).await).unwrap();
            let values = table.iter().map(|(name, (value, _))| (name.clone(), *value));
            assert_eq!(
                BTreeMap::from_iter(shown.clone()),
                values.collect(),
                "seed {seed}: {query}"
            );
            let sign = if ranking == "points" { -1 } else { 1 };
            let place = |(name, value): &(String, u64)| (sign * *value as i64, table[name].1);
            assert!(shown.is_sorted_by_key(place), "seed {seed}: {query} is {shown:?}");
        }
    }
    assert_eq!(tables, Tables::new(), "a table was never compared");
    let queued = queue(app).await;
    let queued = list(&queued).iter().filter(|it| it["cause"] == "suspect");
    assert_eq!(BTreeSet::from_iter(queued.map(|it| it["game_key"].to_string())), suspects);
    met
}

async fn run(seed: u64) -> BTreeSet<String> {
    let app = TestApp::with(Setup { index_can_lag: true, ..Setup::default() }).await;
    let (players, mut all_games) = (users(&app, PLAYERS).await, Vec::new());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for _ in 0..ROUNDS {
        let games = deal(&players).await;
        all_games.extend(games.iter().map(|(_, game, _)| game.clone()));
        let mut faults = rng.fork();
        app.proxy.lag_index(5);
        app.proxy.inject(move |_| Fault::random(&mut faults));
        let pauses = Vec::from_iter(games.iter().map(|_| rng.random_range(1..1500)));
        let wins = games.iter().zip(pauses).map(|((game, state, moves), pause)| async move {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            game.user.app.advance_ms(pause as i64);
            let after = state["moves_made"].as_u64().unwrap() as usize;
            insist(|| game.play_after(after, moves.clone())).await;
        });
        let deeds = (0..DEEDS_A_ROUND).map(|_| meddle(&app, &players, &all_games, rng.fork()));
        tokio::join!(join_all(wins), join_all(deeds));
        // Writes that were given up on may still be on their way.
        tokio::time::sleep(Duration::from_secs(3)).await;
        app.proxy.heal();
        app.proxy.lag_index(0);
        app.advance_days(1);
    }
    audit(&app, &players, seed).await
}

#[tokio::test(start_paused = true)]
async fn after_any_mix_of_actions_every_ranking_equals_one_rebuilt_from_the_games() {
    let mut met = BTreeSet::new();
    for seed in 0..6 {
        met.extend(run(seed).await);
    }
    assert_eq!(Vec::from_iter(met), ["banned", "deleted", "fair", "suspect", "unfair", "void"]);
}
