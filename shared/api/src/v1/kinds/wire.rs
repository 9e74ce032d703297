//! What a game must say to be played over HTTP.

use puzzlebox_games::Game;
use puzzlebox_service::{Replay, Snapshot};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::input::fields::BadField;

/// The JSON forms of a game's values. Their names and doc comments go into the OpenAPI document.
///
/// Custom settings need no form: they are made from [`Game::SETTINGS`].
pub trait Wire: Game {
    /// A struct with `deny_unknown_fields`.
    type WireLayout: DeserializeOwned + Serialize + ToSchema;
    /// A struct with `deny_unknown_fields`.
    type WireMove: DeserializeOwned + Serialize + ToSchema;
    type WireState: Serialize + ToSchema;
    /// It holds the next move as `move`. Its required fields must tell it from other games' hints.
    type WireHint: Serialize + ToSchema;
    type WireStats: Serialize + ToSchema;

    fn read_layout(wire: Self::WireLayout) -> Result<Self::Layout, BadField>;
    fn write_layout(layout: &Self::Layout) -> Self::WireLayout;

    /// Refuses only what is no move of any puzzle. The rest is for [`Game::check`].
    fn read_move(wire: Self::WireMove) -> Result<Self::Move, BadField>;
    fn write_move(mv: Self::Move) -> Self::WireMove;

    /// `game` has the rivals, the winner and the deadline.
    fn write_state(view: &Self::View, game: &Snapshot) -> Self::WireState;

    /// `None` if the hint holds no move.
    fn write_hint(hint: Self::Hint, view: &Self::View) -> Option<Self::WireHint>;

    fn write_stats(review: &Self::Review, replay: &Replay) -> Self::WireStats;
}
