//! Rows that are JSON objects.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::row::Options;
use super::{Field, Record, RowError};
use crate::connect4::sized::{Moves, Notation};

pub(super) fn parse<'a>(text: &'a str, options: &Options) -> Record<'a, Moves> {
    let mut fields = match serde_json::from_str(text.trim_end().trim_end_matches(',')) {
        Ok(Object(fields)) => fields,
        Err(error) => {
            let cause =
                format!("bad JSON at character {}; write one whole object on each line", error.column());
            return Record::bad("", RowError::Layout(cause));
        }
    };
    let Some(index) = options.find_column(&fields.iter().filter_map(|field| field.name.as_deref())) else {
        return Record { fields, ..Record::bad("", RowError::MissingKey { key: options.column.clone() }) };
    };
    let field = &mut fields[index];
    field.is_position = true;
    let is_moves = field.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("moves"));
    let moves = match field.json {
        // Unlike an empty cell, this is no missing value: it is how the JSON of an analysis writes no moves.
        Some("\"\"") if is_moves => Ok(Moves::new(options.size)),
        Some(list) if is_moves && list.starts_with('[') && options.notation.is_none() => {
            Moves::read(list, options.size, Some(Notation::Moves), options.numbering).map_err(RowError::from)
        }
        _ => options.read(&field.value),
    };
    Record { moves, text: field.value.clone(), fields }
}

/// Keeps the order of the keys, and every digit of a number.
struct Object<'a>(Vec<Field<'a>>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let json = value.get();
            self.0.push(Field {
                name: Some(plain(name.get())),
                json: Some(json),
                ..Field::new(None, plain(json))
            });
        }
        Ok(self)
    }
}

/// A string without its quotes, null as nothing, and any other value as it is written.
fn plain(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if text.contains('\\') => {
            serde_json::from_str::<String>(json).map_or(text.into(), Cow::from)
        }
        Some(text) => text.into(),
        None if json == "null" => "".into(),
        None => json.into(),
    }
}
