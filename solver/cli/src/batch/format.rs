//! An answer as a line of text, of CSV or of JSON.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::ValueEnum;
use fourfold::connect4::reader::{Field, Record};
use fourfold::connect4::sized::{Bounds, Moves, Numbering, PerColumn, Rules};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::has_lines_of_four;
use fourfold_terminal::note;
use serde_json::{Map, Value};

use super::csv::CsvLine;
use crate::scores::Scores;

const MOVES: &str = "moves";
const ASSUMED_TURN: &str = "assumed_turn";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// MOVES SCORE
    Text,
    /// A JSON object for each row, with the input's other fields
    Jsonl,
    /// A table, with the input's other columns
    Csv,
}

impl Format {
    pub(super) fn of_path(path: Option<&Path>) -> Result<Self, WrongCall> {
        const BINARY: &str = "npz npy pt pth pkl pickle h5 hdf5 parquet arrow feather xls xlsx ods db sqlite \
                              gz zst xz bz2 zip";
        let extension = path.and_then(Path::extension).and_then(|extension| extension.to_str());
        Ok(match extension.unwrap_or_default().to_ascii_lowercase().as_str() {
            "csv" => Self::Csv,
            "jsonl" | "ndjson" => Self::Jsonl,
            other @ ("json" | "tsv") => {
                note(format_args!(
                    "there is no {other} format, so the answers are plain text; \
                     --format also has csv and jsonl"
                ));
                Self::Text
            }
            other if BINARY.split(' ').any(|binary| binary == other) => {
                return Err(WrongCall(format!(
                    "batch cannot write .{other} files; \
                     it writes .csv and .jsonl, which pandas and spreadsheets read. \
                     For arrays, the Python package has fourfold.Solver().score_many"
                )));
            }
            _ => Self::Text,
        })
    }
}

pub(super) type Answer = Result<Scores, Unscored>;

/// What stands in the place of a row's scores.
pub(super) struct Unscored {
    pub message: String,
    /// What was proven before the time ran out.
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy)]
pub(super) struct AnswerStyle {
    pub format: Format,
    pub rules: Rules,
    pub numbering: Numbering,
    pub with_columns: bool,
    pub with_bounds: bool,
    pub for_terminal: bool,
}

pub(super) struct Formatter {
    style: AnswerStyle,
    /// The input's columns.
    kept: Vec<String>,
    /// Which of them is `moves`, if the positions come from there. Otherwise `moves` is added after them.
    moves_at: Option<usize>,
    /// The names of the answer's own fields.
    added: Vec<String>,
    /// Those that state the rules, so that the answers are not read back as another game's.
    stated: Map<String, Value>,
    left_a_key_out: AtomicBool,
}

impl Formatter {
    /// `column` is the one of `kept` that holds the positions.
    pub(super) fn new(style: AnswerStyle, kept: &[String], column: Option<&str>) -> Self {
        let mut added = vec!["score".to_owned(), "outcome".to_owned()];
        if style.with_columns && style.format == Format::Csv {
            let labels = style.rules.size().columns().map(|column| style.numbering.label(column));
            added.extend(labels.map(|label| format!("score_{label}")));
        } else if style.with_columns {
            added.push("columns".to_owned());
        }
        added.push("error".to_owned());
        // A table for lines of four has no columns for its rules.
        let states_rules = style.format == Format::Jsonl || !has_lines_of_four(style.rules);
        let stated = match serde_json::to_value(style.rules.fields()) {
            Ok(Value::Object(fields)) if states_rules => fields,
            _ => Map::new(),
        };
        added.extend(stated.keys().cloned());
        if style.format == Format::Jsonl {
            added.push(ASSUMED_TURN.to_owned());
            added.extend(style.with_bounds.then(|| "bounds".to_owned()));
        }
        let moves_at =
            if column.is_some_and(is_moves) { kept.iter().position(|name| is_moves(name)) } else { None };
        Self { style, kept: kept.to_vec(), moves_at, added, stated, left_a_key_out: AtomicBool::new(false) }
    }

    pub(super) fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.style.format == Format::Csv {
            let mut line = CsvLine::new(&mut out, self.style.for_terminal);
            for (index, name) in self.kept.iter().enumerate() {
                let renamed = self.renamed(name, |other| self.kept.iter().any(|kept| kept == other));
                let name = renamed.as_deref().unwrap_or(name);
                line.text(if self.moves_at == Some(index) { MOVES } else { name });
            }
            if self.moves_at.is_none() {
                line.text(MOVES);
            }
            self.added.iter().for_each(|name| line.text(name));
            line.end();
        }
        out
    }

    pub(super) fn write(
        &self,
        out: &mut Vec<u8>,
        record: &Record<'_, Moves>,
        answer: &Answer,
    ) -> io::Result<()> {
        // Most rows already are the text of their moves.
        let is_as_given = |moves: &Moves| {
            let digits =
                moves.columns().iter().map(|&column| b'0' + self.style.numbering.label(column) as u8);
            !record.text.is_empty()
                && moves.size().has_digits_for(self.style.numbering)
                && digits.eq(record.text.bytes())
        };
        let rewritten = record.moves.as_ref().ok().filter(|moves| !is_as_given(moves));
        let moves = rewritten.map(|moves| moves.to_text(self.style.numbering));
        let moves = moves.as_deref().map_or(&*record.text, |text| if text.is_empty() { "-" } else { text });
        match (self.style.format, answer) {
            (Format::Text, Ok(scores)) => {
                out.write_all(moves.as_bytes())?;
                scores.write_spaced(out)?;
                out.write_all(b"\n")
            }
            (Format::Text, Err(Unscored { message, .. })) => writeln!(out, "! {message}"),
            (Format::Csv, _) => {
                self.write_csv(out, record, moves, answer);
                Ok(())
            }
            // As `solver analyze --json` has it.
            (Format::Jsonl, _) => self.write_json(out, record, if moves == "-" { "" } else { moves }, answer),
        }
    }

    fn write_csv(&self, out: &mut Vec<u8>, record: &Record<'_, Moves>, moves: &str, answer: &Answer) {
        let mut line = CsvLine::new(out, self.style.for_terminal);
        let mut unused = record.fields.iter().filter(|field| field.name.is_some()).count();
        for (index, name) in self.kept.iter().enumerate() {
            // In a table every field is in its place; the keys of JSON objects may come in any order.
            let has_name = |field: &&Field<'_>| field.name.as_deref() == Some(name);
            let field =
                record.fields.get(index).filter(has_name).or_else(|| record.fields.iter().find(has_name));
            unused = unused.saturating_sub(usize::from(field.is_some()));
            let value = field.map_or("", |field| &field.value);
            line.text(if self.moves_at == Some(index) { moves } else { value });
        }
        if unused > 0 && !self.left_a_key_out.swap(true, Relaxed) {
            note(
                "the CSV columns are those of the first row, so some later fields are left out; \
                 --format jsonl keeps all",
            );
        }
        if self.moves_at.is_none() {
            line.text(moves);
        }
        let scores = answer.as_ref().ok();
        line.plain(scores.map(|scores| scores.position));
        line.plain(scores.map(|scores| scores.outcome()));
        if self.style.with_columns {
            let columns = scores
                .and_then(|scores| scores.columns)
                .unwrap_or(PerColumn::filled(self.style.rules.size(), None));
            columns.iter().for_each(|&score| line.plain(score));
        }
        line.text(answer.as_ref().err().map_or("", |unscored| &unscored.message));
        for value in self.stated.values() {
            line.plain(Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
        }
        line.end();
    }

    fn write_json(
        &self,
        out: &mut Vec<u8>,
        record: &Record<'_, Moves>,
        moves: &str,
        answer: &Answer,
    ) -> io::Result<()> {
        out.push(b'{');
        for field @ Field { name, value, json, .. } in &record.fields {
            let Some(name) = name.as_deref().filter(|name| !(field.is_position && is_moves(name))) else {
                continue;
            };
            let renamed = self.renamed(name, |other| record.field(other).is_some());
            serde_json::to_writer(&mut *out, renamed.as_deref().unwrap_or(name))?;
            out.push(b':');
            match json {
                Some(json) => out.extend_from_slice(json.as_bytes()),
                None => serde_json::to_writer(&mut *out, value)?,
            }
            out.push(b',');
        }
        for (name, value) in &self.stated {
            write!(out, "\"{name}\":{value},")?;
        }
        if let Some(side) = record.assumed_turn {
            write!(out, "\"{ASSUMED_TURN}\":\"{}\",", side.name())?;
        }
        out.extend_from_slice(b"\"moves\":");
        serde_json::to_writer(&mut *out, moves)?;
        match answer {
            Ok(scores) => {
                write!(out, ",\"score\":{},\"outcome\":\"{}\"", scores.position, scores.outcome())?;
                if let Some(columns) = scores.columns {
                    out.extend_from_slice(b",\"columns\":");
                    serde_json::to_writer(&mut *out, &columns)?;
                }
            }
            Err(Unscored { message, bounds }) => {
                out.extend_from_slice(b",\"score\":null,\"outcome\":null,\"error\":");
                serde_json::to_writer(&mut *out, message)?;
                if let Some(Bounds { low, high }) = bounds {
                    write!(out, ",\"bounds\":[{low},{high}]")?;
                }
            }
        }
        out.write_all(b"}\n")
    }

    /// A new name for a field of the input, if the answer needs its own: `score` becomes `input_score`.
    fn renamed(&self, name: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
        let clashes = is_moves(name) || self.added.iter().any(|added| added.eq_ignore_ascii_case(name));
        let prefixed = |name: &str| format!("input_{name}");
        std::iter::successors(clashes.then(|| prefixed(name)), |name| Some(prefixed(name)))
            .find(|name| !is_taken(name))
    }
}

fn is_moves(name: &str) -> bool {
    name.eq_ignore_ascii_case(MOVES)
}
