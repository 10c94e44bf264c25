//! The text of a course, which `examples/courses.rs` writes. docs/internals/strategy.md describes it.

use std::str::{FromStr, SplitWhitespace};

use crate::connect4::coach::{Rank, Ranks, Ties};
use crate::connect4::rules::{Column, Moves, Numbering, Size, WIDTH};
use crate::{Outcome, Player};

/// How often an opponent plays each column. They add up to 1.
pub(super) type Chances = [f64; WIDTH];

/// One lesson as it is written.
pub(super) struct Entry {
    pub moves: Moves,
    /// For the player who learns, with best play.
    pub outcome: Outcome,
    pub answer: Answer,
}

pub(super) enum Answer {
    Move {
        column: Column,
        /// The share of the replies that make the outcome better for the player who learns.
        error_percent: u8,
        replies: Chances,
    },
    Plan(Ranks),
}

pub(super) struct Script {
    /// The opponent's first move, where that comes before the first lesson.
    pub openings: Option<Chances>,
    /// A game is covered once it has so many discs.
    pub horizon: usize,
    pub entries: Vec<Entry>,
}

impl Script {
    pub(super) fn of(side: Player) -> Self {
        let text = [include_str!("first.course"), include_str!("second.course")][side as usize];
        Self::parse(text).expect("the embedded courses are valid")
    }

    fn parse(text: &str) -> Option<Self> {
        let mut script = Self { openings: None, horizon: usize::MAX, entries: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut words = line.split_whitespace();
            match words.next()? {
                "openings" => script.openings = Some(chances(&mut words)?),
                "horizon" => script.horizon = next(&mut words)?,
                moves => script.entries.push(entry(moves.parse().ok()?, &mut words)?),
            }
        }
        Some(script)
    }
}

fn next<T: FromStr>(words: &mut SplitWhitespace<'_>) -> Option<T> {
    words.next()?.parse().ok()
}

fn entry(moves: Moves, words: &mut SplitWhitespace<'_>) -> Option<Entry> {
    let outcome = match words.next()? {
        "win" => Outcome::Win,
        "draw" => Outcome::Draw,
        "loss" => Outcome::Loss,
        _ => return None,
    };
    let answer = match words.next()? {
        "left" => Answer::Plan(ranks(Ties::Left, words)?),
        "right" => Answer::Plan(ranks(Ties::Right, words)?),
        column => Answer::Move {
            column: moves.position().legal_column(column, Numbering::FromOne).ok()?,
            error_percent: next(words)?,
            replies: chances(words)?,
        },
    };
    Some(Entry { moves, outcome, answer })
}

fn chances(words: &mut SplitWhitespace<'_>) -> Option<Chances> {
    let mut counts = [0u16; WIDTH];
    for count in &mut counts {
        *count = next(words)?;
    }
    let total: u16 = counts.iter().sum();
    Some(counts.map(|count| f64::from(count) / f64::from(total)))
}

/// Each mark is its column, its row and its rank, as three digits.
fn ranks(ties: Ties, marks: &mut SplitWhitespace<'_>) -> Option<Ranks> {
    let (size, mut ranks) = (Size::STANDARD, Ranks::usual(Size::STANDARD));
    ranks.ties = ties;
    for mark in marks {
        let &[column @ b'1'..=b'7', row @ b'1'..=b'6', rank @ b'0'..=b'3'] = mark.as_bytes() else {
            return None;
        };
        let cell = size.cell(Column(column - b'1'), usize::from(row - b'1'));
        ranks.set(cell, Rank::ALL[usize::from(rank - b'0')]);
    }
    Some(ranks)
}
