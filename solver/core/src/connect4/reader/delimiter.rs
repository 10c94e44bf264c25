//! Cutting a row into fields, as `csv_core` does.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delimiter(pub char);

thread_local! {
    /// One for each delimiter, since making one takes as long as reading a hundred rows.
    static READERS: RefCell<[Reader; 4]> =
        RefCell::new(Delimiter::ALL.map(|each| ReaderBuilder::new().delimiter(each.0 as u8).build()));
}

impl Delimiter {
    /// Any run of spaces.
    pub(super) const SPACES: Self = Self(' ');
    pub(super) const MARKS: [Self; 3] = [Self('\t'), Self(';'), Self(',')];
    pub(super) const ALL: [Self; 4] = [Self::MARKS[0], Self::MARKS[1], Self::MARKS[2], Self::SPACES];

    /// The first mark, in the order of [`Self::MARKS`], that is in all of `lines`; else in the first; else
    /// spaces.
    pub(super) fn of(lines: &[&str]) -> Self {
        let splits = |mark: &Self, line: &str| line.split('"').step_by(2).any(|bare| bare.contains(mark.0));
        let common = Self::MARKS.into_iter().find(|mark| lines.iter().all(|line| splits(mark, line)));
        common.or_else(|| Self::MARKS.into_iter().find(|mark| splits(mark, lines[0]))).unwrap_or(Self::SPACES)
    }

    /// The fields of one row, without the spaces round them. `None` if a quote is left open.
    pub(super) fn split(self, mut text: &str) -> Option<Vec<Cow<'_, str>>> {
        READERS.with_borrow_mut(|readers| {
            let reader = &mut readers[Self::ALL.iter().position(|&each| each == self)?];
            reader.reset();
            let mut values = Vec::new();
            let mut out = vec![0; text.len() + 1];
            loop {
                // People type a space before a quote, which would make it part of the text.
                text = text.trim_start_matches(|c: char| c.is_whitespace() && (c != self.0 || c == ' '));
                if text.is_empty() {
                    values.push("".into());
                    return Some(values);
                }
                let (result, read, written) = reader.read_field(text.as_bytes(), &mut out);
                let (field, rest) = text.split_at_checked(read)?;
                let is_last = result == ReadFieldResult::InputEmpty;
                if is_last && reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty {
                    return None;
                }
                let bare = if is_last { field } else { field.strip_suffix(self.0).unwrap_or(field) };
                let unquoted = || {
                    String::from_utf8_lossy(&out[..written - (bare.len() - bare.trim_end().len())])
                        .into_owned()
                };
                values.push(if bare.starts_with('"') { unquoted().into() } else { bare.trim_end().into() });
                if is_last {
                    return Some(values);
                }
                text = rest;
            }
        })
    }

    /// The fields, without the empty ones at the end.
    pub(super) fn fields(self, text: &str) -> Vec<Cow<'_, str>> {
        let mut values = self.split(text).unwrap_or_default();
        while values.pop_if(|value| value.is_empty()).is_some() {}
        values
    }

    /// Whether every line end in `text` is inside a properly quoted field.
    pub(super) fn is_one_row(self, text: &str) -> bool {
        let quoted = |value: &&Cow<'_, str>| text.contains(&format!("\"{}\"", value.replace('"', "\"\"")));
        let fields = self.fields(text);
        let broken = fields.iter().filter(|value| value.contains('\n')).filter(quoted);
        broken.map(|value| value.matches('\n').count()).sum::<usize>() == text.matches('\n').count()
    }
}
