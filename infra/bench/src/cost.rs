//! The bill on AWS, from measured units and list prices. docs/cost.md gives the assumptions.

use anyhow::{Context, Result};
use clap::Args;

use crate::function::Stage;
use crate::meter::Usage;
use crate::moves::{self, Played, STYLE_NAMES};
use crate::player::Safeguard;
use crate::rankings::{self, Crowd, Measured, Scores};
use crate::report::{Table, Targets};

// Dollars, on demand in us-east-1, with no free tier and no discount for volume.
const API_REQUEST: f64 = 1.00 / 1e6;
const LAMBDA_REQUEST: f64 = 0.20 / 1e6;
const LAMBDA_GB_SECOND: f64 = 0.000_016_666_7;
const READ_UNIT: f64 = 0.125 / 1e6;
const WRITE_UNIT: f64 = 0.625 / 1e6;
/// Taking in, and a month's keeping.
const LOG_GB: f64 = 0.50 + 0.03;
/// The tables, and their point-in-time recovery.
const STORED_GB_MONTH: f64 = 0.25 + 0.20;
const SENT_GB: f64 = 0.09;

const GB: f64 = (1u64 << 30) as f64;
const MB_FOR_A_CORE: f64 = 1769.0;
/// A move's access log line, and the 26 bytes that CloudWatch adds to each.
const LOG_BYTES: f64 =
    "JKJaXmPLvHcESHA= 200 15 POST /v1/games/{game_key}/moves -".len() as f64 + 26.0;
const HEADER_BYTES: f64 = 300.0;
const DAYS: f64 = 30.0;
/// A win's recount costs the same at any size past a few segments.
const RANKED_PLAYERS: usize = 10_000;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    games: moves::Options,
    /// The assumed wait for one DynamoDB call, which cannot be measured off AWS
    #[arg(long, default_value_t = 5)]
    round_trip_ms: u32,
}

/// The `click` function's memory in the template, which is the global one unless it has its own.
fn click_memory_mb() -> Result<f64> {
    let template = include_str!("../../../template.yaml");
    let (_, from_click) = template.split_once("\n  ClickFunction:").context("no ClickFunction")?;
    let click = from_click.split("\n\n").next().unwrap_or_default();
    let mut lines = click.lines().chain(template.lines());
    let size = lines.find_map(|line| line.trim().strip_prefix("MemorySize: "));
    Ok(size.context("no MemorySize in template.yaml")?.parse()?)
}

struct Function {
    memory_mb: f64,
    cpu_ms: f64,
    round_trip_ms: f64,
}

impl Function {
    /// As if every call waited for the one before, and no time of a core's share were saved up.
    /// Rounding each invocation up to a millisecond adds half of one.
    fn billed_ms(&self, usage: Usage) -> f64 {
        let running = self.cpu_ms * (MB_FOR_A_CORE / self.memory_mb).max(1.0);
        usage.requests * (running + 0.5) + usage.calls * self.round_trip_ms
    }
}

/// One column of a bill.
struct Load {
    usage: Usage,
    body_bytes: f64,
    stored_bytes: f64,
}

impl Load {
    fn of_moves(played: &Played, ranked: &Measured, moves: f64) -> Self {
        let wins = played.starts.requests;
        let mut usage = played.moves;
        usage += Usage { requests: 0.0, ..ranked.recounts.times(wins / ranked.wins.requests) };
        let share = moves / played.moves.requests;
        let (body_bytes, stored_bytes) = (played.response_bytes, played.stored_bytes);
        Self {
            usage: usage.times(share),
            body_bytes: body_bytes * share,
            stored_bytes: stored_bytes * share,
        }
    }

    /// Each day, each player looks at their profile, wins an expert game, and reads two rankings.
    fn of_month(played: &Played, ranked: &Measured, players: f64) -> Self {
        let visits = players * DAYS;
        let moves = visits * played.moves.requests / played.starts.requests;
        let mut load = Self::of_moves(played, ranked, moves);
        for usage in [played.profiles, played.starts, ranked.top, ranked.arounds] {
            load.usage += usage.mean().times(visits);
        }
        load
    }
}

/// A label, and the dollars that it comes to.
type Line<'a> = (&'a str, &'a dyn Fn(&Load) -> f64);

/// Prints a bill. Returns each column's cost of requests and units, and that with Lambda's time.
fn print_bill(
    title: &str,
    names: [&str; 2],
    loads: [Load; 2],
    function: &Function,
) -> [[f64; 2]; 2] {
    let (mut table, mut sums) = (Table::default(), [0.0; 2]);
    table.row(title, names);
    let mut section = |lines: &[Line], label: &str| {
        for (label, dollars) in lines {
            let dollars = loads.each_ref().map(dollars);
            table.figures(&format!("  {label}"), 3, dollars);
            sums = [sums[0] + dollars[0], sums[1] + dollars[1]];
        }
        table.figures(label, 3, sums);
        sums
    };
    let metered = section(
        &[
            ("HTTP API requests", &|it| it.usage.requests * API_REQUEST),
            ("Lambda requests", &|it| it.usage.requests * LAMBDA_REQUEST),
            ("DynamoDB reads", &|it| it.usage.reads * READ_UNIT),
            ("DynamoDB writes", &|it| it.usage.writes * WRITE_UNIT),
        ],
        "requests and capacity units",
    );
    let gb_seconds = |usage| function.billed_ms(usage) / 1e3 * function.memory_mb / 1024.0;
    let running = section(
        &[("Lambda duration", &|it| gb_seconds(it.usage) * LAMBDA_GB_SECOND)],
        "with duration",
    );
    section(
        &[
            ("access logs", &|it| it.usage.requests * LOG_BYTES / GB * LOG_GB),
            ("data sent", &|it| (it.body_bytes + it.usage.requests * HEADER_BYTES) / GB * SENT_GB),
            ("a month's storage of these games", &|it| it.stored_bytes / GB * STORED_GB_MONTH),
        ],
        "in all",
    );
    table.print();
    [metered, running]
}

pub async fn run(options: Options, targets: &mut Targets) -> Result<()> {
    let function = Function {
        memory_mb: click_memory_mb()?,
        cpu_ms: Stage::new().await?.cpu_ms_a_move(20).await?,
        round_trip_ms: options.round_trip_ms.into(),
    };
    let mut crowd = Crowd::new(Scores::Mixed)?;
    crowd.grow_to(RANKED_PLAYERS).await?;
    let ranked = rankings::measure(&crowd, true).await?;
    let styles = moves::measure_styles(options.games, Safeguard::After).await?;

    let a_move = function.billed_ms(styles[0].moves.mean());
    let Function { memory_mb, cpu_ms, .. } = function;
    println!(
        "A move takes {cpu_ms:.2} ms of CPU, taken as {a_move:.1} ms billed at {memory_mb} MB.\n"
    );
    let loads = styles.each_ref().map(|played| Load::of_moves(played, &ranked, 1e6));
    let [metered, running] = print_bill("dollars a million moves", STYLE_NAMES, loads, &function);
    let more_for_json =
        |it: &Played| (it.json_writes - it.moves.writes) / it.moves.requests * 1e6 * WRITE_UNIT;
    let [first, second] = [0, 1].map(|at| metered[at] + more_for_json(&styles[at]));
    println!(
        "Baseline: as plain JSON, requests and capacity units cost {first:.2} and {second:.2}.\n"
    );
    let loads = [1e3, 1e6].map(|players| Load::of_month(&styles[1], &ranked, players));
    print_bill("dollars a month; daily players", ["1,000", "1,000,000"], loads, &function);
    for (name, dollars) in STYLE_NAMES.iter().zip(running) {
        targets.at_most(&format!("dollars a million moves with duration, {name}"), dollars, 2.35);
    }
    Ok(())
}
