//! The Connect Four rules, book and solver, through the public API. Each pruning rule is tested beside its code.

mod book;
mod rules;
mod sizes;
mod solver;
