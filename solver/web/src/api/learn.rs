//! The routes of the API that take a file as their body: the trainer's progress, or games.

use std::sync::Arc;

use axum::body::Body;
use axum::http::Uri;
use fourfold::learn::StudyLog;
use web_time::SystemTime;

use super::answers::GamesReview;
use super::response::{Answer, answer};
use crate::app::{App, Attempt, Patience, unless_stopped};
use crate::position::{self, Advice};
use crate::problem::Problem;
use crate::query::Query;
use crate::{body, games, learn};

/// In the year 3000. Larger numbers are most likely milliseconds.
const LATEST_TIME: u64 = 32_503_680_000;

pub(crate) async fn learn(app: Arc<App>, uri: Uri, body: Body) -> Answer {
    let query = Query::read(&uri, &["course", "lesson", "passed", "missed", "now"])?;
    let log = StudyLog::from_text(&body::read(&app, body).await?);
    let mut log = log.map_err(|flaw| Problem::BadInput(format!("the progress {flaw}")))?;
    let by_clock = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let now = query.number("now", 0..=LATEST_TIME)?.unwrap_or_else(by_clock);
    if let Some(lesson) = learn::lesson(&query, "passed")? {
        log.pass(&lesson, now);
    }
    if let Some(lesson) = learn::lesson(&query, "missed")? {
        log.miss(&lesson, now);
    }
    let course = learn::course(&query)?.unwrap_or_else(learn::first_course);
    let asked = query.number("lesson", 1..=course.lessons().len())?.and_then(|number| course.lesson(number));
    let job = move |attempt: &Attempt| unless_stopped(log.study(course, asked, now, &mut attempt.connect4()));
    let found = app.find(Patience::Wait(app.settings.time_limit), job, Option::is_some).await?;
    answer(&found.value.ok_or(Problem::Busy)?)
}

pub(crate) async fn review_by_position(app: Arc<App>, uri: Uri, body: Body) -> Answer {
    let query = Query::read(&uri, &["player", "column", "size", "connect", "zero_based", "time_limit"])?;
    let (form, longest) = (position::form(&query, app.settings.rules())?, app.settings.time_limit);
    let patience = Patience::Wait(query.time("time_limit", longest)?.unwrap_or(longest));
    let games = games::read(&body::read(&app, body).await?, &query, form, Advice::Parameters)?;
    let bad_rows = games::bad_rows(&games, form, Advice::Parameters);
    let review = games::review(&app, patience, games).await?;
    answer(&GamesReview { review: review.numbered(form.numbering), bad_rows })
}
