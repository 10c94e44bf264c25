//! Schemas as JSON with one line for each field, so that a change is easy to review.

use serde_json::Value;

/// `value` as it stands on a line that starts with `indent`.
pub(crate) fn write(value: &Value, indent: &str) -> String {
    write_value(value, indent, false)
}

fn write_value(value: &Value, indent: &str, is_list_of_fields: bool) -> String {
    match value {
        Value::Object(entries) if is_list_of_fields || has_fields(value) => {
            let inner = format!("{indent}  ");
            let line = |(key, entry): (&String, &Value)| {
                format!("{inner}\"{key}\": {}", write_value(entry, &inner, key == "properties"))
            };
            format!("{{\n{}\n{indent}}}", entries.iter().map(line).collect::<Vec<_>>().join(",\n"))
        }
        _ => value.to_string(),
    }
}

fn has_fields(value: &Value) -> bool {
    let Value::Object(entries) = value else { return false };
    entries.contains_key("properties") || entries.values().any(has_fields)
}
