//! Names as they are shown, and as they are compared.

use caseless::Caseless;
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

const MAX_CHARS: usize = 40;

/// Why some text is no name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadName {
    /// It has this many characters, which is none or too many.
    #[error("must be 1 to {MAX_CHARS} characters, not {0}")]
    Length(usize),
    /// It holds this character, which no name may.
    #[error("may not hold /, control, invisible, garbled or unassigned characters, and it holds U+{:04X}", *.0 as u32)]
    Character(char),
}

/// A user's or a game's name, as its owner wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// A name with its case and Unicode composition taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct FoldedName(String);

fn is_forbidden(letter: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, Unassigned};
    // Fillers, joiners and blanks that draw nothing, but that Unicode files as letters or marks.
    const BLANK: &str = "\u{034F}\u{115F}\u{1160}\u{17B4}\u{17B5}\u{2800}\u{3164}\u{FFA0}";
    // An unassigned character could fold differently one day, and lose its owner their name.
    let category = letter.general_category();
    matches!(letter, '/' | char::REPLACEMENT_CHARACTER)
        || BLANK.contains(letter)
        || matches!(category, Control | Format | LineSeparator | ParagraphSeparator | Unassigned)
}

/// These only choose how the character before them is drawn, as in many emoji.
fn is_variation_selector(letter: char) -> bool {
    matches!(letter, '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

impl Name {
    /// Reads a name as a person typed it.
    ///
    /// ```
    /// use puzzlebox_service::model::Name;
    ///
    /// assert_eq!(Name::parse(" ZOE\u{308} ")?.folded(), Name::parse("zoë")?.folded());
    /// assert!(Name::parse("a/b").is_err());
    /// # Ok::<(), puzzlebox_service::model::BadName>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is empty, too long, or holds a character that no name may.
    pub fn parse(text: &str) -> Result<Self, BadName> {
        let name: String = text.trim().nfc().collect();
        let mut previous = ' ';
        for letter in name.chars() {
            if is_forbidden(letter) || (is_variation_selector(letter) && previous.is_whitespace()) {
                return Err(BadName::Character(letter));
            }
            previous = letter;
        }
        match name.chars().count() {
            1..=MAX_CHARS => Ok(Self(name)),
            length => Err(BadName::Length(length)),
        }
    }

    /// A name that was checked before it was stored, perhaps by other rules.
    pub fn from_stored(name: String) -> Self {
        Self(name)
    }

    /// Stands in shared games for a player who deleted their account. Nobody can claim it.
    pub(crate) fn departed() -> Self {
        Self("[deleted]".to_owned())
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form in which names are compared.
    pub fn folded(&self) -> FoldedName {
        let letters = self.0.chars().filter(|&letter| !is_variation_selector(letter));
        FoldedName(letters.nfd().default_case_fold().nfc().collect())
    }
}

impl FoldedName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}
