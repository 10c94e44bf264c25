//! Answers and refusals as HTTP responses.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::answers::Error;
use crate::problem::Problem;

const DESCRIPTION: &str = include_str!("../../assets/openapi.json");

const METHODS: &str = "GET, HEAD, POST, OPTIONS";

pub(super) type Answer = Result<Response, Refusal>;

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
        let json = serde_json::to_string(&Error { error: self.0.to_string() }).expect("it is only a string");
        (self.0.status(), send(json)).into_response()
    }
}

pub(crate) fn description() -> Response {
    send(DESCRIPTION.trim_end().to_owned())
}

/// Lets a page on any site send the headers that it asks to. No route reads them.
pub(crate) fn preflight(request: &HeaderMap) -> Response {
    let allowed = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, METHODS),
        (header::ACCESS_CONTROL_MAX_AGE, "86400"),
        (header::ALLOW, METHODS),
    ];
    let asked = request.get(header::ACCESS_CONTROL_REQUEST_HEADERS);
    let asked = asked.map(|names| [(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone())]);
    (StatusCode::NO_CONTENT, allowed, asked, ()).into_response()
}

pub(super) fn answer(value: &impl Serialize) -> Answer {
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
