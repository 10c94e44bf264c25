//! The body of a POST request.

use axum::body::{Body, to_bytes};

use crate::problem::Problem;

pub(crate) const MAX_BODY_BYTES: usize = 2 << 20;

/// All of it, as text.
pub(crate) async fn read(body: Body) -> Result<String, Problem> {
    let bytes = in_time(to_bytes(body, MAX_BODY_BYTES)).await?.map_err(|_| Problem::TooLarge)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(not(target_family = "wasm"))]
async fn in_time<T>(reading: impl Future<Output = T>) -> Result<T, Problem> {
    /// So that a client cannot hold its connection by sending slowly.
    const LONGEST: std::time::Duration = std::time::Duration::from_secs(30);
    tokio::time::timeout(LONGEST, reading)
        .await
        .map_err(|_| Problem::bad("body", "it took over 30s to arrive"))
}

#[cfg(target_family = "wasm")]
async fn in_time<T>(reading: impl Future<Output = T>) -> Result<T, Problem> {
    Ok(reading.await)
}
