//! Closed sets of words, which the OpenAPI document shows as named enums.
//!
//! A field that holds one of them stays text in Rust, because a request may spell it in any letter
//! case. It names its set with `#[schema(value_type = ...)]`.

use puzzlebox_games::fair_play;
use puzzlebox_service::model::Ranking;
use utoipa::openapi::{Object, RefOr, Schema, Type};

/// Declares a type that has no values, and whose schema is an enum of the given words.
macro_rules! closed_set {
    ($(#[doc = $doc:literal])+ $name:ident = $words:expr) => {
        $(#[doc = $doc])+
        pub enum $name {}

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::words::schema_of(concat!($($doc),+), $words)
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}
pub(crate) use closed_set;

/// An enum of `words`, without their repeats.
pub fn schema_of(
    description: &str,
    words: impl IntoIterator<Item = impl Into<String>>,
) -> RefOr<Schema> {
    let mut distinct = Vec::<String>::new();
    for word in words.into_iter().map(Into::into) {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    let schema = Object::builder().schema_type(Type::String).enum_values(Some(distinct));
    schema.description(Some(description.trim())).into()
}

/// The names of every game's presets.
pub fn presets() -> impl Iterator<Item = &'static str> {
    puzzlebox_games::Kind::ALL.iter().flat_map(|kind| kind.presets()).map(|preset| preset.name)
}

closed_set! {
    /// Which game.
    Kind = puzzlebox_games::Kind::ALL.iter().map(|kind| kind.name())
}

closed_set! {
    /// A preset of any game.
    Preset = presets()
}

closed_set! {
    /// `fair` and `suspect` count in every ranking, `unfair` in the open ones only, and `void` in
    /// none.
    Verdict = fair_play::Verdict::ALL.iter().map(|verdict| verdict.name())
}

closed_set! {
    /// `points`, `KIND-PRESET` for a preset's best times, or `daily-KIND`.
    RankingName = Ranking::all().iter().map(Ranking::name)
}
