//! The parameters of the trainer, for its page and the API.

use fourfold::Player;
use fourfold::connect4::sized::Moves;
use fourfold::learn::{Course, Lesson};

use crate::problem::Problem;
use crate::query::Query;

/// Reads `course`.
pub(crate) fn course(query: &Query) -> Result<Option<&'static Course>, Problem> {
    Ok(query.player("course")?.map(Course::of))
}

pub(crate) fn first_course() -> &'static Course {
    Course::of(Player::First)
}

/// The lesson whose moves are in the parameter `name`.
pub(crate) fn lesson(query: &Query, name: &str) -> Result<Option<Lesson>, Problem> {
    let at = |moves| Lesson::at(&moves).ok_or_else(|| Problem::bad(name, "no lesson is on that position"));
    // The moves of the first lesson are an empty text.
    let moves = query.text(name).map(str::parse::<Moves>).transpose();
    moves.map_err(|cause| Problem::bad(name, cause))?.map(at).transpose()
}

/// The moves of `lesson`, in a text that is never empty.
pub(crate) fn name(lesson: &Lesson) -> String {
    Some(lesson.moves().to_string()).filter(|moves| !moves.is_empty()).unwrap_or_else(|| "-".to_owned())
}
