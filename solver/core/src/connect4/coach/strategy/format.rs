//! The file of a strategy. docs/internals/strategy.md gives it byte by byte.

use thiserror::Error;

use super::{Answer, Entry, Strategy};
use crate::connect4::coach::plan::{Rank, Ranks, Ties};
use crate::connect4::opening_book::{decode_rules, game_code};
use crate::connect4::rules::{Moves, Rules, Size};
use crate::frame::{Flaw, Frame};
use crate::{Player, Status};

const FRAME: Frame = Frame { magic: *b"FOURSTRA", latest: 1 };

/// Why bytes are not a [`Strategy`], or not the [`Work`](super::Work) on one. The message is the rest of a
/// sentence that starts with their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// They are something else.
    #[error("is some other kind of file, or its first bytes are damaged")]
    Foreign,
    /// A later release wrote them.
    #[error("is from a later version of Fourfold")]
    LaterVersion,
    /// They are not what was written.
    #[error("is damaged or cut short")]
    Damaged,
    /// They are more than [`Strategy::MAX_BYTES`].
    #[error("is larger than the {} MiB that a strategy may have", Strategy::MAX_BYTES >> 20)]
    TooLarge,
}

/// The body of the frame that is all of `bytes`.
pub(super) fn open(frame: Frame, bytes: &[u8]) -> Result<&[u8], StrategyError> {
    match frame.open(bytes, bytes.len()) {
        Ok((_, body)) => Ok(body),
        Err(_) if !bytes.starts_with(&frame.magic) => Err(StrategyError::Foreign),
        Err(Flaw::Later { .. }) => Err(StrategyError::LaterVersion),
        Err(_) => Err(StrategyError::Damaged),
    }
}

impl Strategy {
    /// The version of the files that it writes.
    pub const FORMAT_VERSION: u32 = FRAME.latest;
    /// The size of the largest file that it reads.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::starting_with(&self.root);
        body.byte(self.side as u8);
        body.list(&self.plans, Writer::ranks);
        body.list(&self.entries, |body, entry| {
            body.moves(&entry.moves);
            body.number(match entry.answer {
                Answer::Move(column) => column.index(),
                Answer::Plan(number) => self.root.size().width() + number,
            });
        });
        FRAME.seal(FRAME.latest, body.0)
    }

    /// Reads its file. That shows it to be whole, but only [`verify`](Self::verify) shows that it wins. The
    /// first eight bytes are enough to tell [`StrategyError::Foreign`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StrategyError> {
        if bytes.len() > Self::MAX_BYTES && bytes.starts_with(&FRAME.magic) {
            return Err(StrategyError::TooLarge);
        }
        Self::decode(open(FRAME, bytes)?).ok_or(StrategyError::Damaged)
    }

    fn decode(body: &[u8]) -> Option<Self> {
        let (mut body, root) = Reader::new(body)?;
        let side = body.one_of(&[Player::First, Player::Second])?;
        let plans = body.list(Reader::ranks)?;
        let entries = body.list(|body| {
            let (moves, number) = (body.moves()?, body.number()?);
            let answer = match root.size().column(number) {
                Some(column) => moves.position().try_play(column).ok().map(|_| Answer::Move(column))?,
                None => {
                    Some(number - root.size().width()).filter(|&plan| plan < plans.len()).map(Answer::Plan)?
                }
            };
            (moves.position().to_move() == side).then_some(Entry { moves, answer })
        })?;
        let strategy = Self::new(root, side, plans, entries);
        (body.is_done() && strategy.places.len() == strategy.entries.len()).then_some(strategy)
    }
}

/// Writes the parts that the files of a strategy and of the work on one share.
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    /// Starts with the rules and the root.
    pub(super) fn starting_with(root: &Moves) -> Self {
        let mut writer =
            Self(vec![game_code(root.rules()), root.size().width() as u8, root.size().height() as u8]);
        writer.moves(root);
        writer
    }

    pub(super) fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    pub(super) fn number(&mut self, number: usize) {
        self.0.extend((number as u32).to_le_bytes());
    }

    pub(super) fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len());
        for item in items {
            write(self, item);
        }
    }

    pub(super) fn moves(&mut self, moves: &Moves) {
        self.byte(moves.columns().len() as u8);
        self.0.extend(moves.columns().iter().map(|column| column.index() as u8));
    }

    pub(super) fn ranks(&mut self, ranks: &Ranks) {
        self.byte(ranks.ties as u8);
        self.0.extend(cells(ranks.size()).map(|cell| ranks.of(cell) as u8));
    }
}

/// Reads what a [`Writer`] wrote. `None` means that the bytes are damaged.
pub(super) struct Reader<'a> {
    rules: Rules,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Also returns the root.
    pub(super) fn new(body: &'a [u8]) -> Option<(Self, Moves)> {
        let (&[game, width, height], rest) = body.split_first_chunk()?;
        let mut reader = Self { rules: decode_rules(game, width, height)?, rest };
        reader.moves().map(|root| (reader, root))
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    pub(super) fn one_of<T: Copy>(&mut self, values: &[T]) -> Option<T> {
        values.get(usize::from(self.byte()?)).copied()
    }

    pub(super) fn number(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.rest.split_off(..4)?.try_into().ok()?) as usize)
    }

    pub(super) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    /// A game that is not over.
    pub(super) fn moves(&mut self) -> Option<Moves> {
        let mut moves = Moves::start(self.rules);
        for _ in 0..self.byte()? {
            moves.try_push(self.rules.size().column(self.byte()?.into())?).ok()?;
        }
        (moves.position().status() == Status::Playing).then_some(moves)
    }

    pub(super) fn ranks(&mut self) -> Option<Ranks> {
        let mut ranks = Ranks::usual(self.rules.size());
        ranks.ties = self.one_of(&[Ties::Left, Ties::Right])?;
        for cell in cells(self.rules.size()) {
            ranks.set(cell, self.one_of(&Rank::ALL)?);
        }
        Some(ranks)
    }
}

/// Column by column from the left, and each from the bottom.
fn cells(size: Size) -> impl Iterator<Item = u128> {
    size.columns().flat_map(move |column| (0..size.height()).map(move |row| size.cell(column, row)))
}
