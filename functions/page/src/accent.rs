//! The owner's colour, and the shades of it that stay readable.

use std::fmt;
use std::str::FromStr;

const BLACK: Rgb = Rgb([0; 3]);
const WHITE: Rgb = Rgb([255; 3]);
/// Of the backgrounds in base.css, those on which text has least contrast: `--well` in the light
/// scheme and `--card` in the dark one.
const LIGHT_GROUND: Rgb = Rgb([0xef, 0xe9, 0xdd]);
const DARK_GROUND: Rgb = Rgb([0x1e, 0x21, 0x2b]);
/// WCAG asks for 4.5. The rest is for backgrounds that are tinted with the accent.
const TEXT_CONTRAST: f64 = 5.5;

/// The colour of the page's buttons and highlights. Blank text keeps the usual colours.
#[derive(Clone, Copy, Debug)]
pub struct AccentColor(Option<Rgb>);

impl FromStr for AccentColor {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim();
        let digits = typed.strip_prefix('#').unwrap_or(typed).trim_start().chars();
        let digits: Option<Vec<_>> = digits.map(|it| Some(it.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            _ if typed.is_empty() => Ok(Self(None)),
            Some(&[r, g, b]) => Ok(Self(Some(Rgb([r, g, b].map(|it| it * 17))))),
            Some(&[r, rr, g, gg, b, bb]) => {
                Ok(Self(Some(Rgb([r * 16 + rr, g * 16 + gg, b * 16 + bb]))))
            }
            _ => Err("it must be a colour of 3 or 6 hex digits, such as #0a7 or 0a7f5c"),
        }
    }
}

impl AccentColor {
    /// The variables that files/styles/brand.css reads.
    pub(crate) fn styles(self) -> String {
        let Some(color) = self.0 else { return String::new() };
        let (ink, light, dark) =
            (color.ink(), color.readable_on(LIGHT_GROUND), color.readable_on(DARK_GROUND));
        format!(":root{{--brand:{color};--on-brand:{ink};--brand-text:light-dark({light},{dark})}}")
    }
}

#[derive(Clone, Copy, Debug)]
struct Rgb([u8; 3]);

impl Rgb {
    /// WCAG 2's relative luminance.
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dim @ ..=0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f64 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    /// Black or white. On any colour, one of them has a contrast of 4.58 or more.
    fn ink(self) -> Self {
        if self.contrast(WHITE) >= self.contrast(BLACK) { WHITE } else { BLACK }
    }

    /// This colour, darkened or lightened no more than text on `ground` needs.
    fn readable_on(self, ground: Self) -> Self {
        let ink = ground.ink();
        let mut shades = (0..100).map(|percent| self.mixed_with(ink, percent));
        shades.find(|shade| shade.contrast(ground) >= TEXT_CONTRAST).unwrap_or(ink)
    }

    fn mixed_with(self, other: Self, percent: u16) -> Self {
        let mix = |own, theirs| u16::from(own) * (100 - percent) + u16::from(theirs) * percent;
        Self([0, 1, 2].map(|at| (mix(self.0[at], other.0[at]) / 100) as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_as_people_type_it() {
        let read = |typed: &str| typed.parse().map(|AccentColor(it)| it.map(|it| it.to_string()));
        for typed in ["#0A7", "0a7", " #00aA77 ", "# 00AA77"] {
            assert_eq!(read(typed), Ok(Some("#00aa77".into())), "{typed}");
        }
        assert_eq!(read(" "), Ok(None));
        for typed in ["#", "red", "#0a7f", "0a7f5c80", "##0a7", "+a7", "ééé", "0a7;}"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn every_colour_of_three_digits_is_readable_as_text_and_under_it() {
        assert!((BLACK.contrast(WHITE) - 21.0).abs() < 1e-9);
        for digits in 0..0x1000 {
            let color = format!("{digits:03x}").parse::<AccentColor>().unwrap().0.unwrap();
            assert!(color.ink().contrast(color) >= 4.5, "{color}");
            for ground in [LIGHT_GROUND, DARK_GROUND] {
                assert!(color.readable_on(ground).contrast(ground) >= 4.5, "{color}");
            }
        }
    }

    #[test]
    fn the_grounds_are_those_of_the_styles() {
        let styles = include_str!("../files/styles/base.css");
        let value = |name| styles.lines().find(|line| line.trim().starts_with(name)).unwrap();
        assert!(value("--well:").contains(&format!("({LIGHT_GROUND},")));
        assert!(value("--card:").contains(&format!(" {DARK_GROUND})")));
    }
}
