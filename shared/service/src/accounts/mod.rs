//! Signing up and in, keys, names, profiles, a user's games, and leaving.

pub(crate) mod deletion;
pub(crate) mod export;
pub(crate) mod history;
pub(crate) mod keys;
pub(crate) mod listed;
pub(crate) mod names;
pub(crate) mod profile;
pub(crate) mod renaming;
pub(crate) mod sign_in;
pub(crate) mod sign_up;

pub use self::deletion::delete;
pub use self::export::export;
pub use self::history::history;
pub use self::keys::{access, add_key, replace_key, revoke_key};
pub use self::profile::{profile, public_profile};
pub use self::renaming::rename;
pub use self::sign_in::{sign_in, unlink};
pub use self::sign_up::sign_up;
