//! Signing up, keys, profiles, a user's games, and leaving.

mod deletion;
pub(crate) mod export;
pub(crate) mod history;
mod keys;
mod listed;
pub(crate) mod profile;
pub(crate) mod sign_up;

pub use self::deletion::delete;
pub use self::export::export;
pub use self::history::history;
pub use self::keys::replace_key;
pub use self::profile::profile;
pub use self::sign_up::sign_up;
