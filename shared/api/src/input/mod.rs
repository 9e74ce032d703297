//! Reading requests as people send them.

pub mod body;
pub mod extract;
pub mod fields;
pub mod unset;
pub mod values;
