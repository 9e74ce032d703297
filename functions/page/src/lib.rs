//! The web page's files, embedded in the binaries that serve them.

#![warn(missing_docs)]

use puzzlebox_api::Asset;

/// The page, for [`puzzlebox_api::routes::page`].
pub static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The same as names and bytes: `index.html`, `api.js`, and the assets as `NAME.FINGERPRINT.EXT`.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
