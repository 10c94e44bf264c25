//! The Connect Four pages.

mod board;
mod editor;
mod explain;
mod game;
mod games;
mod hint;
mod learn;
mod paste;
mod plan;
mod puzzle;
mod request;
mod retry;
mod review;
mod rows_lesson;
mod shown;

pub(super) use self::board::example;
pub(crate) use self::editor::editor;
pub(crate) use self::explain::explain;
pub(crate) use self::game::game;
pub(crate) use self::games::{games, posted_games};
pub(crate) use self::learn::learn;
pub(crate) use self::plan::plan;
pub(crate) use self::puzzle::puzzle;
pub(crate) use self::retry::retry;
pub(crate) use self::review::review;
pub(super) use self::rows_lesson::rows_lesson;
