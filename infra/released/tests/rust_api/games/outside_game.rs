//! A game from another crate, with only the members that `Game` asked for at the release.

use puzzlebox_games::{
    Corrupt, Effort, Game, IllegalMove, Limits, Outcome, Packer, Points, Preset, Seat, Unpacker,
};
use rand::Rng;

use super::rng;

implements!(Packer, Unpacker<'static> => Sized);
signatures! {
    Packer::flag: fn(&mut Packer, bool);
    Packer::bits: fn(&mut Packer, u32, u128);
    Packer::below: fn(&mut Packer, usize, usize);
    Packer::skewed: fn(&mut Packer, usize, usize);
    Unpacker::flag: fn(&mut Unpacker<'static>) -> Result<bool, Corrupt>;
    Unpacker::bits: fn(&mut Unpacker<'static>, u32) -> Result<u128, Corrupt>;
    Unpacker::below: fn(&mut Unpacker<'static>, usize) -> Result<usize, Corrupt>;
    Unpacker::skewed: fn(&mut Unpacker<'static>, usize) -> Result<usize, Corrupt>;
}

/// Take one or two sticks; whoever takes the last wins.
#[derive(Clone)]
struct Sticks {
    dealt: usize,
    left: usize,
    last_taker: Seat,
}

// These have no more traits than `Game` asks for, so that it cannot come to ask for more.
#[derive(Clone, Copy)]
struct Count(usize);
#[derive(Clone)]
struct Pile(usize);
struct Bare(usize);

impl Game for Sticks {
    type Settings = Count;
    type Layout = Pile;
    type Move = Count;
    type View = Bare;
    type Hint = Bare;
    type Review = Bare;

    const NAME: &'static str = "sticks";
    const PRESETS: &'static [Preset<Count>] = &[Preset {
        name: "few",
        settings: Count(4),
        points: Points::Countdown { from: 10, divisor: 1 },
    }];
    const DAILY_PRESET: &'static str = "few";
    const LIMITS: Limits = Limits { players: 2, moves_per_player: 10, time_ms: None };

    fn deal(settings: Count, _: &mut dyn Rng) -> Self {
        Self::from_layout(&Pile(settings.0))
    }

    fn deal_daily(rng: &mut dyn Rng) -> Self {
        Self::deal(Self::PRESETS[0].settings, rng)
    }

    fn from_layout(layout: &Pile) -> Self {
        Self { dealt: layout.0, left: layout.0, last_taker: 0 }
    }

    fn layout(&self) -> Option<Pile> {
        Some(Pile(self.dealt))
    }

    fn clock_runs(&self) -> bool {
        true
    }

    fn check(&self, mv: Count) -> Result<(), IllegalMove> {
        if mv.0 > 2 { Err(IllegalMove::TooMany { limit: 2, left: self.left }) } else { Ok(()) }
    }

    fn apply(&mut self, seat: Seat, mv: Count) -> Result<(), IllegalMove> {
        (self.left, self.last_taker) = (self.left.saturating_sub(mv.0), seat);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Won(self.last_taker))
    }

    fn view(&self, _: Seat, _: bool) -> Bare {
        Bare(self.left)
    }

    fn hint(view: &Bare, effort: Effort) -> Option<Bare> {
        match effort {
            Effort::Request => Some(Bare(1)),
            Effort::Unbounded => Some(Bare((view.0 % 3).max(1))),
        }
    }

    fn review(&self, moves: &[Count]) -> Bare {
        Bare(moves.len())
    }

    fn summary(view: &Bare) -> String {
        format!("{} left", view.0)
    }

    fn pack_setup(&self, out: &mut Packer) {
        out.below(100, self.dealt);
    }

    fn unpack_setup(input: &mut Unpacker) -> Result<Self, Corrupt> {
        Ok(Self::from_layout(&Pile(input.below(100)?)))
    }

    fn pack_move(&self, mv: Count, out: &mut Packer) {
        out.skewed(3, mv.0);
    }

    fn unpack_move(&self, input: &mut Unpacker) -> Result<Count, Corrupt> {
        input.skewed(3).map(Count)
    }
}

/// Compiles only while `Game` promises generic code these traits.
fn after<G: Game>(game: &G, seat: Seat, mv: G::Move) -> Result<G, IllegalMove> {
    fn promised(_: impl Clone + 'static, _: impl Copy + 'static, _: impl Clone, _: impl Copy) {}
    promised(game.clone(), G::PRESETS[0].settings, game.layout(), mv);
    let mut game = game.clone();
    game.play(seat, mv, &mut rng()).map(|()| game)
}

#[test]
fn the_provided_methods_check_apply_and_end_an_outside_game() {
    let mut game = Sticks::deal_daily(&mut rng());
    assert_eq!(game.prepare(Count(1), &mut rng()), Ok(()));
    assert_eq!(after(&game, 0, Count(3)).err(), Some(IllegalMove::TooMany { limit: 2, left: 4 }));
    let game = after(&after(&game, 0, Count(2)).unwrap(), 1, Count(2)).unwrap();
    let winner = match game.outcome().unwrap() {
        Outcome::Won(seat) => Some(seat),
        Outcome::Lost => None,
    };
    assert_eq!(winner, Some(1));
    assert_eq!(after(&game, 0, Count(1)).err(), Some(IllegalMove::GameOver));
}
