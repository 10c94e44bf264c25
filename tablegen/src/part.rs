//! The scores that a job has found: a checkpoint while some are missing, a shard's output once all are there.
//! docs/tablegen.md gives the file byte by byte.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use anyhow::{Context, bail, ensure};
use bincode::config::{self, Config};
use fourfold::connect4::{CELLS, Score};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Shard};

const MAGIC: &[u8; 8] = b"FOURPART";
const VERSION: u32 = 1;
const UNSOLVED: u8 = 0;
const SCORE_OFFSET: i8 = 19;

pub(crate) struct Part {
    pub job: Job,
    /// One for each of the job's positions, in their order. Threads fill them in.
    scores: Vec<AtomicU8>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    root: String,
    depth: u8,
    shard: Shard,
    positions: u64,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<256>()
}

impl Part {
    pub(crate) fn unsolved(job: Job, positions: usize) -> Self {
        Self { job, scores: (0..positions).map(|_| AtomicU8::new(UNSOLVED)).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.scores.len()
    }

    pub(crate) fn get(&self, index: usize) -> Option<Score> {
        Score::new((self.scores[index].load(Relaxed) as i8).wrapping_sub(SCORE_OFFSET))
    }

    pub(crate) fn set(&self, index: usize, score: Score) {
        self.scores[index].store((score.get() + SCORE_OFFSET) as u8, Relaxed);
    }

    /// The scores found so far, in order.
    pub(crate) fn scores(&self) -> impl Iterator<Item = Score> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub(crate) fn solved(&self) -> usize {
        self.scores().count()
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Job { root, depth, shard } = self.job;
        let header = Header {
            version: VERSION,
            root: root.to_string(),
            depth: depth as u8,
            shard,
            positions: self.len() as u64,
        };
        let mut bytes = MAGIC.to_vec();
        bincode::serde::encode_into_std_write(header, &mut bytes, encoding()).map_err(io::Error::other)?;
        bytes.extend(self.scores.iter().map(|score| score.load(Relaxed)));
        out.write_all(&bytes)?;
        out.write_all(&crc32fast::hash(&bytes).to_le_bytes())
    }

    /// Whether the file at `path` starts like a part.
    pub(crate) fn is_at(path: &Path) -> bool {
        let mut magic = [0; MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && &magic == MAGIC
    }

    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        path.metadata().with_context(|| format!("cannot read {name}"))?;
        ensure!(
            Self::is_at(path),
            "{name} is not a shard or checkpoint from `tablegen build`, or its first bytes are damaged"
        );
        let file = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let intact = file
            .split_last_chunk()
            .filter(|&(bytes, &sum)| crc32fast::hash(bytes) == u32::from_le_bytes(sum));
        let Some(bytes) = intact.and_then(|(bytes, _)| bytes.strip_prefix(MAGIC)) else {
            bail!("{name} is damaged or cut short: it fails its checksum");
        };
        ensure!(bytes.starts_with(&VERSION.to_le_bytes()), "{name} is from a later version of tablegen");
        Self::decode(bytes).with_context(|| format!("{name} is damaged: its header makes no sense"))
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (header, used): (Header, _) = bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
        let job = Job { root: header.root.parse().ok()?, depth: header.depth.into(), shard: header.shard };
        let scores: Vec<_> = bytes[used..].iter().copied().map(AtomicU8::new).collect();
        let sensible = job.shard.is_valid() && (job.root.columns().len()..=CELLS).contains(&job.depth);
        (sensible && scores.len() as u64 == header.positions).then_some(Self { job, scores })
    }
}
