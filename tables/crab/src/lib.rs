//! The table behind `fourfold_tables::CRAB`. It has a crate of its own because a crate may have only 10 MB.

/// The Connect Crab opening table.
pub static OPENING: &[u8] = include_bytes!("../opening.table");
