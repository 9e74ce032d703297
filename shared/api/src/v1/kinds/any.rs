//! The wire forms of whichever game, made from the list of games. This is the only place in the
//! API that tells games apart.

use std::borrow::Cow;

use puzzlebox_games::{AnyHint, AnyLayout, AnyMove, AnyReview, AnyView, Kind, list_games};
use puzzlebox_service::{Replay, Snapshot};
use serde::Serialize;
use serde_aux::serde_introspection::serde_introspect;
use serde_json::Value;
use utoipa::openapi::{OneOf, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::wire::Wire;
use crate::input::fields::{BadField, parse_at};
use crate::input::unset::is_unset;

/// An enum of one of [`Wire`]'s forms, which is sent as that form alone.
macro_rules! one_of {
    ($name:ident, $form:ident, $description:literal, $($(#[$cfg:meta])? $game:ident),+) => {
        #[doc = $description]
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum $name {
            $($(#[$cfg])? $game(<$game as Wire>::$form)),+
        }

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let names = [$($(#[$cfg])? <$game as Wire>::$form::name()),+];
                let items = names.map(|name| Ref::from_schema_name(name).into()).into();
                Schema::OneOf(OneOf { items, description: Some($description.into()), ..OneOf::new() }).into()
            }
        }

        impl ToSchema for $name {
            fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
                $($(#[$cfg])? add_schema::<<$game as Wire>::$form>(schemas);)+
            }
        }
    };
}

macro_rules! forms {
    ($($(#[$cfg:meta])? $number:literal => $module:ident::$game:ident,)+) => {
        $($(#[$cfg])? use puzzlebox_games::$module::$game;)+

        one_of!(Layout, WireLayout, "A whole puzzle. Which form depends on `kind`.", $($(#[$cfg])? $game),+);
        one_of!(Move, WireMove, "One move. Which form depends on the game's `kind`.", $($(#[$cfg])? $game),+);
        one_of!(State, WireState, "What the caller may know of the puzzle. Which form depends on `kind`.", $($(#[$cfg])? $game),+);
        one_of!(Hint, WireHint, "The best next move. Which form depends on the game's `kind`.", $($(#[$cfg])? $game),+);
        one_of!(Stats, WireStats, "How a finished game went. Which form depends on `kind`.", $($(#[$cfg])? $game),+);

        impl Layout {
            pub fn of(layout: &AnyLayout) -> Self {
                match layout { $($(#[$cfg])? AnyLayout::$game(it) => Self::$game($game::write_layout(it))),+ }
            }

            fn fields(kind: Kind) -> &'static [&'static str] {
                match kind { $($(#[$cfg])? Kind::$game => serde_introspect::<<$game as Wire>::WireLayout>()),+ }
            }

            pub fn read(kind: Kind, value: &Value) -> Result<AnyLayout, BadField> {
                let value = without_other_games(kind, value, Self::fields);
                let layout = match kind {
                    $($(#[$cfg])? Kind::$game => $game::read_layout(parse_at("layout", &value)?).map(AnyLayout::$game)),+
                };
                layout.map_err(|field| field.within("layout"))
            }
        }

        impl Move {
            pub fn of(mv: AnyMove) -> Self {
                match mv { $($(#[$cfg])? AnyMove::$game(it) => Self::$game($game::write_move(it))),+ }
            }

            fn fields(kind: Kind) -> &'static [&'static str] {
                match kind { $($(#[$cfg])? Kind::$game => serde_introspect::<<$game as Wire>::WireMove>()),+ }
            }

            fn read_as(kind: Kind, place: &str, value: &Value) -> Result<AnyMove, BadField> {
                let value = without_other_games(kind, value, Self::fields);
                let mv = match kind {
                    $($(#[$cfg])? Kind::$game => $game::read_move(parse_at(place, &value)?).map(AnyMove::$game)),+
                };
                mv.map_err(|field| field.within(place))
            }
        }

        impl State {
            pub fn of(game: &Snapshot) -> Self {
                match &game.view { $($(#[$cfg])? AnyView::$game(view) => Self::$game($game::write_state(view, game))),+ }
            }
        }

        impl Hint {
            pub fn of(view: &AnyView, hint: AnyHint) -> Option<Self> {
                match (hint, view) {
                    $($(#[$cfg])? (AnyHint::$game(hint), AnyView::$game(view)) => $game::write_hint(hint, view).map(Self::$game),)+
                    _ => None,
                }
            }
        }

        impl Stats {
            pub fn of(replay: &Replay) -> Self {
                match &replay.review { $($(#[$cfg])? AnyReview::$game(it) => Self::$game($game::write_stats(it, replay))),+ }
            }
        }
    };
}

list_games!(forms);

impl Move {
    /// Reads what stands at `place` in a request as a move of `kind`.
    ///
    /// What has none of that game's fields, and is a whole move of another, is returned as that.
    /// The rules then refuse it as an illegal move, and name both games.
    pub fn read(kind: Kind, place: &str, value: &Value) -> Result<AnyMove, BadField> {
        if Self::fields(kind).iter().any(|field| value.get(field).is_some()) {
            return Self::read_as(kind, place, value);
        }
        let of_another =
            Kind::ALL.iter().find_map(|&other| Self::read_as(other, place, value).ok());
        of_another
            .ok_or_else(|| BadField(format!("{place} must be {}, not {value}", Self::shape(kind))))
    }

    /// Such as `{action, row, col}`.
    pub fn shape(kind: Kind) -> String {
        format!("{{{}}}", Self::fields(kind).join(", "))
    }
}

/// Leaves out the fields that only other games have, if they are unset.
fn without_other_games(
    kind: Kind,
    value: &Value,
    fields_of: fn(Kind) -> &'static [&'static str],
) -> Cow<'_, Value> {
    let is_stray = |(field, value): (&String, &Value)| {
        let has_it = |kind| fields_of(kind).contains(&field.as_str());
        is_unset(value) && !has_it(kind) && Kind::ALL.iter().copied().any(has_it)
    };
    match value.as_object() {
        Some(fields) if fields.iter().any(is_stray) => {
            let kept = fields.iter().filter(|&field| !is_stray(field));
            Cow::Owned(kept.map(|(field, value)| (field.clone(), value.clone())).collect())
        }
        _ => Cow::Borrowed(value),
    }
}

fn add_schema<T: ToSchema>(schemas: &mut Vec<(String, RefOr<Schema>)>) {
    schemas.push((T::name().into(), T::schema()));
    T::schemas(schemas);
}
