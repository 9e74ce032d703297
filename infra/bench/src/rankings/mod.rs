//! How the cost and the accuracy of rankings change with their size.

mod crowd;
mod memory;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use clap::Args;
use puzzlebox_service::model::{Period, Ranking, Table};
use puzzlebox_testkit::{TestApp, User};
use serde_json::{Value, json};

use self::crowd::Player;
pub use self::crowd::{Crowd, Scores};
use crate::meter::{Usage, count_query};
use crate::report::{self, Targets};

const EXACT_RANKS: usize = 1000;
/// Below the exact ranks, `around` is asked at this many ranks, evenly spaced on a log scale.
const DEEP_SAMPLES: i32 = 500;
const WINS: usize = 300;

#[derive(Args)]
pub struct Options {
    /// The smaller size; the larger is ten times it
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(2000..=100_000))]
    players: u32,
}

#[derive(Default)]
pub struct Measured {
    pub top: Usage,
    around_last: Usage,
    pub arounds: Usage,
    dearest_around: f64,
    dearest_long_around: f64,
    counting_to_last: f64,
    wrong_in_top: f64,
    wrong_unmarked: f64,
    worst_error: f64,
    pub wins: Usage,
    pub recounts: Usage,
}

impl Measured {
    /// Holds each entry of a page against the sorted list.
    fn check(&mut self, page: &Value, truth: &HashMap<String, (usize, u64)>) -> Result<()> {
        let entries = page["entries"].as_array().filter(|entries| !entries.is_empty());
        for entry in entries.context("an empty page")? {
            let known = entry["name"].as_str().and_then(|name| truth.get(name));
            let &(rank, points) = known.context("a stranger in the ranking")?;
            ensure!(entry["value"] == points, "{entry} should have {points} points");
            let error = (entry["rank"].as_f64().context("no rank")? / rank as f64 - 1.0).abs();
            let is_marked = entry["approximate"] == true;
            self.worst_error = self.worst_error.max(error);
            self.wrong_in_top +=
                f64::from(u8::from(rank <= EXACT_RANKS && (error > 0.0 || is_marked)));
            self.wrong_unmarked += f64::from(u8::from(error > 0.0 && !is_marked));
        }
        Ok(())
    }

    /// Has some of `users` win once more, on the embedded database.
    async fn win_again(&mut self, app: &TestApp, users: &[User]) -> Result<()> {
        for (number, user) in users.iter().rev().take(WINS).enumerate() {
            let game = user.start(json!({"kind": "mastermind"})).await;
            let [first, moves] = crowd::fair_guesses(&app.peek(&game.key).await)?.map(|codes| {
                Value::from_iter(codes.iter().map(|it| json!({"guess": it.to_string()})))
            });
            game.play(first).await.ok();
            let began = app.service.now();
            app.advance_ms(20_000 + number as i64 * 7_919 % 270_000);
            app.proxy.take_calls();
            game.play(moves).await.ok();
            let (own, recount) = Usage::of_move(&app.proxy.take_calls());
            self.wins += own;
            self.recounts += recount;
            // The day must not end, or its tables would be new and small.
            app.set_time(&began.to_string());
        }
        Ok(())
    }
}

/// Indexes into the sorted list: enough for the pages to cover the exact ranks, then a sample.
fn sampled(size: usize) -> Vec<usize> {
    let ratio = (size as f64 / EXACT_RANKS as f64).powf(1.0 / f64::from(DEEP_SAMPLES));
    let deep = (0..DEEP_SAMPLES).map(|step| (EXACT_RANKS as f64 * ratio.powi(step)) as usize);
    let mut places: Vec<_> = (0..EXACT_RANKS).step_by(20).chain(deep).chain([size - 1]).collect();
    places.dedup();
    places
}

/// The baseline: the last player's rank by a plain count.
fn units_to_count(app: &TestApp, table: &Table) -> f64 {
    let mut query = count_query(&table.to_string());
    query["ReturnConsumedCapacity"] = "TOTAL".into();
    let mut units = 0.0;
    loop {
        let page = app.proxy.direct("Query", &query);
        units += page["ConsumedCapacity"]["CapacityUnits"].as_f64().unwrap_or(f64::NAN);
        let Some(last) = page.get("LastEvaluatedKey") else { return units };
        query["ExclusiveStartKey"] = last.clone();
    }
}

/// Measures the all-time points ranking, and with `with_wins` also what a win costs, for which
/// all twelve of the tables that a win changes are copied.
pub async fn measure(crowd: &Crowd, with_wins: bool) -> Result<Measured> {
    let points = Table { ranking: Ranking::points(), period: Period::All };
    let app = crowd.copy(|table| with_wins || *table == points).await?;
    let sorted = crowd.sorted();
    let place = |(player, rank): (&&Player, _)| (player.name.clone().into(), (rank, player.points));
    let truth = sorted.iter().zip(1..).map(place).collect();
    let page = async |query: String| {
        app.proxy.take_calls();
        let page = app.get(&format!("/v1/rankings/points?{query}")).await.ok();
        (page, Usage::of(&app.proxy.take_calls()))
    };

    let (top, usage) = page(String::new()).await;
    let (mut measured, mut users) = (Measured { top: usage, ..Measured::default() }, Vec::new());
    measured.check(&top, &truth)?;
    for at in sampled(sorted.len()) {
        let user = crowd.copy_user(sorted[at], &app).await?;
        let (usual, usage) = page(format!("around={}", user.name)).await;
        let (long, long_usage) = page(format!("around={}&limit=100", user.name)).await;
        measured.check(&usual, &truth)?;
        measured.check(&long, &truth)?;
        measured.arounds += usage;
        measured.around_last = usage;
        measured.dearest_around = measured.dearest_around.max(usage.reads);
        measured.dearest_long_around = measured.dearest_long_around.max(long_usage.reads);
        users.push(user);
    }

    measured.counting_to_last = units_to_count(&app, &points);
    if with_wins {
        measured.win_again(&app, &users).await?;
    }
    Ok(measured)
}

pub async fn run(options: Options, targets: &mut Targets) -> Result<()> {
    let sizes = [options.players as usize, options.players as usize * 10];
    for (case, scores) in [("mixed scores", Scores::Mixed), ("all tied", Scores::AllTied)] {
        let (mut crowd, mut results) = (Crowd::new(scores)?, Vec::new());
        for size in sizes {
            crowd.grow_to(size).await?;
            results.push(measure(&crowd, scores == Scores::Mixed).await?);
        }
        let each = |figure: fn(&Measured) -> f64| [figure(&results[0]), figure(&results[1])];
        let (top, last) = (each(|it| it.top.reads), each(|it| it.around_last.reads));
        let mut table = report::Table::default();
        table.row(&format!("{case}: players"), sizes);
        table.figures("read units: top page", 1, top);
        table.figures("  around the last player", 1, last);
        table.figures("    baseline: counting the rows above", 1, each(|it| it.counting_to_last));
        table.figures("  around, worst of the sampled ranks", 1, each(|it| it.dearest_around));
        table.figures("  the same with limit=100", 1, each(|it| it.dearest_long_around));
        table.figures("worst rank error, %", 2, each(|it| it.worst_error * 100.0));
        if scores == Scores::Mixed {
            table.figures("a further win: write units", 1, each(|it| it.wins.mean().writes));
            table.figures("  read units", 1, each(|it| it.wins.mean().reads));
            table.figures(
                "  share that then recount",
                2,
                each(|it| it.recounts.requests / it.wins.requests),
            );
            table.figures("a recount: calls", 1, each(|it| it.recounts.mean().calls));
            table.figures("  read units", 1, each(|it| it.recounts.mean().reads));
            table.figures("  write units", 1, each(|it| it.recounts.mean().writes));
        }
        table.print();

        let mut at_most = |what: &str, [small, large]: [f64; 2], limit| {
            targets.at_most(&format!("{case}, {what}"), small.max(large), limit);
        };
        at_most("read units of the top page", top, 50.0);
        at_most("read units around the last", last, 50.0);
        at_most("their growth", [top[1] / top[0], last[1] / last[0]], 2.0);
        at_most("inexact entries in the top 1,000", each(|it| it.wrong_in_top), 0.0);
        at_most("estimates not marked", each(|it| it.wrong_unmarked), 0.0);
        at_most("rank error, %", each(|it| it.worst_error * 100.0), 2.0);
    }
    Ok(())
}
