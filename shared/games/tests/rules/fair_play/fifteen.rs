use puzzlebox_games::fair_play::{FairPlay, Verdict};
use puzzlebox_games::fifteen::{Direction, Side, Tiles};
use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, Effort, Kind};
use rand::seq::IndexedRandom;

use super::{Win, assert_found, even};
use crate::rng;

/// Random slides from `tiles`, and then the hints from wherever those lead.
fn after_a_detour(tiles: Tiles, detour: usize) -> Win {
    let (layout, rng) = (AnyLayout::Fifteen(tiles), &mut rng(0));
    let (mut game, mut moves) = (AnyGame::from_layout(&layout), Vec::new());
    while moves.len() < detour {
        let mv = AnyMove::Fifteen(*Direction::ALL.choose(rng).unwrap());
        moves.extend(game.play(0, mv, rng).map(|()| mv));
    }
    moves.extend(game.view(0, false).advice(Effort::Request).unwrap().moves);
    Win { layout, moves }
}

#[test]
fn a_solvers_way_is_suspect_even_when_padded_and_a_longer_one_is_fair() {
    for seed in 0..5 {
        let mut win = Win::of_preset(Kind::Fifteen, "standard", seed);
        let reason = format!("comes to {} slides", win.moves.len());
        assert_found(&win.taking(30_000), Verdict::Suspect, &reason);

        let AnyMove::Fifteen(first) = win.moves[0] else { unreachable!() };
        let back = Direction::ALL[first as usize ^ 1];
        win.moves.splice(0..0, [first, back].repeat(40).into_iter().map(AnyMove::Fifteen));
        assert_found(&win.taking(30_000), Verdict::Suspect, &reason);

        let roundabout = after_a_detour(Tiles::shuffled(Side::Four, &mut rng(seed)), 150);
        assert_eq!(roundabout.taking(30_000), FairPlay::default());
    }
}

#[test]
fn the_small_puzzle_is_judged_by_its_pace_alone() {
    let win = Win::of_preset(Kind::Fifteen, "easy", 0);
    assert_eq!(win.at(even(24).map(|at_ms| at_ms + 500)), FairPlay::default());
    assert_found(&win.at(std::iter::repeat(114)), Verdict::Unfair, "slides took 0.114 s");
    assert_found(&win.at(std::iter::repeat(9000)), Verdict::Suspect, "slides arrived within");
}

#[test]
fn a_deal_beside_the_goal_sets_no_best_time() {
    let layout = AnyLayout::Fifteen(Tiles::new(&[[1, 2, 3], [4, 5, 0], [7, 8, 6]]).unwrap());
    let found = Win { layout, moves: vec![AnyMove::Fifteen(Direction::Down)] }.at([700]);
    assert_found(&found, Verdict::Fair, "only 1 slide,");
    assert!(found.no_best_time);
}
