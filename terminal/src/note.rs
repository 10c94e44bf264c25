//! Remarks for the user on stderr, and JSON on stdout.

use std::fmt::Display;
use std::io::{self, Write};

use fourfold::connect4::sized::Rules;
use serde::{Serialize, Serializer};

/// Writes a line. One that cannot be written is no reason to withhold the results, or to end hours of work.
pub fn say(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Writes a line that starts with `note:`.
pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// Writes `value` as one line of the standard output.
pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// Writes `rules` as their fields, for `#[serde(flatten, serialize_with)]`.
pub fn serialize_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    rules.fields().serialize(serializer)
}

/// A user's text with its control characters spelled out, so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
