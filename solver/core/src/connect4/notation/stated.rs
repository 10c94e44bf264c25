//! The rules that a row, an object or a link says that its position has. They are never passed over.

use super::error::NotationError;
use crate::connect4::rules::{Rules, Size};

/// Ours, Kaggle's and `OpenSpiel`'s names for the length of a line.
const CONNECT_NAMES: [&str; 3] = ["connect", "inarow", "x_in_row"];
const OTHER_NAMES: [&str; 4] = ["size", "variant", "rows", "columns"];

/// What has been stated so far.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::connect4) struct StatedRules {
    size: Option<Size>,
    variant: Option<Rules>,
    rows: Option<usize>,
    columns: Option<usize>,
    connect: Option<usize>,
}

impl StatedRules {
    /// Takes note of a field, if it has the name of a rule and a value that such a rule could have. So
    /// `columns` may be a list of scores, and `size` a file's.
    pub(in crate::connect4) fn note(&mut self, name: &str, value: &str) {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        // A table of numbers may have stored 5 as 5.0.
        let number = || value.strip_suffix(".0").unwrap_or(value).parse().ok();
        if CONNECT_NAMES.into_iter().any(is) {
            self.connect = number().or(self.connect);
        } else if is("rows") {
            self.rows = number().or(self.rows);
        } else if is("columns") {
            self.columns = number().or(self.columns);
        } else if (is("size") || is("variant"))
            && let Ok(rules) = value.parse::<Rules>()
        {
            self.size = Some(rules.size());
            self.variant = rules.variant().map(|_| rules).or(self.variant);
        }
    }

    /// Takes note of the fields of an object in JSON or Python, at any depth.
    pub(in crate::connect4) fn note_object(&mut self, text: &str) {
        let is_quote = |c| matches!(c, '"' | '\'');
        for (colon, _) in text.match_indices(':') {
            let Some(key) = text[..colon].trim_end().strip_suffix(is_quote) else { continue };
            let name = key.rsplit(is_quote).next().unwrap_or_default();
            if CONNECT_NAMES.contains(&name) || OTHER_NAMES.contains(&name) {
                let value = text[colon + 1..].split([',', '}']).next().unwrap_or_default();
                self.note(name, value.trim().trim_matches(is_quote));
            }
        }
    }

    /// An error unless all that is stated holds in the rules that are `wanted`.
    pub(in crate::connect4) fn check(self, wanted: Rules) -> Result<(), NotationError> {
        let found = self.over(wanted).map_err(NotationError::UnknownRules)?;
        if found == wanted { Ok(()) } else { Err(NotationError::OtherRules { found, wanted }) }
    }

    /// The stated rules, with those of `unstated` where nothing is.
    fn over(self, unstated: Rules) -> Result<Rules, String> {
        let size = match (self.columns, self.rows) {
            (Some(columns), Some(rows)) => Size::new(columns, rows).map_err(|cause| cause.to_string())?,
            // Alone, either name may well mean something else.
            _ => self.size.unwrap_or(unstated.size()),
        };
        let rules = self.variant.unwrap_or(unstated).with_size(size);
        match self.connect {
            Some(connect) if connect != rules.connect() => {
                Rules::new(size, connect).map_err(|cause| cause.to_string())
            }
            _ => Ok(rules),
        }
    }
}
