//! The page of a whole course.

use axum::http::StatusCode;
use axum::response::Response;
use fourfold::Player;
use fourfold::learn::{Course, Lesson};
use minijinja::Value;
use serde::Serialize;

use super::address::{Action, Address};
use crate::pages::link::Link;
use crate::pages::templates::render;

#[derive(Serialize)]
struct CourseView {
    course: Player,
    moves_taught: Option<usize>,
    lessons: Vec<LessonLink>,
}

#[derive(Serialize)]
struct LessonLink {
    link: Link,
    is_plan: bool,
}

pub(super) fn link(course: &Course) -> Link {
    Link::to("/learn").with_if(course.side() != Player::First, "course", course.side())
}

pub(super) fn page(course: &'static Course) -> Response {
    let to = |lesson: Lesson| LessonLink {
        link: Address::of(lesson, Action::Show).link(),
        is_plan: lesson.column().is_none(),
    };
    let lessons = course.lessons().map(to).collect();
    let view = CourseView { course: course.side(), moves_taught: course.moves_taught(), lessons };
    render("connect4/course.html", StatusCode::OK, &Value::from_serialize(view))
}
