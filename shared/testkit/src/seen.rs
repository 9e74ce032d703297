//! A record of one call to the database.

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Seen {
    pub operation: String,
    pub request: Value,
    /// Capacity units, those of the index included. A refused write reports none.
    pub units: f64,
}

/// The capacity units that a reply reports, for one table or for several.
pub fn units_in(reply: &Value) -> f64 {
    let consumed = &reply["ConsumedCapacity"];
    let tables = consumed.as_array().map_or(std::slice::from_ref(consumed), Vec::as_slice);
    tables.iter().filter_map(|table| table["CapacityUnits"].as_f64()).sum()
}

impl Seen {
    pub fn is_write(&self) -> bool {
        matches!(
            self.operation.as_str(),
            "PutItem" | "UpdateItem" | "DeleteItem" | "TransactWriteItems"
        )
    }

    /// The calls that this one is made of, by the names that IAM knows them by, with their bodies.
    pub fn parts(&self) -> Vec<(String, &Value)> {
        let Some(parts) = self.request["TransactItems"].as_array() else {
            return vec![(self.operation.clone(), &self.request)];
        };
        let parts = parts.iter().filter_map(Value::as_object).flatten();
        parts.map(|(action, body)| (format!("{action}Item"), body)).collect()
    }

    /// Each IAM action that the call needs, with its table or `TABLE/index/INDEX`.
    pub fn permissions(&self) -> Vec<(String, String)> {
        if let Some(tables) = self.request["RequestItems"].as_object() {
            return tables.keys().map(|table| (self.operation.clone(), table.clone())).collect();
        }
        let resource = |body: &Value| {
            let table = body["TableName"].as_str().unwrap_or_default();
            body["IndexName"]
                .as_str()
                .map_or(table.to_owned(), |index| format!("{table}/index/{index}"))
        };
        self.parts().into_iter().map(|(action, body)| (action, resource(body))).collect()
    }
}
