//! The Connect Crab pages.

mod board;
mod editor;
mod game;
mod shown;
mod words;

pub(super) use self::board::example;
pub(crate) use self::editor::editor;
pub(crate) use self::game::game;
