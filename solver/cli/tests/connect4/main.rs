//! The Connect Four commands, run as a user runs them.

mod analyze;
mod batch;
mod books;
mod cases;
mod connect;
mod files;
mod inputs;
mod notations;
mod pons;
mod program;
mod run;
mod sizes;
