//! The 15-puzzle.

use std::fmt::Debug;
use std::hash::Hash;

use puzzlebox_games::fifteen::{Direction, Fifteen, Hint, Review, Side, Tiles, View};
use puzzlebox_games::{BadSetup, Effort, Game, IllegalMove, Limits, Outcome};
use rand::Rng;

use super::rng;

implements!(Direction, Side, Tiles => Copy + Debug + Eq + Hash);
implements!(View, Review => Copy + Debug + Eq);
implements!(Fifteen, Hint => Clone + Debug + Eq);
implements!(Fifteen =>
    Game<Settings = Side, Layout = Tiles, Move = Direction, View = View, Hint = Hint, Review = Review>);
fields!(View { tiles: Tiles, moves: usize });
fields!(Hint { solution: Vec<Direction>, optimal: bool });
fields!(Review { moves: usize });
signatures! {
    Direction::ALL: [Direction; 4];
    Direction::name: fn(Direction) -> &'static str;
    Tiles::new: fn(&[Vec<usize>]) -> Result<Tiles, BadSetup>;
    Tiles::shuffled: fn(Side, &mut dyn Rng) -> Tiles;
    Tiles::side: fn(&Tiles) -> usize;
    Tiles::cells: fn(&Tiles) -> &[u8];
    Tiles::rows: fn(&Tiles) -> Vec<Vec<u8>>;
    Tiles::is_solved: fn(&Tiles) -> bool;
    Tiles::blank: fn(&Tiles) -> usize;
    Tiles::slid: fn(Tiles, Direction) -> Result<Tiles, IllegalMove>;
}

#[test]
fn directions_and_sides_keep_their_names_and_numbers() {
    for (place, direction) in Direction::ALL.into_iter().enumerate() {
        let released = match direction {
            Direction::Up => (0, "up"),
            Direction::Down => (1, "down"),
            Direction::Left => (2, "left"),
            Direction::Right => (3, "right"),
        };
        assert_eq!((direction as usize, direction.name()), released);
        assert_eq!(place, released.0);
    }
    for side in [Side::Three, Side::Four] {
        let length = match side {
            Side::Three => 3,
            Side::Four => 4,
        };
        assert_eq!((side as usize, Tiles::shuffled(side, &mut rng()).side()), (length, length));
    }
}

#[test]
fn tiles_slide_and_bad_ones_are_refused() {
    let tiles = Tiles::new(&[[1, 2, 3], [4, 5, 6], [7, 0, 8]]).unwrap();
    assert_eq!((tiles.cells(), tiles.blank()), (&[1, 2, 3, 4, 5, 6, 7, 0, 8][..], 7));
    assert_eq!(tiles.rows(), [[1, 2, 3], [4, 5, 6], [7, 0, 8]]);
    assert!(!tiles.is_solved() && tiles.slid(Direction::Right).unwrap().is_solved());
    assert!(matches!(tiles.slid(Direction::Down), Err(IllegalMove::OffEdge { .. })));

    assert_eq!(Tiles::new(&[[2, 1, 3], [4, 5, 6], [7, 8, 0]]), Err(BadSetup::Unsolvable));
    assert_eq!(Tiles::new(&[[1, 2, 3], [4, 5, 6], [7, 8, 0]]), Err(BadSetup::AlreadySolved));
    let repeated = Tiles::new(&[[1, 1, 3], [4, 5, 6], [7, 8, 0]]);
    assert_eq!(repeated, Err(BadSetup::Tile { max: 8, found: 1 }));
}

#[test]
fn the_hint_wins_the_game() {
    assert_eq!((Fifteen::NAME, Fifteen::LIMITS), ("fifteen", Limits::SOLO));
    let mut game = Fifteen::from_layout(&Tiles::new(&[[1, 2, 3], [4, 5, 6], [0, 7, 8]]).unwrap());
    let hint = Fifteen::hint(&game.view(0, false), Effort::Unbounded).unwrap();
    assert_eq!((&hint.solution[..], hint.optimal), (&[Direction::Right; 2][..], true));
    for &direction in &hint.solution {
        game.play(0, direction, &mut rng()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(0)));
    assert_eq!((game.view(0, false).moves, game.review(&hint.solution).moves), (2, 2));
}
