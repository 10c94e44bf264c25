//! The opening book that ships with Fourfold, embedded so that a program needs no file beside it.

/// The Connect Four book. Open it with `fourfold::connect4::Book::from_static`.
pub static CONNECT4: &[u8] = include_bytes!("../connect4-7x6.book");
