//! The API's description, against what the routes take. Python's `test_schema.py` checks what they give.

use serde_json::Value;

use crate::client::{Reply, Site};

fn resolved<'a>(description: &'a Value, value: &'a Value) -> &'a Value {
    value["$ref"].as_str().map_or(value, |path| description.pointer(&path[1..]).unwrap())
}

#[test]
fn it_lists_the_parameters_that_each_route_takes() {
    let site = Site::hurried();
    let description = site.json("/api/openapi.json");
    let routes = description["paths"].as_object().unwrap();
    assert_eq!(routes.len(), 12);
    for (path, route) in routes.iter().filter(|(path, _)| *path != "/api/openapi.json") {
        let (method, operation) = route.as_object().unwrap().iter().next().unwrap();
        let parameters = operation["parameters"].as_array().unwrap().iter();
        let mut described: Vec<_> =
            parameters.map(|p| resolved(&description, p)["name"].as_str().unwrap()).collect();
        let refusal =
            Reply::read(site.send(&method.to_uppercase(), &format!("{path}?unknown=1"))).expect(400).json();
        let mut taken: Vec<_> =
            refusal["error"].as_str().unwrap().split(" takes ").nth(1).unwrap().split(", ").collect();
        described.sort_unstable();
        taken.sort_unstable();
        assert_eq!(described, taken, "{path}");
    }
}
