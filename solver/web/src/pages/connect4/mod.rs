//! The Connect Four pages.

mod board;
mod editor;
mod explain;
mod game;
mod paste;
mod puzzle;
mod request;
mod review;
mod shown;

pub(super) use self::board::example;
pub(crate) use self::editor::editor;
pub(crate) use self::explain::explain;
pub(crate) use self::game::game;
pub(crate) use self::puzzle::puzzle;
pub(crate) use self::review::review;
