//! A game with its timed moves, and the bytes that both are stored as.
//!
//! Only the setup and the moves are stored. The position is rebuilt by replaying them, which
//! takes microseconds and keeps an expert Minesweeper game near one billed kilobyte.

use rand::Rng;

use crate::{
    AnyGame, AnyMove, AnyReview, Corrupt, IllegalMove, Kind, MAX_MOVES, Packer, Seat, Unpacker,
};

/// Pauses between moves, likeliest first: the least of each class in ms, and its width in bits.
const PAUSE_CLASSES: [(u64, u32); 5] = [(1, 10), (0, 0), (1025, 12), (5121, 17), (0, 40)];
const LONGEST_PAUSE_MS: u64 = (1 << 40) - 1;
const KIND_SLOTS: usize = 256;
const LOG_SLOTS: usize = 1 << 16;

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logged {
    /// Who made it.
    pub seat: Seat,
    /// Milliseconds since the game was created.
    pub at_ms: u64,
    /// What they did.
    pub mv: AnyMove,
}

/// A game, and every move that was made in it.
///
/// ```
/// use puzzlebox_games::mastermind::{Code, Layout};
/// use puzzlebox_games::{AnyGame, AnyLayout, AnyMove, Playthrough};
///
/// let puzzle = AnyLayout::Mastermind(Layout::parse("RBGY", None)?);
/// let mut played = Playthrough::new(AnyGame::from_layout(&puzzle));
/// played.play(0, &[AnyMove::Mastermind(Code::from_guess("RRBB"))], 1500, &mut rand::rng())?;
/// assert_eq!(played.started_ms(), Some(1500));
/// assert_eq!(Playthrough::unpack(&played.pack())?, played);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    game: AnyGame,
    log: Vec<Logged>,
    started_ms: Option<u64>,
}

impl Playthrough {
    /// Begins with a game in which no move has been made.
    pub fn new(game: AnyGame) -> Self {
        Self { started_ms: game.clock_runs().then_some(0), game, log: Vec::new() }
    }

    /// The game as it now stands.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// Every player's moves, oldest first.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// When the clock started, in ms since the game was created.
    pub fn started_ms(&self) -> Option<u64> {
        self.started_ms
    }

    /// When the latest move was made, in ms since the game was created.
    pub fn latest_ms(&self) -> u64 {
        self.log.last().map_or(0, |logged| logged.at_ms)
    }

    /// How many moves that seat has made.
    pub fn moves_by(&self, seat: Seat) -> usize {
        self.log.iter().filter(|logged| logged.seat == seat).count()
    }

    /// How many more moves the game's limits allow that seat.
    pub fn moves_left(&self, seat: Seat) -> usize {
        let own = self.game.kind().limits().moves_per_player.saturating_sub(self.moves_by(seat));
        own.min(MAX_MOVES.saturating_sub(self.log.len()))
    }

    /// Applies all of `moves` or none, dropping those after the one that ends the game.
    ///
    /// Every move is checked before any is applied, so a refusal says nothing of a secret.
    ///
    /// # Errors
    ///
    /// If any move is illegal, or the batch holds more than the seat has left.
    pub fn play(
        &mut self,
        seat: Seat,
        moves: &[AnyMove],
        at_ms: u64,
        rng: &mut dyn Rng,
    ) -> Result<(), IllegalMove> {
        moves.iter().try_for_each(|&mv| self.game.check(mv))?;
        let left = self.moves_left(seat);
        if moves.len() > left {
            let limit = self.game.kind().limits().moves_per_player;
            return Err(IllegalMove::TooMany { limit, left });
        }

        let mut game = self.game.clone();
        let mut applied = 0;
        for &mv in moves {
            game.play(seat, mv, rng)?;
            applied += 1;
            if game.outcome().is_some() {
                break;
            }
        }
        self.game = game;
        // Two servers' clocks may disagree a little; the log never runs backwards.
        let at_ms = at_ms.clamp(self.latest_ms(), self.latest_ms() + LONGEST_PAUSE_MS);
        for &mv in &moves[..applied] {
            self.note(Logged { seat, at_ms, mv });
        }
        Ok(())
    }

    fn note(&mut self, logged: Logged) {
        if self.started_ms.is_none() && self.game.clock_runs() {
            self.started_ms = Some(logged.at_ms);
        }
        self.log.push(logged);
    }

    /// Statistics of the moves so far.
    pub fn review(&self) -> AnyReview {
        self.game.review(self.log.iter().map(|logged| logged.mv))
    }

    /// The bytes that it is stored as.
    pub fn pack(&self) -> Vec<u8> {
        let kind = self.game.kind();
        let mut out = Packer::new();
        out.below(KIND_SLOTS, kind as usize);
        self.game.pack_setup(&mut out);
        out.below(LOG_SLOTS, self.log.len());
        let mut previous_ms = 0;
        for logged in &self.log {
            out.below(kind.limits().players, logged.seat);
            pack_pause(logged.at_ms - previous_ms, &mut out);
            self.game.pack_move(logged.mv, &mut out);
            previous_ms = logged.at_ms;
        }
        out.finish()
    }

    /// Reads what [`pack`](Self::pack) wrote, and replays the moves.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or of a kind that this build does not have.
    pub fn unpack(bytes: &[u8]) -> Result<Self, Corrupt> {
        let input = &mut Unpacker::new(bytes);
        let number = input.below(KIND_SLOTS)?;
        let kind = *Kind::ALL.iter().find(|&&kind| kind as usize == number).ok_or(Corrupt)?;
        let mut this = Self::new(AnyGame::unpack_setup(kind, input)?);
        let moves = input.below(LOG_SLOTS)?;
        this.log.reserve(moves + 1);
        for _ in 0..moves {
            let seat = input.below(kind.limits().players)?;
            let (least, width) = PAUSE_CLASSES[input.skewed(PAUSE_CLASSES.len())?];
            let at_ms = this.latest_ms() + least + input.bits(width)? as u64;
            let mv = this.game.redo(seat, input)?;
            this.note(Logged { seat, at_ms, mv });
        }
        Ok(this)
    }
}

fn pack_pause(pause_ms: u64, out: &mut Packer) {
    let holds = |&(least, width): &(u64, u32)| (least..least + (1 << width)).contains(&pause_ms);
    let class = PAUSE_CLASSES.iter().position(holds).unwrap_or(PAUSE_CLASSES.len() - 1);
    let (least, width) = PAUSE_CLASSES[class];
    out.skewed(PAUSE_CLASSES.len(), class);
    out.bits(width, u128::from(pause_ms - least));
}
