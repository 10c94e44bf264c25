//! Rows of delimited fields under a header.

use std::iter;

use super::error::RowError;
use super::layout::{Layout, Table};
use super::record::{Field, Parsed, Record};

pub(super) fn parse<'a>(text: &'a str, table: &'a Table, layout: &Layout) -> Parsed<'a> {
    let Table { delimiter, names, source } = table;
    let values = delimiter.split(text);
    let has_open_quote = values.is_none();
    let values = values.unwrap_or_default();
    let count = values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
    let padded = names.iter().zip(values.into_iter().chain(iter::repeat("".into())));
    let mut fields: Vec<_> = padded.map(|(name, value)| Field::new(Some(name), value)).collect();
    for &at in source {
        fields[at].is_position = true;
    }
    let (given, position) = if let [at] = source[..] {
        (layout.read_field(&fields[at]), fields[at].value.clone())
    } else {
        let cells: Vec<_> = source.iter().map(|&at| &*fields[at].value).collect();
        (layout.form_of(|_| true).read_cells(&cells).map_err(RowError::from), cells.join(",").into())
    };
    let is_filler = names.len() > 2
        && fields.iter().all(|field| matches!(&*field.value, "-" | ""))
        && fields.iter().filter(|field| field.value == "-").count() > source.len();
    let given = if has_open_quote {
        Err(RowError::Layout("a quote is never closed; close it or remove it".to_owned()))
    } else if count > names.len() {
        Err(RowError::Layout(format!(
            "the row has {count} fields, but the table has {}; put quotes round a field that holds {:?}",
            names.len(),
            delimiter.0
        )))
    } else if is_filler {
        Err(RowError::Layout("the row has only dashes; remove it".to_owned()))
    } else {
        given
    };
    Record::new(given, position, fields)
}
