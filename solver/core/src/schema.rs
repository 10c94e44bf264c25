//! With the feature `schema`, each result has a JSON Schema, derived from the struct that it serializes as.
//! The doc comments of those structs are what readers of the JSON API and of the TypeScript types see.

/// Gives `$result` the schema of `$json`, the private struct that it serializes as.
macro_rules! same_as {
    ($result:ty, $json:ty) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $result {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                <$json>::schema_name()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <$json>::json_schema(generator)
            }
        }
    };
}

pub(crate) use same_as;
