//! The routes under `/v1/admin`.

mod accounts;
mod bans;
mod key;
mod review;
mod settings;
mod statistics;
mod verdicts;
