//! From what schemars derives to what a client needs to know.

use schemars::Schema;
use serde_json::{Value, json};

/// Simplifies `schema` itself, and not the schemas inside it.
pub(crate) fn simplify(schema: &mut Schema) {
    // The widths of Rust's numbers say nothing about the answers.
    schema.remove("format");
    unwrap_description(schema);
    list_variants(schema);
    forbid_null_where_absent(schema);
}

fn unwrap_description(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
}

/// An enum with documented variants is derived as a choice of constants. Client generators want a list.
fn list_variants(schema: &mut Schema) {
    let Some(Value::Array(variants)) = schema.get("oneOf") else { return };
    let names: Option<Vec<Value>> = variants.iter().map(|variant| variant.get("const").cloned()).collect();
    if let Some(names) = names {
        schema.remove("oneOf");
        schema.insert("enum".to_owned(), names.into());
    }
}

/// A field that may be absent is an `Option` that is skipped when it is `None`, so it is never null.
fn forbid_null_where_absent(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (name, property) in properties {
        if !required.contains(&json!(name)) {
            forbid_null(property);
        }
    }
}

/// schemars puts null second: among the types, or else in a choice beside a reference.
fn forbid_null(property: &mut Value) {
    let Value::Object(property) = property else { return };
    if let Some(types @ Value::Array(_)) = property.get_mut("type") {
        *types = types[0].take();
    } else if let Some(choices) = property.remove("anyOf") {
        property.extend(choices[0].as_object().cloned().unwrap_or_default());
    }
}
