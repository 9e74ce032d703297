//! Makes every kind of API Gateway event look alike to the router.
//!
//! A named stage may stand before the path. A REST API delivers path variables percent-encoded
//! and an HTTP API delivers them decoded, so a name with a `%` could be decoded twice. And
//! lambda_http panics on a host, scheme or query that does not make a valid URI.

use std::collections::HashMap;

use axum::http::HeaderMap;
use axum::http::header::ACCEPT_ENCODING;
use lambda_http::request::LambdaRequest;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Escapes text that was decoded.
const IN_DECODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
/// Escapes what a path or a query that is already encoded should not hold bare.
const IN_ENCODED: &AsciiSet =
    &IN_DECODED.remove(b'%').remove(b'/').remove(b'&').remove(b'=').remove(b'+');

pub(crate) fn normalise(event: &mut LambdaRequest) {
    match event {
        LambdaRequest::ApiGatewayV2(event) => {
            let context = &mut event.request_context;
            let template = event.route_key.as_deref().and_then(|key| key.split(' ').nth(1));
            let filled = template.and_then(|it| fill(it, &event.path_parameters, IN_DECODED));
            let stage = context.stage.take();
            event.raw_path =
                filled.or_else(|| Some(without_stage(event.raw_path.as_deref()?, stage)));
            event.raw_query_string =
                event.raw_query_string.as_deref().map(|it| encode(it, IN_ENCODED));
            context.domain_name = None;
            forget_host(&mut event.headers);
        }
        LambdaRequest::ApiGatewayV1(event) => {
            let context = &mut event.request_context;
            let filled = event
                .resource
                .as_deref()
                .and_then(|it| fill(it, &event.path_parameters, IN_ENCODED));
            // Unlike an HTTP API's, this path has no stage in it.
            context.stage = None;
            event.path = filled.or_else(|| Some(without_stage(event.path.as_deref()?, None)));
            // A REST API would pass compressed bytes on as base64 text, and can compress by itself.
            event.headers.remove(ACCEPT_ENCODING);
            event.multi_value_headers.remove(ACCEPT_ENCODING);
            context.domain_name = None;
            forget_host(&mut event.headers);
        }
        _ => {}
    }
}

/// The id that the request has in API Gateway's access log.
pub(crate) fn gateway_request_id(event: &LambdaRequest) -> Option<&str> {
    match event {
        LambdaRequest::ApiGatewayV2(event) => event.request_context.request_id.as_deref(),
        LambdaRequest::ApiGatewayV1(event) => event.request_context.request_id.as_deref(),
        _ => None,
    }
}

fn encode(text: &str, escapes: &'static AsciiSet) -> String {
    utf8_percent_encode(text, escapes).to_string()
}

fn forget_host(headers: &mut HeaderMap) {
    headers.remove("host");
}

/// The path that a route's template and its variables make, unless the route is a catch-all.
fn fill(
    template: &str,
    variables: &HashMap<String, String>,
    escapes: &'static AsciiSet,
) -> Option<String> {
    let segment =
        |segment: &str| match segment.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            Some(name) => Some(encode(variables.get(name)?, escapes)),
            None => Some(encode(segment, IN_ENCODED)),
        };
    let segments =
        template.strip_prefix('/')?.split('/').map(segment).collect::<Option<Vec<_>>>()?;
    Some(format!("/{}", segments.join("/")))
}

fn without_stage(path: &str, stage: Option<String>) -> String {
    let path = path.trim_start_matches('/');
    let after_stage = stage.and_then(|stage| path.strip_prefix(stage.as_str()));
    let path = after_stage.filter(|rest| rest.is_empty() || rest.starts_with('/')).unwrap_or(path);
    format!("/{}", encode(path.trim_start_matches('/'), IN_ENCODED))
}
