//! Connect Crab through its public interface.

mod cases;
mod notation;
mod plain;
mod rules;
mod search;
mod table;
