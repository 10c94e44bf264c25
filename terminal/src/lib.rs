//! What `solver`, `tablegen` and `benchmark` share: flags, messages, exit statuses, output and processes.
//!
//! This crate is internal to those programs. Any release may change it.

pub mod exit;
pub mod flags;
pub mod input;
mod mapped;
mod note;
pub mod process;
mod remedy;
mod rows;
mod system;

pub use mapped::{map_book, set_aside_message};
pub use note::{note, print_json, printable, say, serialize_rules};
pub use remedy::{advice, with_remedy};
pub use rows::RowWriter;
pub use system::{END_OF_INPUT, FileKind};
