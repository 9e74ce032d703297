//! The web page's files and the OpenAPI document.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG};
use axum::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use puzzlebox_service::Service;
use sha2::{Digest, Sha256};

use crate::error::ApiError;
use crate::input::extract::Segments;
use crate::output::unless_unchanged;

/// One file of a web page. The one that is named `index.html` is the page itself.
///
/// ```
/// use puzzlebox_api::{Asset, routes};
///
/// let site = routes::page(&[
///     Asset::plain("index.html", br#"<script src="assets/main.3f9a.js"></script>"#),
///     Asset::fingerprinted("main.3f9a.js", b"document.title = 'Puzzles';"),
/// ]);
/// assert_eq!(site.name, "site");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    name: &'static str,
    bytes: &'static [u8],
    cache_control: &'static str,
}

impl Asset {
    /// A file that browsers ask about each time, since it may have changed.
    pub const fn plain(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes, cache_control: "public, no-cache" }
    }

    /// A file whose name changes whenever its bytes do, so that browsers may keep it for good.
    pub const fn fingerprinted(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes, cache_control: "public, max-age=31536000, immutable" }
    }
}

pub type Assets = Arc<[File]>;

/// The web page.
#[utoipa::path(get, path = "/", tag = "Site", operation_id = "get_page", responses(
    (status = 200, description = "The page.", content_type = "text/html", body = String),
    (status = 304, description = "Unchanged since the `ETag` in `If-None-Match`."),
))]
pub async fn page(
    files: Assets,
    State(service): State<Service>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    Ok(named(&files, "index.html")?.respond(&headers, service.socket_url()))
}

/// One of the web page's files.
#[utoipa::path(get, path = "/assets/{file}", tag = "Site", operation_id = "get_asset",
    params(("file" = String, Path, description = "The file's name.", example = "api.js")),
    responses(
        (status = 200, description = "The file.", content((String = "text/javascript"), (String = "text/css"), ("*/*"))),
        (status = 304, description = "Unchanged since the `ETag` in `If-None-Match`."),
    ),
)]
pub async fn asset(
    files: Assets,
    Segments(name): Segments<String>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    Ok(named(&files, &name)?.respond(&headers, None))
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "Site", operation_id = "get_openapi", responses(
    (status = 200, description = "OpenAPI 3.1.", body = Object, example = json!({"openapi": "3.1.0"})),
    (status = 304, description = "Unchanged since the `ETag` in `If-None-Match`."),
))]
pub async fn openapi(document: &'static File, headers: HeaderMap) -> Response {
    document.respond(&headers, None)
}

fn named<'a>(files: &'a [File], name: &str) -> Result<&'a File, ApiError> {
    files.iter().find(|file| file.asset.name == name).ok_or_else(ApiError::no_route)
}

/// An asset, with what is worked out from it. Each part waits for the first request that needs it,
/// and is then kept, since the function that serves the page has little CPU.
pub struct File {
    asset: Asset,
    hash: OnceLock<u64>,
    style_sources: OnceLock<String>,
}

impl From<Asset> for File {
    fn from(asset: Asset) -> Self {
        Self { asset, hash: OnceLock::new(), style_sources: OnceLock::new() }
    }
}

impl File {
    fn respond(&self, request: &HeaderMap, socket_url: Option<&str>) -> Response {
        let Asset { bytes, cache_control, .. } = self.asset;
        let hash = self.hash.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            bytes.hash(&mut hasher);
            hasher.finish()
        });
        // A strong tag would promise the very same bytes, whether compressed or not.
        let tag = format!("W/\"{hash:016x}\"");
        let response =
            unless_unchanged(request, &tag, || ([(CONTENT_TYPE, self.content_type())], bytes));
        let headers = [
            (CACHE_CONTROL, cache_control),
            (REFERRER_POLICY, "no-referrer"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        let policy = self.policy(socket_url);
        (headers, [(ETAG, tag), (CONTENT_SECURITY_POLICY, policy)], response).into_response()
    }

    fn content_type(&self) -> &'static str {
        match self.asset.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        }
    }

    fn policy(&self, socket_url: Option<&str>) -> String {
        let styles = self.style_sources.get_or_init(|| inline_style_sources(self.asset));
        let sockets = socket_url.and_then(socket_source).unwrap_or_default();
        format!(
            "default-src 'none'; script-src 'self'; style-src 'self'{styles}; \
             img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
             require-trusted-types-for 'script'; connect-src 'self'{sockets}"
        )
    }
}

/// Allows the `<style>` elements that a page is served with, each by its hash, and no others.
fn inline_style_sources(Asset { name, bytes, .. }: Asset) -> String {
    let page = if name.ends_with(".html") { str::from_utf8(bytes).unwrap_or("") } else { "" };
    let styles = page.split("<style>").skip(1).filter_map(|rest| rest.split_once("</style>"));
    styles.map(|(it, _)| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(it)))).collect()
}

fn socket_source(url: &str) -> Option<String> {
    let url = Uri::try_from(url).ok()?;
    Some(format!(" {}://{}", url.scheme()?, url.authority()?))
}
