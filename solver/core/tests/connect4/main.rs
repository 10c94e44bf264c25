//! The Connect Four rules, notations, reader, book and solver, through the public API. Each pruning rule is
//! tested beside its code.

mod book;
mod notation;
mod reader;
mod rules;
mod sizes;
mod solver;
