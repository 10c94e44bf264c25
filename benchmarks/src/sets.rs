//! Sets of positions with their right scores.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use fourfold::connect4::reader::{Entry, Row};
use fourfold::connect4::sized::{Form, Moves, Numbering, Rules, Score};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::has_lines_of_four;
use fourfold_terminal::input::{FileFlags, advised};
use fourfold_terminal::say;

/// A set is held in memory, so one that may never end is refused, unless `--limit` ends it.
const MAX_EXAMPLES: usize = 1_000_000;
/// The most bytes from one position to the next.
const MAX_GAP: usize = 1 << 20;

/// From the quickest to the slowest.
const OWN: [(&str, &str); 6] = [
    ("L3R1", include_str!("../sets/L3R1.txt")),
    ("L2R1", include_str!("../sets/L2R1.txt")),
    ("L2R2", include_str!("../sets/L2R2.txt")),
    ("L1R1", include_str!("../sets/L1R1.txt")),
    ("L1R2", include_str!("../sets/L1R2.txt")),
    ("L1R3", include_str!("../sets/L1R3.txt")),
];

/// How to read a set.
#[derive(Clone, Copy)]
pub(crate) struct ReadOptions<'a> {
    pub form: Form,
    pub layout: &'a FileFlags,
    /// How many examples to take from its start.
    pub limit: Option<NonZero<usize>>,
}

pub(crate) struct Set {
    pub name: String,
    pub numbering: Numbering,
    pub examples: Vec<Example>,
}

pub(crate) struct Example {
    pub line: u64,
    pub moves: Moves,
    pub score: Score,
}

/// The sets in the files at `paths`, or the project's own sets.
pub(crate) fn load(paths: &[PathBuf], options: ReadOptions<'_>) -> anyhow::Result<Vec<Set>> {
    if paths.is_empty() {
        let rules = options.form.rules();
        if rules != Rules::STANDARD {
            let [own, wanted] = [Rules::STANDARD, rules]
                .map(|each| if has_lines_of_four(rules) { each.board_name() } else { each.to_string() });
            let cause =
                format!("the project's own sets are for {own}; name files of MOVES SCORE lines for {wanted}");
            return Err(WrongCall(cause).into());
        }
        return OWN.iter().map(|(name, text)| read(name, text.as_bytes(), options)).collect();
    }
    let mut sets = Vec::new();
    for path in paths {
        for path in files(path).with_context(|| format!("cannot read {}", path.display()))? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let set = File::open(&path).map_err(Into::into).and_then(|file| read(&name, file, options));
            sets.push(set.with_context(|| format!("cannot read {}", path.display()))?);
        }
    }
    Ok(sets)
}

/// The file itself, or a folder's files that are not hidden, in order of name.
fn files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.path().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            files.push(entry.path());
        }
    }
    ensure!(!files.is_empty(), "the folder has no files");
    files.sort();
    Ok(files)
}

fn read(name: &str, input: impl Read, options: ReadOptions<'_>) -> anyhow::Result<Set> {
    let ReadOptions { form, layout, limit } = options;
    let (mut examples, gap) = (Vec::new(), Cell::new(0));
    let mut reader = layout.reader(GapLimited { input, gap: &gap }, form);
    while limit.is_none_or(|limit| examples.len() < limit.get()) {
        match reader.next().transpose()? {
            Some(Entry::Row(row)) => {
                ensure!(
                    limit.is_some() || examples.len() < MAX_EXAMPLES,
                    "it has more than a million positions, the most in a set; take its first N with --limit N"
                );
                examples.push(example(&row).with_context(|| format!("line {}", row.line()))?);
                gap.set(0);
            }
            Some(Entry::Note(text)) => say(format_args!("{name}: {}", advised(&text, &reader))),
            Some(_) => {}
            None => break,
        }
    }
    ensure!(!examples.is_empty(), "it holds no positions; write a MOVES SCORE line for each");
    Ok(Set { name: name.to_owned(), numbering: form.numbering, examples })
}

/// Counts the bytes read into `gap`, and fails when that passes [`MAX_GAP`].
struct GapLimited<'a, R> {
    input: R,
    gap: &'a Cell<usize>,
}

impl<R: Read> Read for GapLimited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.gap.get() > MAX_GAP {
            let cause = "it goes on for over 1 MiB with no position; write MOVES SCORE lines";
            return Err(io::Error::other(cause));
        }
        self.input.read(buffer).inspect(|length| self.gap.update(|gap| gap + length))
    }
}

fn example(row: &Row) -> anyhow::Result<Example> {
    let record = row.parse_sized();
    let moves = record.moves.clone()?;
    // Without a name, the score follows the position; an id or a name may come before it.
    let after = record.fields.iter().rposition(|field| field.is_position).map_or(0, |position| position + 1);
    let unnamed = match record.fields.get(after) {
        Some(field) => Some(&*field.value),
        None if record.rest().count() == 1 => record.rest().next(),
        None => None,
    };
    let text = record.field("score").or(unnamed).and_then(|text| text.split_whitespace().next());
    let text = text.context("it has no score; write MOVES SCORE, or name its column `score`")?;
    let number = text.replace('−', "-").replace(',', ".").parse::<f64>().ok();
    let whole = number.filter(|number| number.fract() == 0.0);
    let score = whole.and_then(|whole| moves.rules().score(whole as i8)).with_context(|| {
        let most = moves.rules().max_score();
        format!("{text:?} is not a score, which is a whole number from -{most} to {most}")
    })?;
    Ok(Example { line: row.line(), moves, score })
}
