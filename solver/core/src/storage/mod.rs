//! What books and Crab tables share: a framed header, a checksum for each block of the data, and the data.

mod blocks;
#[cfg(unix)]
mod mapped;
mod origin;
mod set_aside;
mod sorted;

use std::io;

use serde::Serialize;

use self::blocks::BLOCK;
pub(crate) use self::blocks::Storage;
pub(crate) use self::origin::{Access, Origin};
pub(crate) use self::set_aside::SetAside;
use crate::frame::{self, Flaw, Frame, MAX_HEADER, PREFIX, WORD};

/// What is wrong with a file, before it is known by name.
#[derive(Debug)]
pub(crate) enum Fault {
    Io(io::Error),
    /// It is another kind of file.
    Foreign,
    LaterVersion {
        version: u32,
        latest: u32,
    },
    Truncated {
        found: u64,
        expected: u64,
    },
    Damaged(String),
    Overwritten,
    /// The bytes belong to a download, and have not arrived.
    NotYet,
}

impl Fault {
    pub(crate) fn damaged(cause: &str) -> Self {
        Self::Damaged(cause.to_owned())
    }
}

/// The body of the frame is the length of the header, and the header.
const fn frame_len(header_len: usize) -> usize {
    PREFIX + WORD + header_len + WORD
}

/// Checks everything about a file but its data blocks. From the version and the header's bytes, `decode`
/// gives the header and the length of the data.
pub(crate) fn read<H>(
    frame: Frame,
    origin: Origin,
    decode: impl FnOnce(u32, &[u8]) -> Option<(H, usize)>,
) -> Result<(H, Storage), Fault> {
    let found = origin.len();
    let front = origin.read(0..found.min(frame_len(MAX_HEADER) as u64) as usize)?.into_owned();
    let (version, body) = open_frame(frame, &front).map_err(|flaw| match flaw {
        Flaw::Foreign => Fault::Foreign,
        Flaw::Short(expected) => Fault::Truncated { found, expected: expected as u64 },
        Flaw::Later { version, latest } => Fault::LaterVersion { version, latest },
        Flaw::Altered => Fault::damaged("its header fails its checksum"),
    })?;
    let (header, data_len) =
        decode(version, body).ok_or_else(|| Fault::damaged("its header makes no sense"))?;

    let frame_end = frame_len(body.len());
    let checksums = frame_end..frame_end + data_len.div_ceil(BLOCK) * WORD;
    let expected = (checksums.end as u64).saturating_add(data_len as u64);
    if found < expected {
        return Err(Fault::Truncated { found, expected });
    } else if found > expected {
        return Err(Fault::Damaged(format!("it has {found} bytes instead of {expected}")));
    }
    let storage = Storage::new(origin, checksums)?;
    // Nothing else ties the checksums to the header, were the file overwritten between the two reads.
    if storage.origin().read(0..front.len())? != front {
        return Err(Fault::Overwritten);
    }
    Ok((header, storage))
}

/// The version and the header.
fn open_frame(frame: Frame, front: &[u8]) -> Result<(u32, &[u8]), Flaw> {
    frame.version(front)?;
    let header_len = frame::word(front, PREFIX)? as usize;
    if header_len > MAX_HEADER {
        return Err(Flaw::Altered);
    }
    frame.open(front, frame_len(header_len)).map(|(version, body)| (version, &body[WORD..]))
}

/// All that a file has before its `data`, which is given in pieces.
pub(crate) fn front(frame: Frame, version: u32, header: &impl Serialize, data: &[&[u8]]) -> Vec<u8> {
    let header = frame::encode_header(header);
    let mut front = frame.seal(version, (header.len() as u32).to_le_bytes().into_iter().chain(header));
    let mut data = data.iter().copied().flatten().copied().peekable();
    while data.peek().is_some() {
        let block: Vec<u8> = data.by_ref().take(BLOCK).collect();
        front.extend(crc32fast::hash(&block).to_le_bytes());
    }
    front
}
