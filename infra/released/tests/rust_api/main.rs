//! A program written against release 0.1.0. It uses every item that `cargo doc` showed then.
//!
//! If a change stops these tests compiling or passing, mend the change and leave the tests alone:
//! docs/compatibility.md says how to grow the API without breaking it.

// Released signatures are spelt out in full.
#![allow(clippy::type_complexity)]

#[macro_use]
mod shapes;

mod api;
mod dynamo;
mod embedded;
mod functions;
mod games;
mod page;
mod patterns;
mod service;
