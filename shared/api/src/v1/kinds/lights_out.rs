//! Lights Out on the wire.

use puzzlebox_games::lights_out::{Lights, LightsOut, Press, Review, View};
use puzzlebox_service::{Replay, Snapshot};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::Wire;
use crate::input::fields::BadField;
use crate::input::values::Whole;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LightsOutLayout {
    /// 5 strings of 5: `*` is lit and `.` is dark. They must be solvable, and not all dark.
    #[schema(min_items = 5, max_items = 5, example = json!(["**...", "*....", ".....", ".....", "....."]))]
    lights: Vec<String>,
}

/// Toggles that light and the four beside it.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LightsOutMove {
    #[schema(value_type = u32, maximum = 4)]
    row: Whole,
    #[schema(value_type = u32, maximum = 4)]
    col: Whole,
}

#[derive(Serialize, ToSchema)]
pub struct LightsOutState {
    /// A string for each row: `*` is lit and `.` is dark.
    lights: Vec<String>,
    /// How many have been made.
    moves: usize,
}

#[derive(Serialize, ToSchema)]
pub struct LightsOutHint {
    r#move: LightsOutMove,
    /// The fewest presses that put all the lights out, in any order.
    solution: Vec<LightsOutMove>,
}

#[derive(Serialize, ToSchema)]
pub struct LightsOutStats {
    /// How many were made.
    presses: usize,
    /// The fewest that would have done.
    shortest: usize,
}

impl Wire for LightsOut {
    type WireLayout = LightsOutLayout;
    type WireMove = LightsOutMove;
    type WireState = LightsOutState;
    type WireHint = LightsOutHint;
    type WireStats = LightsOutStats;

    fn read_layout(wire: LightsOutLayout) -> Result<Lights, BadField> {
        Lights::parse(&wire.lights).map_err(|cause| BadField::named("lights", cause))
    }

    fn write_layout(lights: &Lights) -> LightsOutLayout {
        LightsOutLayout { lights: lights.rows() }
    }

    fn read_move(wire: LightsOutMove) -> Result<Press, BadField> {
        Ok(Press::new(wire.row.0, wire.col.0))
    }

    fn write_move(press: Press) -> LightsOutMove {
        LightsOutMove { row: Whole(press.row), col: Whole(press.col) }
    }

    fn write_state(view: &View, _: &Snapshot) -> LightsOutState {
        LightsOutState { lights: view.lights.rows(), moves: view.moves }
    }

    fn write_hint(solution: Vec<Press>, _: &View) -> Option<LightsOutHint> {
        Some(LightsOutHint {
            r#move: Self::write_move(*solution.first()?),
            solution: solution.into_iter().map(Self::write_move).collect(),
        })
    }

    fn write_stats(review: &Review, _: &Replay) -> LightsOutStats {
        LightsOutStats { presses: review.moves, shortest: review.shortest }
    }
}
