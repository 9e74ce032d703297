//! Minesweeper.

use std::fmt::Debug;
use std::hash::Hash;

use puzzlebox_games::minesweeper::{
    Action, Cell, Hint, Judgement, Layout, Minesweeper, Move, Review, Settings, Size, Square,
    Verdict, View,
};
use puzzlebox_games::{BadSetup, Effort, Game, IllegalMove, Limits, Outcome};
use rand::Rng;

use super::rng;

const CORNER: Cell = Cell::new(0, 0);

implements!(Cell => Copy + Debug + Ord + Hash);
implements!(Action, Move, Settings, Size, Square, Verdict => Copy + Debug + Eq);
implements!(Layout, Minesweeper, View => Clone + Debug + Eq);
implements!(Judgement => Copy + Debug + PartialEq);
implements!(Hint, Review => Clone + Debug + PartialEq);
implements!(Minesweeper =>
    Game<Settings = Settings, Layout = Layout, Move = Move, View = View, Hint = Hint, Review = Review>);
fields!(Cell { row: usize, col: usize });
fields!(View {
    size: Size,
    mines: usize,
    flags: usize,
    no_guess: bool,
    first_reveal_is_safe: bool,
    over: bool,
    squares: Vec<Square>,
});
fields!(Hint {
    mv: Move,
    certain: bool,
    reason: String,
    probabilities: Vec<Option<f64>>,
    exact: bool,
});
fields!(Judgement { index: usize, verdict: Verdict, risk: f64, exact: bool });
fields!(Review { bbbv: usize, bbbv_solved: usize, reveals: Vec<Judgement>, complete: bool });
signatures! {
    Cell::new: fn(usize, usize) -> Cell;
    Size::MAX_SIDE: usize;
    Size::new: fn(usize, usize) -> Result<Size, BadSetup>;
    Size::rows: fn(Size) -> usize;
    Size::cols: fn(Size) -> usize;
    Size::area: fn(Size) -> usize;
    Size::contains: fn(Size, Cell) -> bool;
    Size::index_of: fn(Size, Cell) -> usize;
    Size::cell_at: fn(Size, usize) -> Cell;
    Settings::new: fn(usize, usize, usize) -> Result<Settings, BadSetup>;
    Settings::without_guesses: fn(Settings) -> Result<Settings, BadSetup>;
    Settings::size: fn(Settings) -> Size;
    Settings::mines: fn(Settings) -> usize;
    Settings::no_guess: fn(Settings) -> bool;
    Settings::min_bbbv: fn(Settings) -> usize;
    Layout::parse: fn(&[String], Option<Cell>) -> Result<Layout, BadSetup>;
    Layout::generate: fn(Settings, Cell, &mut dyn Rng) -> Option<Layout>;
    Layout::scatter: fn(Settings, &mut dyn Rng) -> Layout;
    Layout::size: fn(&Layout) -> Size;
    Layout::start: fn(&Layout) -> Option<Cell>;
    Layout::is_mine: fn(&Layout, Cell) -> bool;
    Layout::board: fn(&Layout) -> Vec<String>;
    Layout::bbbv: fn(&Layout) -> usize;
    Action::ALL: [Action; 4];
    Action::name: fn(Action) -> &'static str;
    Action::at: fn(Action, Cell) -> Move;
    Square::Open: fn(u8) -> Square;
    Square::letter: fn(Square) -> char;
    View::at: fn(&View, Cell) -> Square;
    View::board: fn(&View) -> Vec<String>;
    View::hinted_moves: fn(&View) -> (Vec<Move>, bool);
    Minesweeper::reveals: fn(&Minesweeper) -> usize;
}

#[test]
fn a_size_numbers_its_cells_in_reading_order() {
    fn listed(cells: impl Iterator<Item = Cell> + Send + Sync) -> Vec<Cell> {
        cells.collect()
    }
    let (size, last) = (Size::new(2, 3).unwrap(), Cell { row: 1, col: 2 });
    assert_eq!((size.rows(), size.cols(), size.area(), Size::MAX_SIDE), (2, 3, 6, 100));
    assert_eq!((size.index_of(last), size.cell_at(5), listed(size.cells())[5]), (5, last, last));
    assert!(size.contains(last) && !size.contains(Cell::new(2, 0)));
    assert_eq!(listed(size.neighbours(CORNER)).len(), 3);
    let too_few = BadSetup::OutOfRange { field: "rows", min: 2, max: 100, found: 1 };
    assert_eq!(Size::new(1, 3), Err(too_few));
}

#[test]
fn actions_and_squares_keep_their_names() {
    for (place, action) in Action::ALL.into_iter().enumerate() {
        let released = match action {
            Action::Reveal => (0, "reveal"),
            Action::Flag => (1, "flag"),
            Action::Chord => (2, "chord"),
            Action::Unflag => (3, "unflag"),
        };
        assert_eq!((action as usize, action.name()), released);
        assert_eq!((place, action.at(CORNER)), (released.0, Move { action, cell: CORNER }));
    }
    use Square::{Exploded, Flag, Hidden, Mine, Open, WrongFlag};
    for square in [Hidden, Flag, Open(3), Mine, Exploded, WrongFlag] {
        let letter = match square {
            Hidden => '.',
            Flag => 'F',
            Open(mines) => char::from(b'0' + mines),
            Mine => '*',
            Exploded => 'X',
            WrongFlag => 'f',
        };
        assert_eq!(square.letter(), letter);
    }
}

#[test]
fn layouts_are_read_and_drawn() {
    let layout = Layout::parse(&["..*", "..."], Some(CORNER)).unwrap();
    assert_eq!(layout.board(), ["..*", "..."]);
    assert_eq!((layout.start(), layout.bbbv()), (Some(CORNER), 2));
    assert_eq!(Layout::parse(&["*.", ".."], Some(CORNER)), Err(BadSetup::Start { row: 0, col: 0 }));

    let settings = Settings::new(9, 9, 10).unwrap().without_guesses().unwrap();
    assert_eq!((settings.mines(), settings.no_guess(), settings.min_bbbv()), (10, true, 2));
    let generated = Layout::generate(settings, CORNER, &mut rng()).unwrap();
    for layout in [generated, Layout::scatter(settings, &mut rng())] {
        assert_eq!(layout.size(), settings.size());
        assert_eq!(layout.size().cells().filter(|&cell| layout.is_mine(cell)).count(), 10);
    }
    assert_eq!(Settings::new(2, 2, 1).unwrap().without_guesses(), Err(BadSetup::NoGuessOutOfReach));
}

#[test]
fn the_hints_clear_a_no_guess_board() {
    assert_eq!((Minesweeper::NAME, Minesweeper::LIMITS), ("minesweeper", Limits::SOLO));
    let mut game = Minesweeper::deal_daily(&mut rng());
    let hint = Minesweeper::hint(&game.view(0, false), Effort::Request).unwrap();
    assert!(hint.certain && hint.probabilities.len() == 256);
    while game.outcome().is_none() {
        let (moves, certain) = game.view(0, false).hinted_moves();
        assert!(certain && !moves.is_empty());
        for mv in moves {
            if game.outcome().is_none() {
                game.play(0, mv, &mut rng()).unwrap();
            }
        }
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(0)));
}

#[test]
fn a_lost_game_shows_its_mine_and_is_judged() {
    let mut game = Minesweeper::from_layout(&Layout::parse(&["..*", "..."], Some(CORNER)).unwrap());
    assert_eq!(game.view(0, false).board(), ["01.", "01."]);
    let off_board = IllegalMove::OffBoard { row: 2, col: 0, rows: 2, cols: 3 };
    assert_eq!(game.check(Action::Reveal.at(Cell::new(2, 0))), Err(off_board));

    let mv = Action::Reveal.at(Cell::new(0, 2));
    game.play(0, mv, &mut rng()).unwrap();
    assert_eq!((game.outcome(), game.reveals()), (Some(Outcome::Lost), 1));
    assert_eq!(game.view(0, false).at(mv.cell), Square::Exploded);
    let review = game.review(&[mv]);
    assert_eq!((review.bbbv, review.bbbv_solved, review.reveals[0].risk), (2, 1, 0.5));
    let verdict = review.reveals[0].verdict;
    let number = match verdict {
        Verdict::Safe => 0,
        Verdict::ForcedGuess => 1,
        Verdict::NeedlessGuess => 2,
    };
    assert_eq!((verdict as usize, number), (1, 1));
}
