//! Jobs done on several threads and printed in order, for `generate`, `solve` and `judge`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

const MAX_THREADS: i64 = 1024;
/// How far the threads may run ahead of a slow job or a slow reader. This bounds the memory.
const JOBS_AHEAD: usize = 1024;
const WRITE_BYTES: usize = 64 * 1024;
const REDRAW_EVERY: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct Threads {
    /// How many threads work; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

/// Where one job's lines will arrive.
type Ticket = Receiver<Result<Vec<String>>>;

/// A count of the lines printed, drawn on standard error if that is a terminal.
pub fn progress(total: Option<u64>, verb: &'static str) -> ProgressBar {
    // Each starts with a return, so that the two of `generate | solve` share one line.
    let template = match total {
        Some(_) => "\r{bar:30} {human_pos}/{human_len} {msg}, {eta} left",
        None => "\r{spinner} {human_pos} {msg} in {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(style).with_message(verb);
    if !bar.is_hidden() {
        bar.enable_steady_tick(REDRAW_EVERY);
    }
    bar
}

/// Prints the lines that `work` makes of each job, in the jobs' order, up to the first failure.
///
/// The threads are not joined: after a failure, one may be deep in a search or waiting for input.
pub fn print_in_order<Job>(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    work: impl Fn(Job) -> Result<Vec<String>> + Send + Sync + 'static,
    threads: &Threads,
    progress: ProgressBar,
) -> Result<()> {
    let (queue, tickets) = mpsc::sync_channel(JOBS_AHEAD);
    let shared = Arc::new((Mutex::new(jobs.fuse()), work));
    for queue in vec![queue; threads.count()] {
        let shared = Arc::clone(&shared);
        let worker = move || {
            let (jobs, work) = &*shared;
            while let Some((job, reply)) = next_job(jobs, &queue) {
                let _ = reply.send(work(job));
            }
        };
        thread::Builder::new().spawn(worker).context("cannot start that many --threads")?;
    }
    let mut output = Output { unwritten: String::new(), progress };
    let printed = output.print(&tickets);
    output.progress.finish_and_clear();
    output.flush().and(printed)
}

/// Queues the job's ticket while it holds the lock, so that tickets are in the jobs' order.
fn next_job<Job>(
    jobs: &Mutex<impl Iterator<Item = Job>>,
    queue: &SyncSender<Ticket>,
) -> Option<(Job, SyncSender<Result<Vec<String>>>)> {
    let mut jobs = jobs.lock().ok()?;
    let job = jobs.next()?;
    let (reply, ticket) = mpsc::sync_channel(1);
    queue.send(ticket).ok()?;
    Some((job, reply))
}

struct Output {
    unwritten: String,
    progress: ProgressBar,
}

impl Output {
    fn print(&mut self, tickets: &Receiver<Ticket>) -> Result<()> {
        while let Some(ticket) = self.receive(tickets)? {
            let lines = self.receive(&ticket)?.context("a thread stopped before its result")??;
            self.unwritten.extend(lines.iter().flat_map(|line| [line, "\n"]));
            self.progress.inc(lines.len() as u64);
            if self.unwritten.len() >= WRITE_BYTES {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Writes out before it waits: the reader may be waiting too, to send its next line.
    fn receive<T>(&mut self, from: &Receiver<T>) -> Result<Option<T>> {
        if let Ok(ready) = from.try_recv() {
            return Ok(Some(ready));
        }
        self.flush()?;
        Ok(from.recv().ok())
    }

    fn flush(&mut self) -> Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let write = || io::stdout().write_all(self.unwritten.as_bytes());
        let shares_screen = !self.progress.is_hidden() && io::stdout().is_terminal();
        let written = if shares_screen { self.progress.suspend(write) } else { write() };
        self.unwritten.clear();
        written.context("cannot write the output")
    }
}
