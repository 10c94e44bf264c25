//! The body of a POST request.

use axum::body::{Body, to_bytes};

use crate::app::App;
use crate::pool::Pool;
use crate::problem::Problem;

pub(crate) const MAX_BODY_BYTES: usize = 2 << 20;
/// So that a client cannot hold its connection by sending slowly.
#[cfg(not(target_family = "wasm"))]
const LONGEST_ARRIVAL: std::time::Duration = std::time::Duration::from_secs(30);

/// All of it, as text.
pub(crate) async fn read(app: &App, body: Body) -> Result<String, Problem> {
    let reading = to_bytes(body, MAX_BODY_BYTES);
    let bytes = match app.pool {
        Pool::Caller(_) => reading.await,
        #[cfg(not(target_family = "wasm"))]
        Pool::Threads(_) => tokio::time::timeout(LONGEST_ARRIVAL, reading)
            .await
            .map_err(|_| Problem::bad("body", "it took over 30s to arrive"))?,
    };
    Ok(String::from_utf8_lossy(&bytes.map_err(|_| Problem::TooLarge)?).into_owned())
}
