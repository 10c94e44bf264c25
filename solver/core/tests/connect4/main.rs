//! The Connect Four rules and book, through the public API. The standard search's tests live beside it.

mod book;
mod rules;
mod sizes;
