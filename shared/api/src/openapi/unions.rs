//! Splits a schema that stands for any game into a union, with a member for each game.
//!
//! A handler has one type, such as a `Game` whose `state` is any game's `State`. A generated client
//! wants a `MinesweeperGame` whose `state` is a `MinesweeperState`. So each member is a copy of the
//! handler's schema, in which every choice among the games has been made.

use puzzlebox_games::Kind;
use serde_json::{Map, Value, json};

const REFERENCE: &str = "#/components/schemas/";

/// The document's schemas, and which of them stand for any game.
pub(super) struct Unions<'a> {
    pub(super) schemas: &'a mut Value,
    /// Each has a `oneOf` with a member for each game, in the order of [`Kind::ALL`].
    names: Vec<&'static str>,
}

impl<'a> Unions<'a> {
    /// `names` are those of the schemas that are such unions already.
    pub(super) fn new(schemas: &'a mut Value, names: &[&'static str]) -> Self {
        Self { schemas, names: names.to_vec() }
    }

    /// Splits the schema called `name`. Its members are called `pattern`, with their game's name in
    /// place of `*`, and `amend` has the last word on each.
    pub(super) fn split(
        &mut self,
        name: &'static str,
        pattern: &str,
        amend: impl Fn(Kind, &mut Value),
    ) {
        let whole = self.schemas[name].take();
        let (mut members, mut by_kind) = (Vec::new(), Map::new());
        for (place, &kind) in Kind::ALL.iter().enumerate() {
            let mut member = self.flattened(place, &whole);
            self.choose(place, kind, &mut member);
            amend(kind, &mut member);
            let member_name = name_for(kind, pattern);
            if member["properties"].get("kind").is_some() {
                by_kind.insert(kind.name().into(), reference(&member_name)["$ref"].take());
            }
            members.push(reference(&member_name));
            self.schemas[member_name] = member;
        }
        let union = &mut self.schemas[name];
        union["oneOf"] = members.into();
        if let Some(description) = whole.get("description") {
            union["description"] = description.clone();
        }
        if !by_kind.is_empty() {
            union["discriminator"] = json!({"propertyName": "kind", "mapping": by_kind});
        }
        self.names.push(name);
    }

    /// Makes each reference within `schema` that could mean any game mean `kind`.
    fn choose(&self, place: usize, kind: Kind, schema: &mut Value) {
        match target_of(schema) {
            Some("Kind") => *schema = json!({"type": "string", "const": kind.name()}),
            Some("Preset") => schema["$ref"] = reference(&name_for(kind, "*Preset"))["$ref"].take(),
            Some(union) if self.names.contains(&union) => {
                schema["$ref"] = self.schemas[union]["oneOf"][place]["$ref"].clone();
            }
            _ => match schema {
                Value::Array(parts) => parts.iter_mut().for_each(|it| self.choose(place, kind, it)),
                Value::Object(parts) => {
                    parts.values_mut().for_each(|it| self.choose(place, kind, it));
                }
                _ => {}
            },
        }
    }

    /// One object in place of an `allOf`. Generators do not agree on how to merge those in a union.
    fn flattened(&self, place: usize, schema: &Value) -> Value {
        if let Some(name) = target_of(schema) {
            let target = &self.schemas[name];
            let is_union = self.names.contains(&name);
            return self.flattened(place, if is_union { &target["oneOf"][place] } else { target });
        }
        let Some(parts) = schema["allOf"].as_array() else { return schema.clone() };
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for part in parts.iter().map(|part| self.flattened(place, part)) {
            properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
            required.extend(part["required"].as_array().cloned().unwrap_or_default());
        }
        json!({"type": "object", "properties": properties, "required": required})
    }
}

/// `pattern` with the game's name in place of `*`: `New*Game` may give `NewLightsOutGame`.
pub(super) fn name_for(kind: Kind, pattern: &str) -> String {
    pattern.replace('*', &kind.name().split('-').map(capitalised).collect::<String>())
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("{REFERENCE}{name}")})
}

fn target_of(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(REFERENCE)
}
