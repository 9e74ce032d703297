//! `Kind`, and the enums that hold any game. Only a feature may add to their variants.

use std::fmt::Debug;
use std::hash::Hash;

use puzzlebox_games::{
    AnyGame, AnyHint, AnyLayout, AnyMove, AnyReview, AnySettings, AnyView, Effort, IllegalMove,
    Kind, Limits, Outcome, Playthrough, Preset, Seat, fifteen, mastermind, minesweeper,
};
use rand::Rng;

use super::rng;

const KINDS: [Kind; 3] = [Kind::Minesweeper, Kind::Mastermind, Kind::Fifteen];

implements!(Kind => Copy + Debug + Ord + Hash);
implements!(AnySettings, AnyMove => Copy + Debug + PartialEq);
implements!(AnyGame, AnyLayout, AnyView, AnyHint, AnyReview => Clone + Debug + PartialEq);
signatures! {
    Kind::ALL: &[Kind];
    Kind::name: fn(Kind) -> &'static str;
    Kind::named: fn(&str) -> Option<Kind>;
    Kind::limits: fn(Kind) -> Limits;
    Kind::presets: fn(Kind) -> Vec<Preset<AnySettings>>;
    Kind::preset: fn(Kind, &str) -> Option<Preset<AnySettings>>;
    Kind::daily_preset: fn(Kind) -> &'static str;
    AnyView::hint: fn(&AnyView, Effort) -> Option<AnyHint>;
    AnyView::summary: fn(&AnyView) -> String;
    AnyGame::deal: fn(AnySettings, &mut dyn Rng) -> AnyGame;
    AnyGame::deal_daily: fn(Kind, &mut dyn Rng) -> AnyGame;
    AnyGame::from_layout: fn(&AnyLayout) -> AnyGame;
    AnyGame::layout: fn(&AnyGame) -> Option<AnyLayout>;
    AnyGame::clock_runs: fn(&AnyGame) -> bool;
    AnyGame::outcome: fn(&AnyGame) -> Option<Outcome>;
    AnyGame::view: fn(&AnyGame, Seat, bool) -> AnyView;
    AnyGame::check: fn(&AnyGame, AnyMove) -> Result<(), IllegalMove>;
    AnyGame::play: fn(&mut AnyGame, Seat, AnyMove, &mut dyn Rng) -> Result<(), IllegalMove>;
}

/// Matches `$value` with no wildcard, and checks what each variant holds and what `kind` says.
macro_rules! kind_of {
    ($value:expr => $any:ident($minesweeper:ty, $mastermind:ty, $fifteen:ty)) => {{
        signatures! {
            $any::Minesweeper: fn($minesweeper) -> $any;
            $any::Mastermind: fn($mastermind) -> $any;
            $any::Fifteen: fn($fifteen) -> $any;
            $any::kind: fn(&$any) -> Kind;
        }
        let kind = match $value {
            $any::Minesweeper(_) => Kind::Minesweeper,
            $any::Mastermind(_) => Kind::Mastermind,
            $any::Fifteen(_) => Kind::Fifteen,
            #[cfg(feature = "lights-out")]
            _ => unreachable!(),
        };
        assert_eq!($value.kind(), kind);
        kind
    }};
}

fn move_of(hint: &AnyHint) -> AnyMove {
    match hint {
        AnyHint::Minesweeper(hint) => AnyMove::Minesweeper(hint.mv),
        AnyHint::Mastermind(hint) => AnyMove::Mastermind(hint.guess),
        AnyHint::Fifteen(hint) => AnyMove::Fifteen(hint.solution[0]),
        #[cfg(feature = "lights-out")]
        _ => unreachable!(),
    }
}

#[test]
fn the_kinds_keep_their_order_names_and_presets() {
    assert_eq!(Kind::ALL[..3], KINDS);
    assert_eq!(KINDS.map(|kind| kind as usize), [0, 1, 2]);
    assert!(KINDS.is_sorted());
    for kind in KINDS {
        let (name, presets, daily, players): (_, &[&str], _, _) = match kind {
            Kind::Minesweeper => (
                "minesweeper",
                &[
                    "beginner",
                    "intermediate",
                    "expert",
                    "beginner-no-guess",
                    "intermediate-no-guess",
                    "expert-no-guess",
                ],
                "intermediate-no-guess",
                1,
            ),
            Kind::Mastermind => ("mastermind", &["standard", "easy"], "standard", 16),
            Kind::Fifteen => ("fifteen", &["standard", "easy"], "standard", 1),
            #[cfg(feature = "lights-out")]
            _ => unreachable!(),
        };
        assert_eq!((kind.name(), Kind::named(name)), (name, Some(kind)));
        assert_eq!((kind.daily_preset(), kind.limits().players), (daily, players));
        assert_eq!(kind.presets()[0].name, presets[0]);
        for &preset in presets {
            assert_eq!(kind.preset(preset).expect(preset).name, preset);
        }
        assert_eq!(kind.preset("no such preset"), None);
    }
    assert_eq!(Kind::named("no such game"), None);
}

#[test]
fn each_part_of_a_game_is_of_that_game() {
    for kind in KINDS {
        let settings = kind.preset(kind.daily_preset()).unwrap().settings;
        assert_eq!(AnyGame::deal(settings, &mut rng()).kind(), kind);
        let mut game = AnyGame::deal_daily(kind, &mut rng());
        let layout = game.layout().unwrap();
        assert_eq!(AnyGame::from_layout(&layout).layout().as_ref(), Some(&layout));
        let view = game.view(0, false);
        assert!(!view.summary().is_empty());
        let hint = view.hint(Effort::Request).unwrap();
        let mv = move_of(&hint);
        assert_eq!((game.check(mv), game.play(0, mv, &mut rng())), (Ok(()), Ok(())));
        assert_eq!((game.clock_runs(), game.outcome()), (true, None));
        let review = Playthrough::new(AnyGame::from_layout(&layout)).review();

        let kinds = [
            kind_of!(game => AnyGame(minesweeper::Minesweeper, mastermind::Mastermind, fifteen::Fifteen)),
            kind_of!(settings => AnySettings(minesweeper::Settings, mastermind::Settings, fifteen::Side)),
            kind_of!(layout => AnyLayout(minesweeper::Layout, mastermind::Layout, fifteen::Tiles)),
            kind_of!(mv => AnyMove(minesweeper::Move, mastermind::Code, fifteen::Direction)),
            kind_of!(view => AnyView(minesweeper::View, mastermind::View, fifteen::View)),
            kind_of!(hint => AnyHint(minesweeper::Hint, mastermind::Hint, fifteen::Hint)),
            kind_of!(review => AnyReview(minesweeper::Review, mastermind::Review, fifteen::Review)),
        ];
        assert_eq!(kinds, [kind; 7]);
    }
}

#[test]
fn a_move_of_another_game_is_refused() {
    let game = AnyGame::deal_daily(Kind::Mastermind, &mut rng());
    assert_eq!(
        game.check(AnyMove::Fifteen(fifteen::Direction::Up)),
        Err(IllegalMove::OtherGame { expected: "mastermind", found: "fifteen" })
    );
}
