//! `puzzlebox-patterns`.

use std::fmt::Debug;

use puzzlebox_patterns::{Change, Estimate, Lookup};

implements!(Estimate => Copy + Debug + Eq);
implements!(Lookup, Change => Copy + Debug + Default);
signatures! {
    Estimate::new: fn(&[u8; 16]) -> Estimate;
    Estimate::moves: fn(&Estimate) -> u32;
    Estimate::slide: fn(&Estimate, u8, usize, usize) -> Lookup;
    Estimate::apply: fn(&mut Estimate, Change);
    Lookup::fetch: fn(Lookup) -> Change;
    Change::moves: fn(&Change) -> u32;
}

#[test]
fn an_estimate_follows_a_slide_to_the_goal() {
    let mut estimate = Estimate::new(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 13, 14, 15, 12]);
    assert_eq!(estimate.moves(), 1);
    assert_eq!(estimate.slide(11, 10, 11).fetch().moves(), 2);
    estimate.apply(estimate.slide(12, 15, 11).fetch());
    assert_eq!(estimate.moves(), 0);
}
