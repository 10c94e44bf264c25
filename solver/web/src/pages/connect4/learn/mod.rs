//! The trainer's pages: a course, a lesson and its drill. What the visitor knows is in their browser, and
//! `learn.js` adds it.

mod address;
mod course;
mod view;

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::Search;
use fourfold::learn::{Drill, Response};
use fourfold::play::Dice;
use minijinja::Value;

use self::address::{Action, Address, PARAMETERS};
use super::shown::wording;
use crate::app::{App, Attempt, Progress, unless_stopped};
use crate::engines::seed;
use crate::learn;
use crate::pages::page::{Page, Searched, patience};
use crate::pages::sitting::Sitting;
use crate::problem::Problem;
use crate::query::Query;

/// How far the search has got with a request.
#[derive(Default)]
struct Step {
    /// `None` until its plan is proven.
    drill: Option<Drill>,
    response: Option<Response>,
    is_complete: bool,
}

pub(crate) async fn learn(app: Arc<App>, uri: Uri) -> Page {
    let query = Query::of_page(&uri, &PARAMETERS)?;
    let Some(lesson) = learn::lesson(&query, "lesson")? else {
        return Ok(course::page(learn::course(&query)?.unwrap_or_else(learn::first_course)));
    };
    let (address, seed) = (Address::read(&query, lesson)?, seed(&query)?);
    if let Action::Start { was_just_shown } = address.action {
        let varied = lesson.for_drill(was_just_shown, &mut Dice::new(seed));
        return Ok(Address::of(varied, Action::Look).link().redirect());
    }
    let job = move |attempt: &Attempt| step(&address, &mut attempt.connect4(), seed);
    let found = app.find(patience(&query, app.settings.time_limit)?, job, |step| step.is_complete).await?;
    match &found.value {
        Step { drill: Some(drill), response: Some(Response::Right), .. } => {
            Ok(address.after(drill).link().redirect())
        }
        Step { is_complete: false, .. } if found.progress == Progress::Ended => {
            Err(Problem::failed("the time ran out before that move was judged").into())
        }
        step => {
            let searched = Searched { progress: found.progress, again: address.link() };
            let view = view::of(&address, step, app.settings.rules());
            Ok(searched.render("connect4/lesson.html", Value::from_serialize(view)))
        }
    }
}

fn step(address: &Address, search: &mut Search<'_>, seed: u64) -> Result<Step, Problem> {
    let Some(new) = unless_stopped(Drill::new(address.lesson, search))? else { return Ok(Step::default()) };
    let resumed = match &address.game {
        Some(game) => new.resumed_at(game),
        None => Some(new),
    };
    let mut drill =
        resumed.ok_or_else(|| Problem::bad("moves", "this lesson's drill does not go that way"))?;
    let wording = wording(&Sitting::of((*drill.game()).into()));
    let judged = match address.action {
        Action::Try(column) => unless_stopped(drill.play(column, wording, search, &mut Dice::new(seed)))?,
        Action::Tell => Some(drill.give_up(wording)),
        _ => Some(None),
    };
    Ok(Step { drill: Some(drill), is_complete: judged.is_some(), response: judged.flatten() })
}
