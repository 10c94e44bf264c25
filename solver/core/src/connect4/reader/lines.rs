//! From a file's bytes to numbered lines of bounded length. A quoted field may join several.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::mem;

use encoding_rs::{Decoder, Encoding};

use super::delimiter::Delimiter;
use super::error::{MAX_ROW, ReadError};

/// What one read may bring. The first is the beginning from which a file's layout is settled.
const PIECE_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u64,
    /// Without its line end. `None` if it is too long.
    pub text: Option<String>,
}

pub(super) struct Lines<R> {
    input: R,
    decoder: Decoder,
    piece: Vec<u8>,
    /// The start of the next line. `None` while the rest of one that was too long is passed over.
    partial: Option<String>,
    number: u64,
    /// A line is given out at its CR, without waiting to see whether an LF follows.
    after_cr: bool,
    /// The lines from a quote that is still open.
    held: VecDeque<Line>,
    /// The length of the longest line that is kept.
    pub longest: usize,
    pub ended: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            decoder: encoding_rs::UTF_8.new_decoder(),
            piece: vec![0; PIECE_BYTES],
            partial: Some(String::new()),
            number: 0,
            after_cr: false,
            held: VecDeque::new(),
            longest: MAX_ROW,
            ended: false,
        }
    }

    pub(super) fn decode_as(&mut self, encoding: &'static Encoding) {
        self.decoder = encoding.new_decoder();
    }

    /// The lines that one read completes, which may be none.
    pub(super) fn next_piece(&mut self) -> Result<VecDeque<Line>, ReadError> {
        let length = match self.input.read(&mut self.piece) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(VecDeque::new()),
            length => length?,
        };
        self.ended = length == 0;
        let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(length).unwrap_or_default());
        // With that much room it takes all of the piece, and a broken character shows as U+FFFD.
        let _ = self.decoder.decode_to_string(&self.piece[..length], &mut text, self.ended);
        Ok(self.split(&text))
    }

    /// The lines that `text`, the next piece of the file, completes.
    pub(super) fn split(&mut self, text: &str) -> VecDeque<Line> {
        for part in text.split_inclusive(['\n', '\r']) {
            if mem::replace(&mut self.after_cr, part.ends_with('\r')) && part == "\n" {
                continue;
            }
            let content = part.trim_end_matches(['\n', '\r']);
            match &mut self.partial {
                Some(partial) if partial.len() + content.len() > self.longest => {
                    self.partial = None;
                    self.hold(None);
                }
                Some(partial) => partial.push_str(content),
                None => {}
            }
            if content.len() < part.len()
                && let Some(line) = self.partial.replace(String::new())
            {
                self.hold(Some(line));
            }
        }
        if let Some(last) = self.partial.take_if(|last| self.ended && !last.is_empty()) {
            self.hold(Some(last));
        }
        std::iter::from_fn(|| self.release()).collect()
    }

    /// What has come of the next line. In a file without a last line end, that is all of it.
    pub(super) fn unfinished(&self) -> Line {
        Line { number: self.number + 1, text: Some(self.partial.clone().unwrap_or_default()) }
    }

    fn hold(&mut self, text: Option<String>) {
        self.number += 1;
        self.held.push_back(Line { number: self.number, text });
    }

    /// The next line, with those that its open quote takes in. If that quote is a typo, they stay lines.
    fn release(&mut self) -> Option<Line> {
        let is_odd = |text: &str| text.contains('"') && text.matches('"').count() % 2 == 1;
        let first = self.held.front()?.text.as_deref().unwrap_or_default();
        let may_open = is_odd(first) && !first.starts_with(['{', '/']) && !first.starts_with("# ");
        if may_open && Delimiter::MARKS.iter().any(|mark| mark.split(first).is_none()) {
            let mut joined = first.to_owned();
            for (taken, next) in self.held.iter().enumerate().skip(1) {
                let more = next.text.as_deref().filter(|more| joined.len() + more.len() < MAX_ROW);
                joined.extend(["\n", more.unwrap_or_default()]);
                if more.is_none_or(is_odd) {
                    let number = self.held[0].number;
                    if more.is_some() && Delimiter::MARKS.iter().any(|mark| mark.is_one_row(&joined)) {
                        self.held.drain(..=taken);
                        return Some(Line { number, text: Some(joined) });
                    }
                    return self.held.pop_front();
                }
            }
            if !self.ended {
                return None;
            }
        }
        self.held.pop_front()
    }
}

impl Line {
    /// Without spaces, a byte-order mark or the end-of-file mark of DOS. Tabs stay: they may set off empty
    /// fields.
    pub(super) fn trimmed(&self) -> &str {
        let is_padding = |c: char| (c.is_whitespace() && c != '\t') || matches!(c, '\u{feff}' | '\u{1a}');
        self.text.as_deref().unwrap_or_default().trim_matches(is_padding)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_some() && self.trimmed().chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';'))
    }
}
