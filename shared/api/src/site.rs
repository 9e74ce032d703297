//! The web page's files and the OpenAPI document.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG};
use axum::http::header::{REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, Uri};
use axum::response::{IntoResponse, Response};
use puzzlebox_service::Service;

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

pub type Assets = Arc<[Asset]>;

/// It ends with `connect-src`, so that the page's can go on with where its sockets are.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; connect-src 'self'";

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
    let mut response = named(&files, "index.html", &headers)?;
    if let Some(policy) = service.socket_url().and_then(policy_with_sockets_at) {
        response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy);
    }
    Ok(response)
}

fn policy_with_sockets_at(url: &str) -> Option<HeaderValue> {
    let url = Uri::try_from(url).ok()?;
    format!("{POLICY} {}://{}", url.scheme()?, url.authority()?).try_into().ok()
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
    named(&files, &name, &headers)
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "Site", operation_id = "get_openapi", responses(
    (status = 200, description = "OpenAPI 3.1.", body = Object, example = json!({"openapi": "3.1.0"})),
    (status = 304, description = "Unchanged since the `ETag` in `If-None-Match`."),
))]
pub async fn openapi(document: &'static str, headers: HeaderMap) -> Response {
    file(Asset::plain("openapi.json", document.as_bytes()), &headers)
}

fn named(files: &[Asset], name: &str, request: &HeaderMap) -> Result<Response, ApiError> {
    let &asset = files.iter().find(|file| file.name == name).ok_or_else(ApiError::no_route)?;
    Ok(file(asset, request))
}

fn file(Asset { name, bytes, cache_control }: Asset, request: &HeaderMap) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let tag = format!("\"{:016x}\"", hasher.finish());
    let headers = [
        (CACHE_CONTROL, cache_control),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let response = unless_unchanged(request, &tag, || ([(CONTENT_TYPE, content_type)], bytes));
    (headers, [(ETAG, tag)], response).into_response()
}
