//! A player's games, counted by position.

use rustc_hash::FxHashMap;
use thiserror::Error;

use crate::Player;
#[cfg(feature = "reader")]
use crate::connect4::reader::{Entry, PlayerFinder, ReadError, RowError, UnknownPlayer};
use crate::connect4::rules::{Moves, Position, Size};

/// Games whose moves are to be [reviewed by position](crate::connect4::sized::Search::review_by_position).
/// Transpositions and mirror images count together.
#[derive(Clone, Debug, Default)]
pub struct Games {
    played: Vec<Moves>,
    /// By the image that came first.
    pub(super) turns: FxHashMap<Position, Turn>,
    #[cfg(feature = "reader")]
    bad_rows: Vec<(u64, RowError)>,
}

/// A position in which the player was to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// The place of the first game that reached it.
    pub game: usize,
    /// How often each column was played.
    pub counts: [u32; Size::MAX_WIDTH],
}

/// Why games cannot be added.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum GamesError {
    /// There are more than [`Games::MAX`].
    #[error("there are more than {} games, which is the most that are reviewed together", Games::MAX)]
    TooMany,
    /// The file cannot be read.
    #[cfg(feature = "reader")]
    #[error(transparent)]
    Read(#[from] ReadError),
    /// None of its games is the player's.
    #[cfg(feature = "reader")]
    #[error(transparent)]
    UnknownPlayer(#[from] UnknownPlayer),
}

impl Games {
    /// The most games that it holds.
    pub const MAX: usize = 50_000;

    /// Adds the moves that `sides` made in `game`, leaving out the first `skipped` moves of the game.
    pub fn add(&mut self, game: &Moves, sides: &[Player], skipped: usize) -> Result<(), GamesError> {
        if self.played.len() == Self::MAX {
            return Err(GamesError::TooMany);
        }
        let mut position = Position::start(game.rules());
        for (before, &column) in game.columns().iter().enumerate() {
            if before >= skipped && sides.contains(&position.to_move()) {
                let is_mirrored =
                    !self.turns.contains_key(&position) && self.turns.contains_key(&position.mirrored());
                let (image, index) = if is_mirrored {
                    (position.mirrored(), game.size().width() - 1 - column.index())
                } else {
                    (position, column.index())
                };
                let new = Turn { game: self.played.len(), counts: [0; Size::MAX_WIDTH] };
                self.turns.entry(image).or_insert(new).counts[index] += 1;
            }
            position = position.play_unchecked(column);
        }
        self.played.push(*game);
        Ok(())
    }

    /// How many games it holds.
    pub fn count(&self) -> usize {
        self.played.len()
    }

    /// The game up to the position of `turn`.
    pub(super) fn moves(&self, position: Position, turn: &Turn) -> Moves {
        let game = &self.played[turn.game];
        game.prefix(position.ply() - game.prefix(0).position().ply())
    }
}

#[cfg(feature = "reader")]
impl Games {
    /// Adds the games of a file from a [reader of games](crate::connect4::reader::Reader::games): those of
    /// `player`, or with none both sides of all. A row that holds no game is [kept](Self::bad_rows) aside.
    pub fn read(
        &mut self,
        entries: impl IntoIterator<Item = Result<Entry, ReadError>>,
        player: Option<&str>,
    ) -> Result<(), GamesError> {
        let (mut finder, mut has_rows) = (player.map(PlayerFinder::new), false);
        for entry in entries {
            let Entry::Row(row) = entry? else { continue };
            let record = row.parse_sized();
            let sides =
                finder.as_mut().map_or(vec![Player::First, Player::Second], |finder| finder.sides(&record));
            match record.game() {
                Ok(_) if sides.is_empty() => has_rows = true,
                Ok(game) => self.add(&game, &sides, record.opening_plies())?,
                Err(_) if self.bad_rows.len() == Self::MAX => return Err(GamesError::TooMany),
                Err(cause) => self.bad_rows.push((row.line(), cause)),
            }
        }
        Ok(finder.filter(|_| has_rows).map_or(Ok(()), PlayerFinder::finish)?)
    }

    /// The line of each row that held no game, and why.
    pub fn bad_rows(&self) -> &[(u64, RowError)] {
        &self.bad_rows
    }
}
