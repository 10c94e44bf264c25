//! The Connect Four rules and book, through the public API. The search's tests live beside it.

mod book;
mod rules;
