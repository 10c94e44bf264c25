//! The frame that every stored file starts with: eight letters, a version, a body, and a checksum of them
//! all. Numbers are little-endian.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The bytes of a version, a length or a checksum.
pub(crate) const WORD: usize = size_of::<u32>();
/// The bytes before the body.
pub(crate) const PREFIX: usize = 8 + WORD;
pub(crate) const MAX_HEADER: usize = 4096;

/// A kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub magic: [u8; 8],
    /// Every version from 1 to this can be read.
    pub latest: u32,
}

/// Why bytes are not an intact frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Foreign,
    /// There must be at least this many bytes.
    Short(usize),
    Later {
        version: u32,
        latest: u32,
    },
    Altered,
}

impl Frame {
    pub(crate) fn seal(self, version: u32, body: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.magic.into_iter().chain(version.to_le_bytes()).chain(body).collect();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The version of the frame that `bytes` start with, whatever follows it.
    pub(crate) fn version(self, bytes: &[u8]) -> Result<u32, Flaw> {
        if !self.magic.iter().zip(bytes).all(|(wanted, found)| wanted == found) {
            return Err(Flaw::Foreign);
        }
        match word(bytes, self.magic.len())? {
            0 => Err(Flaw::Altered),
            version if version > self.latest => Err(Flaw::Later { version, latest: self.latest }),
            version => Ok(version),
        }
    }

    /// The version and the body of the frame that takes up the first `len` of `bytes`.
    pub(crate) fn open(self, bytes: &[u8], len: usize) -> Result<(u32, &[u8]), Flaw> {
        let version = self.version(bytes)?;
        let end = len.max(PREFIX + WORD) - WORD;
        if word(bytes, end)? == crc32fast::hash(&bytes[..end]) {
            Ok((version, &bytes[PREFIX..end]))
        } else {
            Err(Flaw::Altered)
        }
    }
}

pub(crate) fn word(bytes: &[u8], at: usize) -> Result<u32, Flaw> {
    let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
    word.map(|word| u32::from_le_bytes(*word)).ok_or(Flaw::Short(at + WORD))
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<MAX_HEADER>()
}

pub(crate) fn encode_header(header: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(header, encoding()).expect("a header holds only numbers, texts and lists")
}

/// The header that `body` starts with, and what follows it.
pub(crate) fn decode_header<H: DeserializeOwned>(body: &[u8]) -> Option<(H, &[u8])> {
    let (header, used) = bincode::serde::decode_from_slice(body, encoding()).ok()?;
    Some((header, &body[used..]))
}
