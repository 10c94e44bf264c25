//! The books, the strategy and the table that ship with Fourfold, embedded so that a program needs no file
//! beside it.

/// The Connect Four book: every position of up to 12 discs. Open it with
/// `fourfold::connect4::sized::Book::from_static`.
pub static CONNECT4: &[u8] = include_bytes!("../connect4-7x6.book");

/// The hard positions of 13 discs that games are likeliest to reach. It is a layer to go with [`CONNECT4`].
pub static CONNECT4_HARD: &[u8] = include_bytes!("../connect4-7x6-hard.book");

/// All the books, as the programs use them.
pub static BOOKS: &[&[u8]] = &[CONNECT4, CONNECT4_HARD];

/// A whole strategy with which the first player wins Connect Four. Read it with
/// `fourfold::connect4::sized::strategy::Strategy::from_bytes`.
pub static CONNECT4_STRATEGY: &[u8] = include_bytes!("../connect4-7x6.strategy");

/// The Connect Crab opening table, which settles the first eight plies and has the coach's lines. Open it
/// with `fourfold::crab::Table::from_static`.
pub static CRAB: &[u8] = fourfold_crab_table::OPENING;
