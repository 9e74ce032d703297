//! Figures as a player reads them.

/// Such as `0.047 s` or `26.5 s`. It rounds down, so a time never seems to reach a limit.
pub(crate) fn seconds(ms: u64) -> String {
    match ms {
        0 => "0 s".to_owned(),
        1..1000 => format!("0.{ms:03} s"),
        _ => format!("{}.{} s", ms / 1000, ms % 1000 / 100),
    }
}

/// Such as `1 in 1,296` or `1 in 16 million`.
pub(crate) fn one_in(odds: f64) -> String {
    let whole = odds.round() as u64;
    match whole {
        0..1000 => format!("1 in {whole}"),
        1000..1_000_000 => format!("1 in {},{:03}", whole / 1000, whole % 1000),
        1_000_000..1_000_000_000 => format!("1 in {} million", whole / 1_000_000),
        _ => "less than 1 in a billion".to_owned(),
    }
}

/// Such as `1 guess` or `2 guesses`.
pub(crate) fn counted(count: usize, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_of_every_size_stay_short() {
        assert_eq!([0, 47, 26_590].map(seconds), ["0 s", "0.047 s", "26.5 s"]);
        assert_eq!(
            [38.2, 1006.0, 16_777_216.0, f64::INFINITY].map(one_in),
            ["1 in 38", "1 in 1,006", "1 in 16 million", "less than 1 in a billion"]
        );
    }
}
