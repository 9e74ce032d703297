use puzzlebox_games::fair_play::{FairPlay, Verdict};
use puzzlebox_games::lights_out::{Lights, Press};
use puzzlebox_games::{AnyLayout, AnyMove, Kind};

use super::{Win, assert_found, even};

#[test]
fn a_shortest_solution_is_fair_at_a_hands_pace() {
    let win = Win::of_preset(Kind::LightsOut, "standard", 0);
    assert_eq!(win.at(even(200).map(|at_ms| at_ms + 1000)), FairPlay::default());
    assert_found(&win.at(even(40)), Verdict::Unfair, "presses took");
}

#[test]
fn a_deal_of_one_press_sets_no_best_time() {
    let corner = Lights::parse(&["**...", "*....", ".....", ".....", "....."]).unwrap();
    let moves = vec![AnyMove::LightsOut(Press::new(0, 0))];
    assert!(Win { layout: AnyLayout::LightsOut(corner), moves }.at([900]).no_best_time);
}
