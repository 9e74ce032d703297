//! Mastermind on the wire.

use puzzlebox_games::mastermind::{Code, Guess, Hint, Layout, Mastermind, Review, View};
use puzzlebox_service::{Replay, Snapshot};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::Wire;
use crate::input::fields::BadField;
use crate::input::unset::unless_blank;
use crate::input::values::Whole;
use crate::output::rfc3339;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MastermindLayout {
    /// 2 to 8 letters of `RBGYOPCM`.
    #[schema(example = "RRGGBBYY")]
    secret: String,
    /// How many of those letters are in play; all 8 by default.
    #[serde(default, deserialize_with = "unless_blank")]
    #[schema(value_type = Option<u32>, minimum = 2, maximum = 8)]
    colors: Option<Whole>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MastermindMove {
    /// A letter of the game's `colors` for each peg.
    #[schema(pattern = "^[RBGYOPCM]{2,8}$", example = "RRGGBBYY")]
    guess: String,
}

#[derive(Serialize, ToSchema)]
pub struct MastermindState {
    pegs: usize,
    /// The letters of the colours in play.
    colors: &'static str,
    /// The caller's own, oldest first.
    guesses: Vec<ScoredGuess>,
    rivals: Vec<Rival>,
    /// 300 seconds after anyone's first guess.
    #[schema(required, format = DateTime)]
    expires_at: Option<String>,
    #[schema(required)]
    winner: Option<String>,
    /// Once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ScoredGuess {
    code: String,
    /// Pegs of the right colour in the right place.
    exact: u8,
    /// Further pegs of a right colour.
    near: u8,
}

#[derive(Serialize, ToSchema)]
struct Rival {
    name: String,
    /// How many they have made.
    guesses: usize,
}

#[derive(Serialize, ToSchema)]
pub struct MastermindHint {
    r#move: MastermindMove,
    /// How many secrets still fit; null where they were not counted.
    #[schema(required)]
    candidates: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct MastermindStats {
    /// By all players together.
    guesses: usize,
    /// The score of each of the replay's `moves`.
    scores: Vec<GuessScore>,
}

#[derive(Serialize, ToSchema)]
struct GuessScore {
    exact: u8,
    near: u8,
}

impl From<&Guess> for ScoredGuess {
    fn from(Guess { code, score }: &Guess) -> Self {
        Self { code: code.to_string(), exact: score.exact, near: score.near }
    }
}

impl Wire for Mastermind {
    type WireLayout = MastermindLayout;
    type WireMove = MastermindMove;
    type WireState = MastermindState;
    type WireHint = MastermindHint;
    type WireStats = MastermindStats;

    fn read_layout(
        MastermindLayout { secret, colors }: MastermindLayout,
    ) -> Result<Layout, BadField> {
        Code::parse("a code", &secret).map_err(|cause| BadField::named("secret", cause))?;
        // The causes that are left begin with `secret` or `colors`.
        let colors = colors.map(|it| it.0).filter(|&count| count != 0);
        Layout::parse(&secret, colors).map_err(|cause| BadField(cause.to_string()))
    }

    fn write_layout(layout: &Layout) -> MastermindLayout {
        MastermindLayout {
            secret: layout.secret().to_string(),
            colors: Some(Whole(layout.settings().colors())),
        }
    }

    fn read_move(wire: MastermindMove) -> Result<Code, BadField> {
        Ok(Code::from_guess(&wire.guess))
    }

    fn write_move(code: Code) -> MastermindMove {
        MastermindMove { guess: code.to_string() }
    }

    fn write_state(view: &View, game: &Snapshot) -> MastermindState {
        let rivals =
            game.rivals.iter().map(|it| Rival { name: it.name.clone().into(), guesses: it.moves });
        MastermindState {
            pegs: view.settings.pegs(),
            colors: view.settings.letters(),
            guesses: view.guesses.iter().map(ScoredGuess::from).collect(),
            rivals: rivals.collect(),
            expires_at: game.deadline.map(rfc3339),
            winner: game.winner.clone().map(String::from),
            secret: view.secret.map(|secret| secret.to_string()),
        }
    }

    fn write_hint(hint: Hint, _: &View) -> Option<MastermindHint> {
        Some(MastermindHint { r#move: Self::write_move(hint.guess), candidates: hint.candidates })
    }

    fn write_stats(review: &Review, _: &Replay) -> MastermindStats {
        let scores =
            review.scores.iter().map(|score| GuessScore { exact: score.exact, near: score.near });
        MastermindStats { guesses: review.scores.len(), scores: scores.collect() }
    }
}
