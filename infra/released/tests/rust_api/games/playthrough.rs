//! A game with its timed moves.

use std::fmt::Debug;

use puzzlebox_games::mastermind::{Code, Layout};
use puzzlebox_games::{
    AnyGame, AnyLayout, AnyMove, AnyReview, Corrupt, IllegalMove, Logged, Outcome, Playthrough,
    Seat,
};
use rand::Rng;

use super::rng;

implements!(Playthrough => Clone + Debug + PartialEq);
implements!(Logged => Copy + Debug + PartialEq);
fields!(Logged { seat: Seat, at_ms: u64, mv: AnyMove });
signatures! {
    Playthrough::new: fn(AnyGame) -> Playthrough;
    Playthrough::game: fn(&Playthrough) -> &AnyGame;
    Playthrough::log: fn(&Playthrough) -> &[Logged];
    Playthrough::started_ms: fn(&Playthrough) -> Option<u64>;
    Playthrough::latest_ms: fn(&Playthrough) -> u64;
    Playthrough::moves_by: fn(&Playthrough, Seat) -> usize;
    Playthrough::play:
        fn(&mut Playthrough, Seat, &[AnyMove], u64, &mut dyn Rng) -> Result<(), IllegalMove>;
    Playthrough::review: fn(&Playthrough) -> AnyReview;
    Playthrough::pack: fn(&Playthrough) -> Vec<u8>;
    Playthrough::unpack: fn(&[u8]) -> Result<Playthrough, Corrupt>;
}

/// The game below, as the release packed it.
const PACKED: &[u8] = &[1, 70, 5, 48, 0, 32, 62, 96, 18, 60, 13, 51, 5, 48];

#[test]
fn a_playthrough_logs_its_moves_and_packs_as_it_did() {
    let [wrong, right] = ["RRBB", "RBGY"].map(|code| AnyMove::Mastermind(Code::from_guess(code)));
    let layout = AnyLayout::Mastermind(Layout::parse("RBGY", Some(6)).unwrap());
    let mut play = Playthrough::new(AnyGame::from_layout(&layout));
    assert_eq!(play.started_ms(), None);
    play.play(0, &[wrong], 500, &mut rng()).unwrap();
    play.play(1, &[right, wrong], 9000, &mut rng()).unwrap();

    let log =
        [Logged { seat: 0, at_ms: 500, mv: wrong }, Logged { seat: 1, at_ms: 9000, mv: right }];
    assert_eq!(play.log(), log);
    assert_eq!((play.started_ms(), play.latest_ms(), play.moves_by(1)), (Some(500), 9000, 1));
    assert_eq!(play.game().outcome(), Some(Outcome::Won(1)));
    assert_eq!(play.pack(), PACKED);
    assert_eq!(Playthrough::unpack(PACKED), Ok(play));
    assert_eq!(Playthrough::unpack(&PACKED[..3]), Err(Corrupt));
}
