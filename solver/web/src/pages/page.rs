//! What every page's handler uses: how long it may search, and how it shows a result or a problem.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use minijinja::{Value, context};

use super::link::Link;
use super::templates::render;
use crate::app::{App, Patience, Progress};
use crate::problem::{Problem, RETRY_SECONDS};
use crate::query::Query;

pub(super) type Page = Result<Response, Refusal>;

/// A [`Problem`] as a page.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(super) problem: Problem,
    /// What was typed into the form for a Connect Four position, to be offered for correction.
    pub(super) pasted: Option<Value>,
    /// Where to go instead, and the words of its button.
    pub(super) onward: Option<(Link, &'static str)>,
    /// The request with its mistake mended, where that takes no guess. The visitor is sent there.
    pub(super) mended: Option<Link>,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem, pasted: None, onward: None, mended: None }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        if let Some(mended) = self.mended {
            return mended.redirect();
        }
        let title = match self.problem {
            Problem::BadInput(_) if self.onward.is_some() => "There are no moves to review",
            Problem::BadInput(_) if self.pasted.is_some() => "That position cannot be read",
            Problem::BadInput(_) => "Something is wrong with that link",
            Problem::NotFound => "No such page",
            _ => "That did not work",
        };
        let message =
            sentence(&if self.pasted.is_some() { self.problem.cause() } else { self.problem.to_string() });
        let page = context! { title, message, pasted => self.pasted, onward => self.onward };
        render("problem.html", self.problem.status(), &page)
    }
}

/// A search of up to `time` if the URL has `wait`, else a glance.
pub(super) fn patience(query: &Query, time: Duration) -> Result<Patience, Problem> {
    Ok(if query.flag("wait")? { Patience::Wait(time) } else { Patience::Glance })
}

/// For a URL with `again`: drops the answers that the time limit cut short, and goes on to `page`.
pub(super) fn search_again(app: &App, query: &Query, page: &Link) -> Result<Option<Response>, Problem> {
    Ok(query.flag("again")?.then(|| {
        app.recent.forget_cut_short();
        page.redirect()
    }))
}

/// How far a page's search has got.
#[derive(Debug)]
pub(super) struct Searched {
    pub progress: Progress,
    /// The request that searches again.
    pub again: Link,
}

impl Searched {
    /// Shows the page. Unless the search has ended, the page then goes on to `again` with `wait`.
    pub(super) fn render(self, template: &str, page: Value) -> Response {
        let Self { progress, again } = self;
        let busy = progress == Progress::Refused;
        let (status, delay) =
            if busy { (StatusCode::SERVICE_UNAVAILABLE, RETRY_SECONDS) } else { (StatusCode::OK, 0) };
        let link = again.clone().with("wait", 1);
        let next = (progress != Progress::Ended).then(|| context! { link, delay, busy });
        render(template, status, &context! { next, again, ..page })
    }
}

/// With a capital letter and a full stop.
pub(super) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => format!("{}{}.", first.to_uppercase(), characters.as_str()),
        None => ".".to_owned(),
    }
}
