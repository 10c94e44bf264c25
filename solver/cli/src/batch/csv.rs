//! A line of CSV in which a user's text stays text, in a spreadsheet and in a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use fourfold_terminal::printable;

pub(super) struct CsvLine<'a> {
    out: &'a mut Vec<u8>,
    for_terminal: bool,
}

impl<'a> CsvLine<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>, for_terminal: bool) -> Self {
        Self { out, for_terminal }
    }

    /// Adds a field that the program made, and that needs no care.
    pub(super) fn plain(&mut self, value: Option<impl Display>) -> io::Result<()> {
        if let Some(value) = value {
            write!(self.out, "{value}")?;
        }
        self.out.write_all(b",")
    }

    pub(super) fn text(&mut self, text: &str) {
        let shown = self.for_terminal.then(|| printable(text));
        let text = shown.as_deref().unwrap_or(text);
        // Some spreadsheets split at semicolons and tabs, and some readers take `#` for a comment.
        let quoted =
            text.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'\t' | b'\r' | b'\n' | b'#'));
        let guard = if is_formula(text) { "'" } else { "" };
        if quoted {
            self.out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
        } else {
            self.out.extend_from_slice(guard.as_bytes());
            self.out.extend_from_slice(text.as_bytes());
        }
        self.out.push(b',');
    }

    pub(super) fn end(self) {
        self.out.pop();
        self.out.push(b'\n');
    }
}

/// Whether a spreadsheet would evaluate `text`. A signed number, or the `-` of the empty board, is harmless.
fn is_formula(text: &str) -> bool {
    let is_number =
        || text.ends_with(|c: char| c.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok();
    text.starts_with(['\t', '\r'])
        || (text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" && !is_number())
}
