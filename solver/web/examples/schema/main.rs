//! Writes the files that are made from the results' JSON Schema, or with `--check` fails if one is out of
//! date. `scripts/generate-schema` runs it.

mod json;
mod simplify;
mod typescript;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use fourfold::connect4::sized::{Analysis, Explanation, Given, Planning, PositionReview, Review};
use fourfold::{crab, learn, play};
use fourfold_web::answers;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value};

const TYPESCRIPT: &str = "solver/wasm/ts/results.ts";
const OPENAPI: &str = "solver/web/assets/openapi.json";
/// A match has no route, but Python has records for it.
const MATCH: &str = "solver/python/tests/match-schemas.json";

/// The description is written by hand up to here, and generated from here on.
const START_OF_SCHEMAS: &str = "\n    \"schemas\": ";

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let is_check = env::args().any(|argument| argument == "--check");

    let description = fs::read_to_string(root.join(OPENAPI))?;
    let (by_hand, _) = description.split_once(START_OF_SCHEMAS).ok_or("the description has no schemas")?;
    let api = json::write(&schemas(of_api).into(), "    ");
    let files = [
        (TYPESCRIPT, typescript::write(&schemas(of_package))),
        (OPENAPI, format!("{by_hand}{START_OF_SCHEMAS}{api}\n  }}\n}}\n")),
        (MATCH, json::write(&schemas(of_match).into(), "") + "\n"),
    ];
    for (name, text) in files {
        if !is_check {
            fs::write(root.join(name), text)?;
        } else if fs::read_to_string(root.join(name))? != text {
            return Err(format!("{name} is out of date; run scripts/generate-schema").into());
        }
    }
    Ok(())
}

/// What the calls of the npm package return.
fn of_package(generator: &mut SchemaGenerator) {
    Given::schema_with_turn::<Analysis>(generator);
    Given::schema_with_turn::<Explanation>(generator);
    Given::schema_with_turn::<Planning>(generator);
    Given::schema_with_turn::<answers::Move>(generator);
    generator.subschema_for::<Review>();
    generator.subschema_for::<answers::GamesReview<PositionReview>>();
    generator.subschema_for::<learn::Study>();
    generator.subschema_for::<play::Puzzle>();
    generator.subschema_for::<play::Rating>();
    generator.subschema_for::<crab::Analysis>();
}

fn of_api(generator: &mut SchemaGenerator) {
    of_package(generator);
    Given::schema_with_turn::<answers::Solution>(generator);
    generator.subschema_for::<answers::Error>();
}

fn of_match(generator: &mut SchemaGenerator) {
    generator.subschema_for::<play::MatchSummary>();
}

/// By name, the schemas of the results that `add` names and of all that they refer to.
fn schemas(add: fn(&mut SchemaGenerator)) -> Map<String, Value> {
    let mut settings = SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = "/components/schemas".into();
    let mut generator = settings.with_transform(RecursiveTransform(simplify::simplify)).into_generator();
    add(&mut generator);
    generator.take_definitions(true)
}
