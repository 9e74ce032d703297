//! Gzip for large answers. An HTTP API compresses nothing itself, so the router does.
//!
//! A compressed answer's length can give away a secret that stands beside an attacker's text, if
//! they can have it sent again and again. No other site can make a browser send a player's key, which
//! is not a cookie, and the answers that hold a key are too small to be compressed.

use std::io::Write;

use axum::Router;
use axum::http::header::{ACCEPT_ENCODING, VARY};
use axum::http::{Extensions, HeaderMap, HeaderValue, StatusCode, Version};
use axum::middleware::map_response;
use axum::response::Response;
use flate2::write::GzEncoder;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{Predicate, SizeAbove};

/// Twice an expert game of Minesweeper, so that no ordinary move pays for compression.
const SMALLEST_COMPRESSED_BYTES: u16 = 2048;
/// It makes a 200 KB hint 2 KB. The next level saves one more, and takes five times as long.
const LEVEL: i32 = 1;

pub fn compress_large_answers(router: Router) -> Router {
    let is_left_to_us =
        |_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions| !varies_by_coding(headers);
    let gzip = CompressionLayer::new()
        .quality(CompressionLevel::Precise(LEVEL))
        .compress_when(SizeAbove::new(SMALLEST_COMPRESSED_BYTES).and(is_left_to_us));
    router.layer(gzip).layer(map_response(complete_vary))
}

fn varied(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    headers.get_all(VARY).iter().filter_map(|names| names.to_str().ok())
}

fn varies_by_coding(headers: &HeaderMap) -> bool {
    varied(headers).any(|names| names.eq_ignore_ascii_case(ACCEPT_ENCODING.as_str()))
}

async fn complete_vary(mut response: Response) -> Response {
    // A cache puts a 304's headers on the answer that it holds, which may be compressed.
    if response.status() == StatusCode::NOT_MODIFIED && !varies_by_coding(response.headers()) {
        response.headers_mut().append(VARY, ACCEPT_ENCODING.into());
    }
    // Lambda's answer to an HTTP API keeps only the first line of each header.
    let lines: Vec<_> = varied(response.headers()).collect();
    if lines.len() > 1
        && let Ok(line) = HeaderValue::try_from(lines.join(", "))
    {
        response.headers_mut().insert(VARY, line);
    }
    response
}

/// Whether `Accept-Encoding` allows gzip, by its name or else by `*`.
pub fn accepts_gzip(request: &HeaderMap) -> bool {
    let weight_of = |wanted: &str| {
        let lines = request.get_all(ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
        lines.flat_map(|line| line.split(',')).find_map(|offer| {
            let (coding, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            let weight = weight.split_once('=').and_then(|(_, it)| it.trim().parse().ok());
            coding.trim().eq_ignore_ascii_case(wanted).then_some(weight.unwrap_or(0.0))
        })
    };
    weight_of("gzip").or_else(|| weight_of("*")).is_some_and(|weight: f32| weight > 0.0)
}

/// For a file, which is compressed once and sent many times, and so is worth a higher level.
pub fn gzipped(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).ok()
}
