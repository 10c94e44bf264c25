//! Numbered lines of bounded length, whichever way they end.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use encoding_rs::WINDOWS_1252;

use super::encoding::Pieces;
use super::{MAX_ROW, ReadError};

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u64,
    /// Without its line end. `None` if it is too long.
    pub text: Option<String>,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    pieces: Pieces<R>,
    piece: Vec<u8>,
    /// How much of `piece` has been used.
    used: usize,
    number: u64,
    /// A line is given out at its CR, without waiting to see whether an LF follows.
    after_cr: bool,
    /// A line is refused as soon as it is too long, and the rest of it is passed over afterwards.
    skipping: bool,
    returned: VecDeque<Line>,
    first_not_utf8: Option<u64>,
    noted: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            pieces: Pieces::new(input),
            piece: Vec::new(),
            used: 0,
            number: 0,
            after_cr: false,
            skipping: false,
            returned: VecDeque::new(),
            first_not_utf8: None,
            noted: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.returned.pop_front() {
            return Ok(Some(line));
        }
        let mut bytes = Vec::new();
        loop {
            while self.used == self.piece.len() {
                self.used = 0;
                if !self.pieces.refill(&mut self.piece)? {
                    return Ok((!bytes.is_empty()).then(|| self.line(Some(bytes))));
                }
            }
            let rest = &self.piece[self.used..];
            if mem::take(&mut self.after_cr) && rest[0] == b'\n' {
                self.used += 1;
                continue;
            }
            let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &rest[..end.unwrap_or(rest.len())];
            self.used += part.len() + usize::from(end.is_some());
            self.after_cr = end.is_some_and(|end| rest[end] == b'\r');
            if self.skipping {
                self.skipping = end.is_none();
            } else if bytes.len() + part.len() > MAX_ROW {
                self.skipping = end.is_none();
                return Ok(Some(self.line(None)));
            } else {
                bytes.extend_from_slice(part);
                if end.is_some() {
                    return Ok(Some(self.line(Some(bytes))));
                }
            }
        }
    }

    /// Makes `lines` the next to be read.
    pub(super) fn put_back(&mut self, lines: Vec<Line>) {
        for line in lines.into_iter().rev() {
            self.returned.push_front(line);
        }
    }

    /// Says, once, that the encoding had to be guessed.
    pub(super) fn take_note(&mut self) -> Option<String> {
        let line = self.first_not_utf8.filter(|_| !mem::replace(&mut self.noted, true))?;
        Some(format!(
            "line {line}: not UTF-8, so read as Windows-1252; if letters come out wrong, save it as UTF-8"
        ))
    }

    fn line(&mut self, bytes: Option<Vec<u8>>) -> Line {
        self.number += 1;
        let text = bytes.map(|bytes| {
            String::from_utf8(bytes).unwrap_or_else(|error| {
                self.first_not_utf8.get_or_insert(self.number);
                WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
            })
        });
        Line { number: self.number, text }
    }
}

/// Drops spaces, a byte-order mark and the end-of-file mark of DOS. Tabs stay: they may set off empty fields.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| (c.is_whitespace() && c != '\t') || matches!(c, '\u{feff}' | '\u{1a}'))
}

pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';'))
}

/// `#`, `//` or the fence of a Markdown code block. A spreadsheet's `#N/A` or `#REF!` stands for lost data.
pub(super) fn is_comment(text: &str) -> bool {
    const LOST: [&str; 7] = ["#N/A", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#VALUE!", "#DIV/0!"];
    let starts_with = |start: &&str| text.trim_start().starts_with(start);
    ["#", "//", "```"].iter().any(starts_with) && !LOST.iter().any(starts_with)
}
