//! The JSON API. `assets/openapi.json` describes it.

pub(crate) mod connect4;
pub(crate) mod crab;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;

use crate::problem::Problem;

const DESCRIPTION: &str = include_str!("../../assets/openapi.json");

type Answer = Result<Response, Refusal>;

/// A [`Problem`] as `{"error":"…"}`.
#[derive(Debug)]
pub(crate) struct Refusal(Problem);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0.status(), send(json!({ "error": self.0.to_string() }).to_string())).into_response()
    }
}

pub(crate) async fn description() -> Response {
    send(DESCRIPTION.trim_end().to_owned())
}

fn answer(value: &impl Serialize) -> Answer {
    Ok(send(serde_json::to_string(value).map_err(Problem::failed)?))
}

/// Any site may read an answer: it tells nothing about the visitor or the machine.
fn send(json: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After"),
    ];
    (headers, json + "\n").into_response()
}
