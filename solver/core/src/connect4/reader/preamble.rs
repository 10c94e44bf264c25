//! The lines above the first row, and the first rows, which settle the layout of the whole file.

use std::borrow::Cow;

use super::columns::FileColumn;
use super::delimiter::Delimiter;
use super::error::excerpt;
use super::layout::{Layout, Table};
use super::lines::Line;
use super::names::is_numeric;
use super::row::parse_line;
use super::{columns, list, title};

/// After this many lines of text the file is not a file of positions, and each further line is an error.
const MOST_TITLES: usize = 20;

#[derive(Debug, Default)]
pub(super) struct Preamble {
    pub skipped: usize,
    /// The last line skipped. It may be a header with names that say nothing.
    pub last: String,
    /// The table of that line, if it names the column of positions.
    pub header: Option<Table>,
}

impl Preamble {
    pub(super) fn is_header(&self, text: &str) -> bool {
        self.header.is_some() && self.last == text
    }

    /// Why `text` is no row, if it is none.
    pub(super) fn skip(&mut self, text: &str, layout: &Layout) -> Result<Option<&'static str>, String> {
        let in_position_column = match &self.header {
            Some(table) => table.delimiter.fields(text).into_iter().nth(table.source[0]),
            None => {
                layout.numbered().and_then(|at| Delimiter::of(&[text]).fields(text).into_iter().nth(at[0]))
            }
        };
        let is_row = in_position_column.is_some_and(|field| !title::starts_with_a_word(&field, layout));
        let is_rule = self.skipped > 0 && text.len() > 2 && text.chars().all(|c| matches!(c, '-' | '='));
        let has_letters = |text: &str| list::words(text).next().is_some_and(|word| layout.is_letters(word));
        let what = match title::header(text, layout) {
            _ if self.skipped == MOST_TITLES => return Ok(None),
            Some(table) if !is_row || table.source.len() > 1 => {
                self.header = Some(table);
                "the header"
            }
            _ if is_row || self.header.is_some() || !(is_rule || title::is_title(text, layout)) => {
                return Ok(None);
            }
            _ if has_letters(text) && has_letters(&self.last) => {
                return Err("the lines start with letters that may be positions or words".to_owned());
            }
            _ => "a title or header",
        };
        self.skipped += 1;
        text.clone_into(&mut self.last);
        Ok(Some(what))
    }

    /// Settles where the positions are in a file that starts with `rows`. Returns their column if it was a
    /// guess.
    pub(super) fn settle(&self, rows: &[&Line], layout: &mut Layout) -> Result<Option<String>, String> {
        let first = rows[0].trimmed();
        let is_named = self.header.is_some();
        let is_json = first.starts_with('{') && !is_named;
        layout.table = match &self.header {
            Some(table) => Some(table.clone()),
            None if is_json => None,
            None => self.unnamed_table(rows, layout)?,
        };
        if layout.column.is_some() {
            return Ok(None);
        }
        let is_alike = |row: &&&Line| layout.table.is_some() || row.trimmed().starts_with('{') == is_json;
        let records: Vec<_> = rows.iter().filter(is_alike).map(|row| parse_line(row, layout)).collect();
        let columns = FileColumn::all(&records, layout);
        if layout.table.is_none() && !is_json {
            layout.has_more_columns =
                columns::check_first(&columns, !first.contains([',', ';', '\t']), layout)?;
            return Ok(None);
        }
        let names: Vec<_> = columns.iter().map(|column| column.name.to_owned()).collect();
        let chosen = columns::choose(&columns, layout);
        let obvious = layout.named(&names).map(|at| at[0]);
        let is_obvious = obvious.is_some_and(|at| chosen == Ok(at));
        match &mut layout.table {
            None if obvious.is_some() => layout.key = Some(names[chosen.clone()?].clone()),
            None => return Ok(None),
            Some(table) if table.source.len() > 1 && !is_obvious => return Ok(None),
            // One name, or words set apart by spaces, may as well be the title of a list.
            Some(table)
                if (names.len() == 1 || table.delimiter == Delimiter::SPACES)
                    && !matches!(chosen, Ok(1..))
                    && !is_numeric(&names[0]) =>
            {
                layout.is_one_column = is_named;
                layout.has_more_columns = is_obvious && names.len() > 1;
                layout.table = None;
                return if layout.has_more_columns { Ok(None) } else { Self::default().settle(rows, layout) };
            }
            Some(table) => table.source = vec![chosen.clone()?],
        }
        chosen.map(|at| (!is_obvious).then(|| names[at].clone()))
    }

    /// The table under a line that names no column of positions, if that line fits the rows as a header.
    fn unnamed_table(&self, rows: &[&Line], layout: &Layout) -> Result<Option<Table>, String> {
        let texts: Vec<_> = rows.iter().map(|row| row.trimmed()).collect();
        let count = |mark: Delimiter| mark.split(texts[0]).map_or(0, |all| all.len());
        let fits = |&mark: &Delimiter| {
            let names = mark.fields(&self.last).len();
            (mark.fields(texts[0]).len().max(1)..=count(mark)).contains(&names)
                && (names > 1 || mark == Delimiter::of(&texts) || layout.numbered() == Some(vec![0]))
        };
        let fitting = [Delimiter::of(&texts), Delimiter::SPACES, Delimiter('\t')].into_iter().find(fits);
        let delimiter = fitting.unwrap_or_else(|| Delimiter::of(&texts));
        let names =
            fitting.map_or_else(|| vec![Cow::from(""); count(delimiter)], |mark| mark.fields(&self.last));
        let header = if self.skipped == 0 { "missing".to_owned() } else { excerpt(&self.last) };
        match (layout.numbered(), &layout.column) {
            (Some(source), _) if source.iter().all(|&at| at < names.len()) => {
                Ok(Some(Table::new(delimiter, &names, source)))
            }
            (Some(_), Some(number)) => {
                Err(format!("there is no column {number}; the row has {}", names.len()))
            }
            (_, Some(name)) => Err(format!("there is no column {}; the header is {header}", excerpt(name))),
            (_, None) if fitting.is_none() => Ok(None),
            (_, None) => {
                let is_board =
                    names.len() >= layout.form.size.cells() && list::cells_end(texts[0], layout).is_some();
                Ok((!is_board).then(|| Table::new(delimiter, &names, vec![0])))
            }
        }
    }
}
