//! Which address leads where, and the headers that every answer carries.

use std::pin::Pin;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Extension, Path, Request};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn, map_response};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{self, MethodFilter, MethodRouter};

use crate::app::App;
use crate::problem::{Problem, RETRY_SECONDS};
use crate::{api, assets, pages};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; \
    img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(crate) const PAGES: [&str; 12] = [
    "/",
    "/review",
    "/retry",
    "/explain",
    "/plan",
    "/puzzle",
    "/learn",
    "/games",
    "/edit",
    "/crab",
    "/crab/edit",
    "/help",
];

/// A link that is copied from a sentence may bring these along.
const PUNCTUATION: [char; 7] = ['.', ',', ')', '!', ';', ':', ']'];
/// How many of them are taken off its end.
const MAX_PUNCTUATION: usize = 3;

/// Every request to it must carry an `Arc<App>` as an extension.
pub(crate) fn router() -> Router {
    Router::new()
        .route("/", get(pages::connect4::game))
        .route("/review", get(pages::connect4::review))
        .route("/retry", get(pages::connect4::retry))
        .route("/explain", get(pages::connect4::explain))
        .route("/plan", get(pages::connect4::plan))
        .route("/puzzle", get(pages::connect4::puzzle))
        .route("/learn", get(pages::connect4::learn))
        .route("/games", get(pages::connect4::games))
        .route("/edit", get(pages::connect4::editor))
        .route("/crab", get(pages::crab::game))
        .route("/crab/edit", get(pages::crab::editor))
        .route("/help", get(pages::help))
        .route_layer(from_fn(past_punctuation))
        .route("/games", post(pages::connect4::posted_games))
        .route("/assets/{name}", routing::get(asset))
        .route("/api/connect4/analyze", get(api::connect4::analyze))
        .route("/api/connect4/review", get(api::connect4::review))
        .route("/api/connect4/explain", get(api::connect4::explain))
        .route("/api/connect4/plan", get(api::connect4::plan))
        .route("/api/connect4/puzzle", get(api::connect4::puzzle))
        .route("/api/connect4/move", get(api::connect4::engine_move))
        .route("/api/connect4/rate", get(api::connect4::rate))
        .route("/api/connect4/learn", post(api::learn::learn))
        .route("/api/connect4/review-by-position", post(api::learn::review_by_position))
        .route("/api/crab/analyze", get(api::crab::analyze))
        .route("/api/openapi.json", get(|_, _| async { api::description() }))
        .route("/solve", get(api::connect4::solve))
        .fallback(async |request: Request| unrouted(&request, Problem::NotFound))
        .method_not_allowed_fallback(async |request: Request| unrouted(&request, Problem::WrongMethod))
        .layer(map_response(async |response| with_headers(response)))
}

/// A handler without its types, so that axum's code for a route is compiled once, and not for every handler.
type BoxedHandler =
    Arc<dyn Fn(Arc<App>, Uri, Body) -> Pin<Box<dyn Future<Output = Response> + Send>> + Send + Sync>;

fn get<F>(handler: fn(Arc<App>, Uri) -> F) -> MethodRouter
where
    F: Future<Output: IntoResponse> + Send + 'static,
{
    on(
        MethodFilter::GET,
        Arc::new(move |app, uri, _| Box::pin(async move { handler(app, uri).await.into_response() })),
    )
}

fn post<F>(handler: fn(Arc<App>, Uri, Body) -> F) -> MethodRouter
where
    F: Future<Output: IntoResponse> + Send + 'static,
{
    on(
        MethodFilter::POST,
        Arc::new(move |app, uri, body| {
            Box::pin(async move { handler(app, uri, body).await.into_response() })
        }),
    )
}

fn on(method: MethodFilter, handler: BoxedHandler) -> MethodRouter {
    routing::on(method, move |Extension(app): Extension<Arc<App>>, uri: Uri, body: Body| {
        handler(app, uri, body)
    })
}

async fn asset(Path(name): Path<String>) -> Response {
    assets::file(&name).unwrap_or_else(|| pages::Refusal::from(Problem::NotFound).into_response())
}

/// Tries a refused page again without the punctuation at the end of its link. The link is first tried as it
/// is, because a board may end in a dot.
async fn past_punctuation(request: Request, next: Next) -> Response {
    let (parts, _) = request.into_parts();
    let response = next.clone().run(Request::from_parts(parts.clone(), Body::empty())).await;
    if response.status() != StatusCode::BAD_REQUEST {
        return response;
    }
    let mut link = parts.uri.to_string();
    for _ in 0..MAX_PUNCTUATION {
        if !link.ends_with(PUNCTUATION) {
            break;
        }
        link.pop();
        let Ok(uri) = link.parse() else { continue };
        let mut request = Request::from_parts(parts.clone(), Body::empty());
        *request.uri_mut() = uri;
        let retried = next.clone().run(request).await;
        if retried.status() != StatusCode::BAD_REQUEST {
            return retried;
        }
    }
    response
}

fn unrouted(request: &Request, problem: Problem) -> Response {
    let path = request.uri().path();
    let trimmed = path.trim_end_matches(|c| c == '/' || PUNCTUATION.contains(&c));
    if let Some(page) = PAGES.iter().find(|page| page.trim_end_matches('/') == trimmed && **page != path) {
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::to(&format!("{page}{query}")).into_response();
    }
    if is_api(path) && request.method() == Method::OPTIONS {
        api::preflight(request.headers())
    } else {
        refusal(path, problem)
    }
}

fn is_api(path: &str) -> bool {
    matches!(path.split('/').nth(1), Some("api" | "solve"))
}

/// `problem` in the form that `path` answers in.
pub(crate) fn refusal(path: &str, problem: Problem) -> Response {
    if is_api(path) {
        api::Refusal::from(problem).into_response()
    } else {
        pages::Refusal::from(problem).into_response()
    }
}

fn with_headers(mut response: Response) -> Response {
    let unavailable = response.status() == StatusCode::SERVICE_UNAVAILABLE;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    if unavailable {
        headers.insert(header::RETRY_AFTER, RETRY_SECONDS.into());
    }
    response
}
