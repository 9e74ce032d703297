//! An operation's errors. A handler lists only the codes that are its own, as `x-errors`. The ones
//! that follow from having a body, a key, a cursor or a store are added here.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::code::Code;

/// An entry of `x-errors`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Listed {
    WithUsualStatus(Code),
    WithStatus(u16, Code),
}

pub(super) fn describe(method: &str, operation: &mut Value) {
    let own = operation.as_object_mut().and_then(|fields| fields.remove("x-errors"));
    let own = own.map_or(Ok(Vec::new()), serde_json::from_value).expect("x-errors holds codes");
    let mut by_status = BTreeMap::<u16, Vec<Code>>::new();
    for listed in own.into_iter().chain(implied(method, operation).map(Listed::WithUsualStatus)) {
        let (status, code) = match listed {
            Listed::WithUsualStatus(code) => (code.usual_status().as_u16(), code),
            Listed::WithStatus(status, code) => (status, code),
        };
        by_status.entry(status).or_default().push(code);
    }
    for (status, codes) in by_status {
        operation["responses"][status.to_string()] = response(status, &codes);
    }
}

fn implied(method: &str, operation: &Value) -> impl Iterator<Item = Code> + use<> {
    let parameters = operation["parameters"].as_array().map_or(&[][..], Vec::as_slice);
    let (reads_body, takes_key) = (method != "get", operation.get("security").is_some());
    let is_operators = operation["tags"][0] == "Operator";
    let is_open_to_the_banned =
        matches!(operation["operationId"].as_str(), Some("export_account" | "delete_account"));
    let has_path_variable = parameters.iter().any(|parameter| parameter["in"] == "path");
    let codes = [
        (Code::BadField, reads_body || !parameters.is_empty()),
        (Code::BadJson, reads_body),
        (Code::BadEncoding, reads_body),
        (Code::BadCursor, parameters.iter().any(|parameter| parameter["name"] == "cursor")),
        (Code::MissingKey, takes_key),
        (Code::UnknownKey, takes_key),
        (Code::Banned, takes_key && !is_operators && !is_open_to_the_banned),
        // An empty or slashed path variable leads to no route at all.
        (Code::RouteNotFound, has_path_variable || is_operators),
        (Code::BodyTooLarge, reads_body),
        (Code::Unavailable, operation["tags"][0] != "Site"),
    ];
    codes.into_iter().filter_map(|(code, applies)| applies.then_some(code))
}

fn response(status: u16, codes: &[Code]) -> Value {
    let mut response = json!({
        "description": codes.iter().map(|code| format!("`{code}`")).collect::<Vec<_>>().join(", "),
        "content": {"application/json": {
            "schema": {"$ref": "#/components/schemas/Error"},
            "example": {"code": codes.first(), "message": "A sentence that names the cause."},
        }},
    });
    if matches!(status, 429 | 503) {
        let seconds = json!({"description": "Seconds to wait.", "required": true, "schema": {"type": "integer"}});
        response["headers"] = json!({"Retry-After": seconds});
    }
    response
}
