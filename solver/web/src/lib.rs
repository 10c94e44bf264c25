//! The web app and JSON API of Fourfold, as `solver serve` runs them.
//!
//! Pages are rendered on the server. A whole game is in its URL, so nothing is kept for a visitor.
//!
//! ```no_run
//! use std::net::TcpListener;
//!
//! use fourfold::{connect4, crab};
//! use fourfold_web::{Server, Settings};
//!
//! let connect4 = connect4::Solver::builder().build()?;
//! let crab = crab::Solver::builder().threads(1).build()?;
//! let server = Server::start(TcpListener::bind("127.0.0.1:8080")?, connect4, crab, Settings::default())?;
//! server.run_until_signal(|address| Ok(eprintln!("http://{address}")))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod app;
mod assets;
mod body;
mod coach;
mod engines;
mod games;
mod in_place;
mod learn;
mod pages;
mod pool;
mod position;
mod problem;
mod query;
mod recent;
mod routes;
#[cfg(not(target_family = "wasm"))]
mod server;
mod settings;
mod shares;

#[cfg(not(target_family = "wasm"))]
pub use server::Server;
pub use settings::Settings;
// For the schema, the `solver` command, WebAssembly and C. They are not part of the stable API.
#[doc(hidden)]
pub use {
    api::answers,
    in_place::{InPlace, Reply},
    pool::Caller,
    shares::MemoryShares,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
