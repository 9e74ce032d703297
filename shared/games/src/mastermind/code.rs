//! Codes, and how a guess is scored.

use std::fmt;

use crate::BadSetup;

/// The colours' letters. A game with fewer colours uses the first ones.
pub const COLORS: &str = "RBGYOPCM";
/// The length of the longest code.
pub const MAX_PEGS: usize = 8;

/// A row of coloured pegs: a secret, or a guess at it. It is shown as letters, such as `RRBG`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    pegs: [u8; MAX_PEGS],
    len: u8,
}

/// How near a guess came to the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    /// Pegs of the right colour in the right place.
    pub exact: u8,
    /// Further pegs of a right colour.
    pub near: u8,
}

impl Code {
    /// No game accepts this code.
    pub const EMPTY: Self = Self { pegs: [0; MAX_PEGS], len: 0 };

    /// Reads letters of either case. `field` names the text in an error.
    ///
    /// # Errors
    ///
    /// Unless the text is 2 to 8 of the letters in [`COLORS`].
    pub fn parse(field: &'static str, text: &str) -> Result<Self, BadSetup> {
        let color = |found: char| match COLORS.find(found.to_ascii_uppercase()) {
            Some(color) => Ok(color as u8),
            None => Err(BadSetup::Character { field, accepted: COLORS, found }),
        };
        let colors = text.trim().chars().map(color).collect::<Result<Vec<_>, _>>()?;
        BadSetup::unless_within("the number of pegs", colors.len(), 2..=MAX_PEGS)?;
        Ok(Self::from_colors(&colors))
    }

    /// Text that is no code becomes [`Self::EMPTY`], so that it is refused by the game that it was
    /// meant for, which knows the length and colours to ask for.
    pub fn from_guess(text: &str) -> Self {
        Self::parse("guess", text).unwrap_or(Self::EMPTY)
    }

    /// `colors` are at most [`MAX_PEGS`] places in [`COLORS`].
    pub(super) fn from_colors(colors: &[u8]) -> Self {
        let mut pegs = [0; MAX_PEGS];
        pegs[..colors.len()].copy_from_slice(colors);
        Self { pegs, len: colors.len() as u8 }
    }

    /// Each peg's place in [`COLORS`].
    pub fn colors(&self) -> &[u8] {
        &self.pegs[..usize::from(self.len)]
    }

    /// Scores `guess` against this code as the secret.
    ///
    /// ```
    /// use puzzlebox_games::mastermind::{Code, Score};
    ///
    /// let (secret, guess) = (Code::parse("secret", "RRBB")?, Code::parse("guess", "rbrg")?);
    /// assert_eq!(secret.score(guess), Score { exact: 1, near: 2 });
    /// # Ok::<(), puzzlebox_games::BadSetup>(())
    /// ```
    pub fn score(self, guess: Self) -> Score {
        let mut counts = [(0u8, 0u8); COLORS.len()];
        let mut exact = 0;
        for (&ours, &theirs) in self.colors().iter().zip(guess.colors()) {
            exact += u8::from(ours == theirs);
            counts[usize::from(ours)].0 += 1;
            counts[usize::from(theirs)].1 += 1;
        }
        let shared: u8 = counts.iter().map(|&(ours, theirs)| ours.min(theirs)).sum();
        Score { exact, near: shared - exact }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.colors().iter().try_for_each(|&color| f.write_str(&COLORS[usize::from(color)..][..1]))
    }
}
