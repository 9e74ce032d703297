//! Code sizes, the ranked ones, and secrets.

use rand::{Rng, RngExt};

use super::{COLORS, Code, MAX_PEGS};
use crate::{BadSetup, Choices, Points, Preset, Setting};

/// The length of a code, and how many colours it is drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pegs: usize,
    colors: usize,
}

pub(super) const PRESETS: &[Preset<Settings>] = &[
    Preset {
        name: "standard",
        settings: Settings::STANDARD,
        points: Points::Countdown { from: 657, divisor: 1 },
    },
    Preset {
        name: "easy",
        settings: Settings::EASY,
        points: Points::Countdown { from: 657, divisor: 5 },
    },
];

pub(super) const CUSTOM: &[Setting] = &[
    Setting::number("pegs", 2..=MAX_PEGS, "the length of a custom code, 8 by default"),
    Setting::number("colors", 2..=COLORS.len(), "the colours of a custom code, 8 by default"),
];

impl Settings {
    /// 8 pegs of 8 colours.
    pub const STANDARD: Self = Self { pegs: 8, colors: 8 };
    /// 4 pegs of 6 colours.
    pub const EASY: Self = Self { pegs: 4, colors: 6 };

    /// Custom settings.
    ///
    /// # Errors
    ///
    /// Unless each is from 2 to 8.
    pub fn new(pegs: usize, colors: usize) -> Result<Self, BadSetup> {
        Ok(Self {
            pegs: BadSetup::unless_within("pegs", pegs, 2..=MAX_PEGS)?,
            colors: BadSetup::unless_within("colors", colors, 2..=COLORS.len())?,
        })
    }

    pub(super) fn customised(self, choices: &Choices) -> Result<Self, BadSetup> {
        let pegs = choices.number("pegs").unwrap_or(self.pegs);
        Self::new(pegs, choices.number("colors").unwrap_or(self.colors))
    }

    /// The length of the code.
    pub fn pegs(self) -> usize {
        self.pegs
    }

    /// How many colours are in play.
    pub fn colors(self) -> usize {
        self.colors
    }

    /// The letters of the colours in play.
    pub fn letters(self) -> &'static str {
        &COLORS[..self.colors]
    }

    /// Whether `code` has the right length, and only colours that are in play.
    pub fn accepts(self, code: Code) -> bool {
        let colors = code.colors();
        colors.len() == self.pegs && colors.iter().all(|&color| usize::from(color) < self.colors)
    }
}

/// A secret, and the colours that it could have been made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) settings: Settings,
    pub(super) secret: Code,
}

impl Layout {
    /// Without `colors`, all eight are in play.
    ///
    /// # Errors
    ///
    /// If `secret` is no code, or has a colour that is not in play.
    pub fn parse(secret: &str, colors: Option<usize>) -> Result<Self, BadSetup> {
        let code = Code::parse("secret", secret)?;
        let settings = Settings::new(code.colors().len(), colors.unwrap_or(COLORS.len()))?;
        let accepted = settings.letters();
        match code.to_string().chars().find(|&letter| !accepted.contains(letter)) {
            Some(found) => Err(BadSetup::Character { field: "secret", accepted, found }),
            None => Ok(Self { settings, secret: code }),
        }
    }

    /// Every code is equally likely.
    pub fn generate(settings: Settings, rng: &mut dyn Rng) -> Self {
        let pegs: Vec<u8> =
            (0..settings.pegs).map(|_| rng.random_range(0..settings.colors as u8)).collect();
        Self { settings, secret: Code::from_colors(&pegs) }
    }

    /// The secret's length, and the colours in play.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The code to break.
    pub fn secret(&self) -> Code {
        self.secret
    }
}
