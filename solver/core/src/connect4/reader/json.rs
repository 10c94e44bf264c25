//! Rows that are JSON objects.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::RowError;
use super::layout::Layout;
use super::names::find_name;
use super::record::{Field, Parsed, Record};

pub(super) fn fields(text: &str) -> serde_json::Result<Vec<Field<'_>>> {
    serde_json::from_str(text.trim_end().trim_end_matches(',')).map(|Object(fields)| fields)
}

pub(super) fn parse<'a>(text: &'a str, layout: &Layout) -> Parsed<'a> {
    let mut fields = match fields(text) {
        Ok(fields) => fields,
        Err(error) => {
            let cause =
                format!("bad JSON at character {}; write one whole object on each line", error.column());
            return Record::new(Err(RowError::Layout(cause)), "".into(), Vec::new());
        }
    };
    let key = layout.key.as_deref();
    let names: Vec<_> = fields.iter().filter_map(|field| field.name.as_deref()).collect();
    // An object without the file's key may have another of the usual ones, but a small number there is no
    // position.
    let other = || {
        layout
            .named(&names)
            .map(|at| at[0])
            .filter(|&at| key.is_none() || fields[at].json.is_some_and(|json| json.len() > 2))
    };
    let Some(at) = key.and_then(|key| find_name(&names, key)).or_else(other) else {
        let key = layout.column.as_deref().or(key.filter(|key| *key != "moves")).map(From::from);
        return Record::new(Err(RowError::MissingKey { key }), "".into(), fields);
    };
    let field = &mut fields[at];
    field.is_position = true;
    // Unlike an empty cell, this is no missing value: it is how the JSON of an analysis writes no moves.
    let given = if field.json == Some("\"\"") && field.is_moves() {
        layout.read("-")
    } else {
        layout.read_field(field)
    };
    Record::new(given, field.value.clone(), fields)
}

/// An object as Python writes it, with `'`, `None` or `NaN`, as JSON. `None` if it needs no change.
pub(super) fn from_python(text: &str) -> Option<String> {
    let may_be = text.starts_with('{') && text.contains(['\'', 'N', 'I', 'T', 'F']);
    if !may_be || serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return None;
    }
    let (mut json, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['\'', '"']) {
        let quote = rest[start..].chars().next()?;
        let mut escaped = false;
        let length = rest[start + 1..].find(|c| {
            let is_end = c == quote && !escaped;
            escaped = c == '\\' && !escaped;
            is_end
        })?;
        let inside = &rest[start + 1..][..length];
        let inside =
            if quote == '"' { inside.into() } else { inside.replace("\\'", "'").replace('"', "\\\"") };
        json.extend([&json_constants(&rest[..start]), "\"", &inside, "\""]);
        rest = &rest[start + length + 2..];
    }
    Some(json + &json_constants(rest))
}

fn json_constants(bare: &str) -> String {
    let nulls = ["None", "NaN", "nan", "-Infinity", "Infinity", "-inf", "inf"];
    nulls
        .iter()
        .fold(bare.replace("True", "true").replace("False", "false"), |text, word| text.replace(word, "null"))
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
                name: Some(unquoted(name.get())),
                json: Some(json),
                ..Field::new(None, unquoted(json))
            });
        }
        Ok(self)
    }
}

/// A string without its quotes, null as nothing, and any other value as it is written.
fn unquoted(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if text.contains('\\') => {
            serde_json::from_str::<String>(json).map_or(text.into(), Cow::from)
        }
        Some(text) => text.into(),
        None if json == "null" => "".into(),
        None => json.into(),
    }
}
