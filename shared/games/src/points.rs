//! What a ranked win is worth.

/// A score that falls with the whole seconds that a win took.
///
/// ```
/// use puzzlebox_games::Points;
///
/// let expert = Points::Fading { top: 1000, halved_at_secs: 400 };
/// assert_eq!(expert.after(400_000), 500);
/// assert_eq!(Points::Countdown { from: 657, divisor: 1 }.after(59_999), 598);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's formula explains its fields")]
pub enum Points {
    /// `top * halved_at_secs / (halved_at_secs + seconds)`, and at least a tenth of `top`.
    Fading { top: u64, halved_at_secs: u64 },
    /// `(from - seconds) / divisor`.
    Countdown { from: u64, divisor: u64 },
}

impl Points {
    /// The points for a win that took so long.
    pub fn after(self, elapsed_ms: u64) -> u64 {
        let seconds = elapsed_ms / 1000;
        match self {
            Self::Fading { top, halved_at_secs } => {
                (top * halved_at_secs / (halved_at_secs + seconds)).max(top / 10)
            }
            Self::Countdown { from, divisor } => from.saturating_sub(seconds) / divisor,
        }
    }
}
