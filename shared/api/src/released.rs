//! The released forms that cannot grow, as translations of today's. Nothing else here uses them.

use puzzlebox_service::{Error, Failure};

use crate::error::ApiError;
use crate::site::Asset;

/// A web page as plain names and bytes. `index.html` is the page, and the rest are its assets. One
/// that is named `NAME.FINGERPRINT.EXT` is an [`Asset::fingerprinted`].
pub type Files = &'static [(&'static str, &'static [u8])];

pub(crate) fn assets_of(files: Files) -> Vec<Asset> {
    let asset = |&(name, bytes): &(&'static str, _)| match name.split('.').count() {
        3 => Asset::fingerprinted(name, bytes),
        _ => Asset::plain(name, bytes),
    };
    files.iter().map(asset).collect()
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}
