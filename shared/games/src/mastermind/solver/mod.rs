//! Choosing the next guess from the scores so far.

mod candidates;
mod climb;
mod lookahead;
mod sample;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::candidates::Candidates;
use self::sample::{Costs, Sample};
use super::{COLORS, Code, Guess, MAX_PEGS, Settings};

/// The most secrets that a guess is judged on.
const SAMPLE_SIZE: usize = 4096;
/// Up to this many codes, every one is tried as the guess.
const FEW_CODES: usize = 1296;
/// The optimal strategy opens with one pair. Playing every opening out would be slow.
const EASY_OPENING: [u8; 4] = [0, 0, 1, 2];

/// The guess that should break the code soonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// It need not be a code that could still be the secret.
    pub guess: Code,
    /// How many secrets still fit, if they were counted.
    pub candidates: Option<u64>,
}

/// A guess that was made before tells nothing, while any candidate at least rules itself out.
/// Every search below tries a candidate and keeps only what is better, so none repeats a guess.
pub(super) fn hint(settings: Settings, guesses: &[Guess]) -> Hint {
    // A fixed seed: the same history always gets the same hint.
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let candidates = Candidates::new(settings, guesses);
    let secrets = candidates.sample(SAMPLE_SIZE, rng);
    let guess = match secrets[..] {
        // Only scores that no game gave can contradict each other.
        [] => Code::from_colors(&[0; MAX_PEGS][..settings.pegs()]),
        [secret] | [secret, _] => secret,
        _ => {
            let costs = Costs::new(secrets.len(), candidates.count());
            if settings.colors().pow(settings.pegs() as u32) > FEW_CODES {
                climb::best_guess(settings, &Sample::new(secrets, &costs), rng)
            } else if guesses.is_empty() && settings == Settings::EASY {
                Code::from_colors(&EASY_OPENING)
            } else {
                lookahead::best_guess(settings, secrets, &costs)
            }
        }
    };
    Hint { guess, candidates: Some(candidates.count()) }
}

/// How many secrets would have given all of these scores.
pub(super) fn secrets_left(settings: Settings, guesses: &[Guess]) -> u64 {
    Candidates::new(settings, guesses).count()
}

/// How many pegs of each colour a code has.
type Tally = [u8; COLORS.len()];

fn tally(colors: &[u8]) -> Tally {
    let mut tally = Tally::default();
    colors.iter().for_each(|&color| tally[usize::from(color)] += 1);
    tally
}

/// Every code of that length, counting up from the last peg.
fn all_codes(pegs: usize, colors: usize) -> Vec<Code> {
    let mut next = [0; MAX_PEGS];
    let take = |_| {
        let code = Code::from_colors(&next[..pegs]);
        for peg in next[..pegs].iter_mut().rev() {
            *peg = if usize::from(*peg) + 1 < colors { *peg + 1 } else { 0 };
            if *peg != 0 {
                break;
            }
        }
        code
    };
    (0..colors.pow(pegs as u32)).map(take).collect()
}
