//! The app with no server, for WebAssembly and C: each request is answered at once, on the calling thread.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, header};
use fourfold::connect4::sized::Solver;
use fourfold::{Cancel, crab};
use tower_service::Service;

use crate::app::App;
use crate::pool::{Caller, Pool};
use crate::problem::Problem;
use crate::routes;
use crate::settings::Settings;

/// The pages and the API as a function from a URL to a response. Threads may share it.
#[derive(Debug)]
pub struct InPlace {
    router: Router,
    app: App,
}

/// The response at the end of any redirects.
#[derive(Debug)]
pub struct Reply {
    /// Its path and query.
    pub url: String,
    /// As in HTTP.
    pub status: u16,
    /// A page, JSON or an asset.
    pub text: String,
}

impl InPlace {
    /// The path of every page.
    pub const PAGES: &[&str] = &routes::PAGES;

    /// Of the `settings`, those of the queue do not apply.
    pub fn new(connect4: Solver, crab: crab::Solver, settings: Settings) -> Self {
        // Each request puts its own caller in the place of this one.
        let pool = Pool::Caller(Caller { cancel: Cancel::new(), is_alone: true });
        // Giving it a state makes the router prepare its routes now, and not for each request.
        Self { router: routes::router().with_state(()), app: App::new(connect4, crab, settings, pool) }
    }

    /// The solver that it was given.
    pub fn connect4(&self) -> &Solver {
        &self.app.connect4
    }

    /// The settings that it was given.
    pub fn settings(&self) -> &Settings {
        &self.app.settings
    }

    /// Answers a `GET` of `url`, which is a path and a query, or with a `body` a `POST`.
    #[expect(clippy::missing_panics_doc, reason = "reading a body that is in memory cannot fail")]
    pub fn answer(&self, url: String, body: Option<String>, caller: &Caller) -> Reply {
        let app = Arc::new(App { pool: Pool::Caller(caller.clone()), ..self.app.clone() });
        let request = if body.is_some() { Request::post(&url) } else { Request::get(&url) };
        let response = match request.extension(app).body(Body::from(body.unwrap_or_default())) {
            Ok(request) => at_once(self.router.clone().call(request)).unwrap_or_else(|never| match never {}),
            Err(cause) => routes::refusal(&url, Problem::bad("query", cause)),
        };
        if let Some(onward) = response.headers().get(header::LOCATION) {
            return self.answer(String::from_utf8_lossy(onward.as_bytes()).into_owned(), None, caller);
        }
        let status = response.status().as_u16();
        let bytes = at_once(to_bytes(response.into_body(), usize::MAX)).expect("the body is in memory");
        Reply { url, status, text: String::from_utf8_lossy(&bytes).into_owned() }
    }
}

fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("only a server's pool makes a request wait"),
    }
}
