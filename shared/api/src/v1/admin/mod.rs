//! The operator's routes. Each handler takes [`Admitted`](crate::input::extract::Admitted) first,
//! so nothing else of a request is read until its key has been checked.

pub mod records;
pub mod review;
pub mod settings;
pub mod users;
