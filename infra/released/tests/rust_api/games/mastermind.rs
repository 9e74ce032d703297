//! Mastermind.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use puzzlebox_games::mastermind::{
    COLORS, Code, Guess, Hint, Layout, MAX_PEGS, Mastermind, Review, Score, Settings, View,
};
use puzzlebox_games::{BadSetup, Effort, Game, IllegalMove, Limits, Outcome};
use rand::Rng;

use super::rng;

implements!(Code => Copy + Debug + Display + Ord + Hash);
implements!(Score => Copy + Debug + Eq + Hash);
implements!(Guess, Hint, Layout, Settings => Copy + Debug + Eq);
implements!(Mastermind, Review, View => Clone + Debug + Eq);
implements!(Mastermind =>
    Game<Settings = Settings, Layout = Layout, Move = Code, View = View, Hint = Hint, Review = Review>);
fields!(Score { exact: u8, near: u8 });
fields!(View { settings: Settings, guesses: Vec<Guess>, secret: Option<Code> });
fields!(Hint { guess: Code, candidates: Option<u64> });
fields!(Review { scores: Vec<Score> });
signatures! {
    COLORS: &str;
    MAX_PEGS: usize;
    Code::EMPTY: Code;
    Code::parse: fn(&'static str, &str) -> Result<Code, BadSetup>;
    Code::from_guess: fn(&str) -> Code;
    Code::colors: fn(&Code) -> &[u8];
    Code::score: fn(Code, Code) -> Score;
    Settings::STANDARD: Settings;
    Settings::EASY: Settings;
    Settings::new: fn(usize, usize) -> Result<Settings, BadSetup>;
    Settings::pegs: fn(Settings) -> usize;
    Settings::colors: fn(Settings) -> usize;
    Settings::letters: fn(Settings) -> &'static str;
    Settings::accepts: fn(Settings, Code) -> bool;
    Layout::parse: fn(&str, Option<usize>) -> Result<Layout, BadSetup>;
    Layout::generate: fn(Settings, &mut dyn Rng) -> Layout;
    Layout::settings: fn(&Layout) -> Settings;
    Layout::secret: fn(&Layout) -> Code;
}

#[test]
fn codes_are_read_shown_and_scored() {
    assert_eq!((COLORS, MAX_PEGS), ("RBGYOPCM", 8));
    let code = Code::parse("secret", "rbgy").unwrap();
    assert_eq!((code.to_string().as_str(), code.colors()), ("RBGY", &[0, 1, 2, 3][..]));
    assert_eq!(code.score(Code::from_guess("RGBO")), Score { exact: 1, near: 2 });
    assert_eq!(Code::from_guess("????"), Code::EMPTY);
    assert!(matches!(Code::parse("mine", "R?"), Err(BadSetup::Character { field: "mine", .. })));
}

#[test]
fn settings_bound_the_code() {
    let easy = Settings::EASY;
    assert_eq!((easy.pegs(), easy.colors(), easy.letters()), (4, 6, "RBGYOP"));
    assert_eq!(Settings::new(8, 8), Ok(Settings::STANDARD));
    let too_long = BadSetup::OutOfRange { field: "pegs", min: 2, max: 8, found: 9 };
    assert_eq!(Settings::new(9, 8), Err(too_long));
    let layout = Layout::generate(easy, &mut rng());
    assert_eq!(layout.settings(), easy);
    assert!(easy.accepts(layout.secret()) && !easy.accepts(Code::EMPTY));
}

#[test]
fn a_game_keeps_its_secret_until_it_is_won() {
    let limits = Limits { players: 16, moves_per_player: 1000, time_ms: Some(300_000) };
    assert_eq!((Mastermind::NAME, Mastermind::LIMITS), ("mastermind", limits));
    let layout = Layout::parse("RBGY", Some(6)).unwrap();
    let mut game = Mastermind::from_layout(&layout);
    let hint = Mastermind::hint(&game.view(0, false), Effort::Request).unwrap();
    assert_eq!(hint.candidates, Some(1296));
    assert_eq!(game.check(Code::EMPTY), Err(IllegalMove::BadGuess { pegs: 4, colors: "RBGYOP" }));

    let (code, score) = (Code::from_guess("RRBB"), Score { exact: 1, near: 1 });
    game.play(0, code, &mut rng()).unwrap();
    let view = game.view(0, false);
    assert_eq!((view.guesses, view.secret), (vec![Guess { code, score }], None));

    game.play(1, layout.secret(), &mut rng()).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Won(1)));
    assert_eq!(game.view(0, false).secret, Some(layout.secret()));
    assert_eq!(game.review(&[code, layout.secret()]).scores, [score, Score { exact: 4, near: 0 }]);
}
