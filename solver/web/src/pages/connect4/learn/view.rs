//! A lesson or its drill, as the template wants it.

use fourfold::connect4::sized::{Column, Plan, Position, Rules};
use fourfold::learn::{Drill, Lesson, Response};
use fourfold::{Outcome, Player};
use serde::Serialize;

use super::address::{Action, Address};
use super::{Step, course};
use crate::learn;
use crate::pages::connect4::board::{self, Grid};
use crate::pages::connect4::explain;
use crate::pages::connect4::hint::Hint;
use crate::pages::connect4::plan::PlanCard;
use crate::pages::connect4::shown::{SideView, sitting_of, wording};
use crate::pages::link::Link;
use crate::pages::sitting::Sitting;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stage {
    Showing,
    /// A drill in which nothing has been tried yet.
    Fresh,
    Drilling,
    /// A drill that is over, and had no miss.
    Passed,
    /// One that is over, and had one.
    Finished,
}

#[derive(Serialize)]
pub(super) struct LessonView {
    stage: Stage,
    course: Player,
    number: usize,
    lesson: String,
    is_plan: bool,
    /// The lesson that the last move missed, which may be an earlier one.
    missed: Option<String>,
    /// The response to the last move.
    correction: Option<String>,
    /// The other side's last move, if it answers a right one.
    defence: Option<Column>,
    /// The lesson's sentences, where they give nothing away.
    text: Vec<String>,
    plan: Option<PlanCard>,
    chance: String,
    mover: SideView,
    grid: Grid,
    is_won: bool,
    plies: usize,
    links: Links,
}

#[derive(Serialize)]
struct Links {
    drill: Link,
    repeat: Link,
    show: Link,
    tell: Link,
    why: Option<Link>,
    /// For a browser that does not know what the visitor knows.
    following: Link,
    course: Link,
}

pub(super) fn of(asked: &Address, Step { drill, response, .. }: &Step, usual: Rules) -> LessonView {
    let lesson = asked.lesson;
    let (missed, correction) = match response {
        Some(Response::Missed { lesson, text }) => (Some(*lesson), Some(text.join(" "))),
        Some(Response::AlsoGood(text)) => (None, Some(text.join(" "))),
        _ => (None, None),
    };
    let is_own_miss = missed == Some(lesson);
    let here = Address { action: Action::Look, was_missed: asked.was_missed || is_own_miss, ..*asked };
    let stage = Stage::of(asked, drill.as_ref());
    let drilled = drill.as_ref().filter(|_| stage != Stage::Showing).map(|drill| *drill.game());
    let sitting = sitting_of(&drilled.or(asked.game).unwrap_or(*lesson.moves()), usual);

    // A drill hides a plan until it is missed.
    let is_plan = lesson.column().is_none();
    let is_open = matches!(stage, Stage::Fresh | Stage::Drilling);
    let teaching = drill.as_ref().map(Drill::teaching).filter(|_| !is_open || (is_plan && here.was_missed));
    let plan = teaching.and_then(|teaching| teaching.plan.as_ref());
    LessonView {
        stage,
        course: lesson.course().side(),
        number: lesson.number(),
        lesson: learn::name(&lesson),
        is_plan,
        missed: missed.as_ref().map(learn::name),
        correction,
        defence: asked.game.filter(|_| is_open).and_then(|game| game.columns().last().copied()),
        text: teaching.map(|teaching| teaching.text(wording(&sitting))).unwrap_or_default(),
        plan: plan
            .map(|plan| PlanCard::at_start(plan, &sitting_of(lesson.moves(), usual), Some(&asked.link()))),
        chance: share_of_games(lesson.chance()),
        mover: SideView::of(lesson.course().side(), &sitting),
        grid: grid(&here, stage, &sitting, plan),
        is_won: sitting.history.position().winner().is_some(),
        plies: sitting.at(),
        links: Links::of(&here, asked, &sitting),
    }
}

impl Stage {
    fn of(asked: &Address, drill: Option<&Drill>) -> Self {
        match (asked.action, drill.is_some_and(Drill::is_over)) {
            (Action::Show, _) => Self::Showing,
            (_, true) if asked.was_missed => Self::Finished,
            (_, true) => Self::Passed,
            (Action::Look, _) if asked.game.is_none() && !asked.was_missed => Self::Fresh,
            _ => Self::Drilling,
        }
    }
}

fn grid(here: &Address, stage: Stage, sitting: &Sitting<Position>, plan: Option<&Plan>) -> Grid {
    let is_taught = |column| stage == Stage::Showing && here.lesson.column() == Some(column);
    let pointer = |column| {
        let outcome = Some(here.lesson.outcome()).filter(|&outcome| outcome != Outcome::Loss);
        is_taught(column).then(|| Hint::saying("try this", outcome, true))
    };
    let is_open = matches!(stage, Stage::Fresh | Stage::Drilling);
    let trying = |column| {
        if is_taught(column) {
            return Some(Address::of(here.lesson, Action::Start { was_just_shown: true }).link());
        }
        let is_legal = sitting.history.position().try_play(column).is_ok();
        (is_open && is_legal).then(|| Address { action: Action::Try(column), ..*here }.link())
    };
    let grid = board::grid(sitting, pointer, trying).with_row_numbers();
    match plan {
        Some(plan) => grid.ranked(plan),
        None => grid,
    }
}

impl Links {
    fn of(here: &Address, asked: &Address, sitting: &Sitting<Position>) -> Self {
        let (lesson, course) = (here.lesson, here.lesson.course());
        let to = |lesson: Lesson, action| Address::of(lesson, action).link();
        let explained = match asked.action {
            Action::Show => lesson.column(),
            Action::Try(column) => Some(column),
            _ => None,
        };
        let back = if asked.action == Action::Show { asked.link() } else { here.link() };
        let following = course.lesson(lesson.number() + 1).map(|next| to(next, Action::Show));
        Self {
            drill: to(lesson, Action::Start { was_just_shown: true }),
            repeat: to(lesson, Action::Start { was_just_shown: false }),
            show: to(lesson, Action::Show),
            tell: Address { action: Action::Tell, ..*here }.link(),
            why: explained
                .map(|column| explain::link(sitting, sitting.at(), Some(column)).leading_back_to(&back)),
            following: following.unwrap_or_else(|| course::link(course)),
            course: course::link(course),
        }
    }
}

fn share_of_games(chance: f64) -> String {
    if chance >= 0.05 {
        format!("{:.0}% of games", 100.0 * chance)
    } else {
        format!("1 game in {:.0}", 1.0 / chance)
    }
}
