//! Remarks for the user, on stderr.

use std::fmt::Display;
use std::io::{self, Write};

/// A remark that cannot be written is no reason to withhold the results.
pub(crate) fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("note: {text}\n").as_bytes());
}

/// A user's text with its control characters spelled out, so that a terminal shows them and does not obey them.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
