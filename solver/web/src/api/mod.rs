//! The JSON API. `assets/openapi.json` describes it.

pub mod answers;
pub(crate) mod connect4;
pub(crate) mod crab;
pub(crate) mod learn;
mod response;

pub(crate) use self::response::{Refusal, description, preflight};
