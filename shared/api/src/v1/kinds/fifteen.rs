//! The 15-puzzle on the wire.

use puzzlebox_games::fifteen::{Direction, Fifteen, Hint, Review, Tiles, View};
use puzzlebox_service::{Replay, Snapshot};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::Wire;
use crate::input::fields::BadField;
use crate::input::values::{Whole, one_of};
use crate::words::closed_set;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FifteenLayout {
    /// 3 rows of 3, or 4 of 4, with 0 as the blank. They must be solvable, and not yet solved.
    #[schema(value_type = Vec<Vec<u32>>, example = json!([[1, 2, 3], [4, 5, 0], [7, 8, 6]]))]
    tiles: Vec<Vec<Whole>>,
}

closed_set! {
    /// The way that the blank goes.
    FifteenDirection = Direction::ALL.map(Direction::name)
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FifteenMove {
    #[schema(value_type = FifteenDirection)]
    slide: String,
}

#[derive(Serialize, ToSchema)]
pub struct FifteenState {
    /// Rows, with 0 as the blank. The goal is the numbers in order, then the blank.
    #[schema(value_type = Vec<Vec<u32>>)]
    tiles: Vec<Vec<u8>>,
    /// How many have been made.
    moves: usize,
}

#[derive(Serialize, ToSchema)]
pub struct FifteenHint {
    r#move: FifteenMove,
    /// The directions from here to the goal.
    #[schema(value_type = Vec<FifteenDirection>)]
    solution: Vec<&'static str>,
    /// No solution is shorter.
    optimal: bool,
}

#[derive(Serialize, ToSchema)]
pub struct FifteenStats {
    moves: usize,
}

impl Wire for Fifteen {
    type WireLayout = FifteenLayout;
    type WireMove = FifteenMove;
    type WireState = FifteenState;
    type WireHint = FifteenHint;
    type WireStats = FifteenStats;

    fn read_layout(wire: FifteenLayout) -> Result<Tiles, BadField> {
        let numbers = |row: &Vec<Whole>| row.iter().map(|tile| tile.0).collect::<Vec<_>>();
        let rows: Vec<_> = wire.tiles.iter().map(numbers).collect();
        Tiles::new(&rows).map_err(|cause| BadField::named("tiles", cause))
    }

    fn write_layout(tiles: &Tiles) -> FifteenLayout {
        let numbers = |row: Vec<u8>| row.into_iter().map(|tile| Whole(tile.into())).collect();
        FifteenLayout { tiles: tiles.rows().into_iter().map(numbers).collect() }
    }

    fn read_move(wire: FifteenMove) -> Result<Direction, BadField> {
        one_of("slide", &wire.slide, &Direction::ALL, Direction::name)
    }

    fn write_move(direction: Direction) -> FifteenMove {
        FifteenMove { slide: direction.name().to_owned() }
    }

    fn write_state(view: &View, _: &Snapshot) -> FifteenState {
        FifteenState { tiles: view.tiles.rows(), moves: view.moves }
    }

    fn write_hint(hint: Hint, _: &View) -> Option<FifteenHint> {
        Some(FifteenHint {
            r#move: Self::write_move(*hint.solution.first()?),
            solution: hint.solution.iter().map(|direction| direction.name()).collect(),
            optimal: hint.optimal,
        })
    }

    fn write_stats(review: &Review, _: &Replay) -> FifteenStats {
        FifteenStats { moves: review.moves }
    }
}
