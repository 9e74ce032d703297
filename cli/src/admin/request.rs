//! One request to an operator's route, before it has a server or a key.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use ureq::http::Method;

/// A dot is escaped too, so that a name of dots is not taken for a step up the path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

pub struct Request {
    pub method: Method,
    /// The path and the query, percent-encoded.
    pub target: String,
    pub body: Option<Value>,
}

impl Request {
    /// `segments` are the parts of the path after `/v1/admin`.
    pub fn new(method: Method, segments: &[&str]) -> Self {
        let path: String = segments.iter().map(|it| format!("/{}", escape(it))).collect();
        Self { method, target: format!("/v1/admin{path}"), body: None }
    }

    /// Adds a parameter, if it has a value.
    pub fn query(mut self, name: &str, value: Option<impl ToString>) -> Self {
        if let Some(value) = value {
            let separator = if self.target.contains('?') { '&' } else { '?' };
            self.target += &format!("{separator}{name}={}", escape(&value.to_string()));
        }
        self
    }

    /// Adds a field to the body, unless it is `None`.
    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.body.get_or_insert_default()[name] = value;
        }
        self
    }
}

fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}
