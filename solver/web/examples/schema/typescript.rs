//! Schemas as TypeScript types. It knows the keywords that the results use, and panics on anything else.

use serde_json::{Map, Value};

const HEADER: &str = "// Generated from the Rust types by scripts/generate-schema. Do not edit.\n";
const LONGEST_ONE_LINE_COMMENT: usize = 111;

pub(crate) fn write(schemas: &Map<String, Value>) -> String {
    let mut text = HEADER.to_owned();
    for (name, schema) in schemas {
        let declaration = if schema["type"] == "object" {
            format!("export interface {name} {}", object(schema, ""))
        } else {
            format!("export type {name} = {};", type_of(schema, ""))
        };
        text.extend(["\n", &comment(schema, ""), &declaration, "\n"]);
    }
    text
}

fn comment(schema: &Value, indent: &str) -> String {
    match schema["description"].as_str() {
        Some(description) if description.len() > LONGEST_ONE_LINE_COMMENT => {
            let sentence_per_line = description.replace(". ", &format!(".\n{indent} * "));
            format!("{indent}/**\n{indent} * {sentence_per_line}\n{indent} */\n")
        }
        Some(description) => format!("{indent}/** {description} */\n"),
        None => String::new(),
    }
}

fn type_of(schema: &Value, indent: &str) -> String {
    alternatives(schema, indent).join(" | ")
}

/// The members of the union that `schema` stands for.
fn alternatives(schema: &Value, indent: &str) -> Vec<String> {
    if let Some(path) = schema["$ref"].as_str() {
        vec![path.trim_start_matches("#/components/schemas/").to_owned()]
    } else if let Some(constant) = schema.get("const") {
        vec![constant.to_string()]
    } else if let Some(constants) = schema["enum"].as_array() {
        constants.iter().map(Value::to_string).collect()
    } else if let Some(choices) = schema.get("anyOf").or(schema.get("oneOf")).and_then(Value::as_array) {
        choices.iter().flat_map(|choice| alternatives(choice, indent)).collect()
    } else if let Some(kinds) = schema["type"].as_array() {
        kinds.iter().map(|kind| of_kind(kind, schema, indent)).collect()
    } else {
        vec![of_kind(&schema["type"], schema, indent)]
    }
}

fn of_kind(kind: &Value, schema: &Value, indent: &str) -> String {
    match kind.as_str() {
        Some("integer" | "number") => "number".to_owned(),
        Some(name @ ("string" | "boolean" | "null")) => name.to_owned(),
        Some("array") => array(schema, indent),
        Some("object") => object(schema, indent),
        _ => panic!("no TypeScript type is known for {schema}"),
    }
}

fn array(schema: &Value, indent: &str) -> String {
    let item = type_of(&schema["items"], indent);
    if schema["minItems"] == 2 && schema["maxItems"] == 2 {
        format!("[{item}, {item}]")
    } else if alternatives(&schema["items"], indent).len() > 1 {
        format!("({item})[]")
    } else {
        format!("{item}[]")
    }
}

/// The required fields in the order of the Rust struct, and then the optional ones.
fn object(schema: &Value, indent: &str) -> String {
    let Some(properties) = schema["properties"].as_object() else { panic!("{schema} lists no fields") };
    let required: Vec<_> =
        schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let optional = properties.keys().map(String::as_str).filter(|name| !required.contains(name));

    let inner = format!("{indent}  ");
    let field = |name: &str| {
        let property = &properties[name];
        let mark = if required.contains(&name) { "" } else { "?" };
        format!("{}{inner}{name}{mark}: {};\n", comment(property, &inner), type_of(property, &inner))
    };
    let fields: String = required.iter().copied().chain(optional).map(field).collect();
    format!("{{\n{fields}{indent}}}")
}
