//! From a file's bytes to UTF-8, a piece at a time.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

use super::ReadError;

const PIECE: usize = 64 << 10;

enum Encoding {
    Unknown,
    /// Or an older encoding that agrees with it on ASCII; each line is checked later.
    Utf8,
    Utf16(Box<Decoder>),
}

pub(super) struct Pieces<R> {
    input: R,
    encoding: Encoding,
    raw: Vec<u8>,
    /// A terminal gives more after its end-of-file key, but the user meant the end.
    ended: bool,
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, encoding: Encoding::Unknown, raw: vec![0; PIECE], ended: false }
    }

    /// Replaces `text` with what the input has ready, which may be nothing. Returns false at the end.
    pub(super) fn refill(&mut self, text: &mut Vec<u8>) -> Result<bool, ReadError> {
        text.clear();
        if self.ended {
            return Ok(false);
        }
        let mut length = self.read(0)?;
        if matches!(self.encoding, Encoding::Unknown) {
            // Two bytes tell the encoding, but a lone line end may be all that a pipe sends for now.
            if length == 1 && !matches!(self.raw[0], b'\n' | b'\r') {
                length += self.read(1)?;
            }
            self.encoding = recognise(&self.raw[..length])?;
        }
        let raw = &self.raw[..length];
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let mut decoded =
                String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(2 * PIECE));
            // With that much room it takes all of the input, and a broken character shows as U+FFFD.
            let _ = decoder.decode_to_string(raw, &mut decoded, self.ended);
            *text = decoded.into_bytes();
        } else {
            text.extend_from_slice(raw);
        }
        Ok(true)
    }

    fn read(&mut self, offset: usize) -> io::Result<usize> {
        loop {
            match self.input.read(&mut self.raw[offset..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&length| self.ended = length == 0),
            }
        }
    }
}

fn recognise(start: &[u8]) -> Result<Encoding, ReadError> {
    let unsupported = |what| Err(ReadError::Unsupported(what));
    let utf16 = match start {
        [0x1f, 0x8b | 0x9d, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            return unsupported("a compressed file; unpack it first");
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return unsupported("a workbook or a zip archive; save it as CSV, or unpack it");
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            return unsupported("a binary file or UTF-32 text; save it as UTF-8 text");
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, _, ..] => UTF_16BE,
        _ => return Ok(Encoding::Utf8),
    };
    Ok(Encoding::Utf16(Box::new(utf16.new_decoder_with_bom_removal())))
}

impl<R> fmt::Debug for Pieces<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pieces").field("ended", &self.ended).finish_non_exhaustive()
    }
}
