//! The page on which a move of a review is tried again, with no hints.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{Column, Grade, Numbering, Position, ReviewedMove};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid};
use super::request::read;
use super::shown::{SideView, wording};
use crate::app::{App, Progress};
use crate::coach;
use crate::pages::link::Link;
use crate::pages::page::{Page, Searched, patience, search_again};
use crate::pages::sitting::Sitting;
use crate::problem::Problem;

#[derive(Serialize)]
struct RetryView {
    /// The number of the move.
    ply: usize,
    mover: SideView,
    tried: Option<Column>,
    /// `None` until the column that was tried has its grade.
    verdict: Option<Verdict>,
    grid: Grid,
    plies: usize,
    search_again: Link,
    review: Link,
    help: Link,
}

#[derive(Serialize)]
struct Verdict {
    /// It is neither a mistake nor an oversight.
    is_right: bool,
    is_best: bool,
    /// What it leads to, which names no better move.
    result: String,
    comment: String,
}

/// The page on the move after `plies` moves.
pub(super) fn link(sitting: &Sitting<Position>, plies: usize) -> Link {
    sitting.link_from(Link::to("/retry"), plies)
}

pub(crate) async fn retry(app: Arc<App>, uri: Uri) -> Page {
    let (query, given, sitting) = read(&uri, app.settings.rules(), &["try", "again"])?;
    let (at, position) = (sitting.at(), sitting.history.position());
    if sitting.history.ending().is_some() {
        return Err(Problem::bad("at", "the game is over there, so there is no move to try").into());
    }
    let tried = query.with("try", |text| position.legal_column(text, Numbering::FromOne))?;
    let here = link(&sitting, at).with_some("try", tried);
    if let Some(onward) = search_again(&app, &query, &here)? {
        return Ok(onward);
    }
    let mut game = given.moves.prefix(at);
    tried.map(|column| game.try_push(column)).transpose().map_err(Problem::failed)?;
    let found = coach::grades(&app, patience(&query, app.settings.time_limit)?, game, at).await?;
    let graded = found.value.moves.first().filter(|_| found.progress == Progress::Ended);
    let verdict = graded.and_then(|graded| Verdict::of(graded, &sitting));

    // A right move stays on the board. After a wrong one, another can be tried at once.
    let kept = tried.filter(|_| verdict.as_ref().is_some_and(|verdict| verdict.is_right));
    let shown = sitting.followed_by(kept.as_slice());
    let trying = |column| {
        (kept.is_none() && position.try_play(column).is_ok()).then(|| link(&sitting, at).with("try", column))
    };
    let view = RetryView {
        ply: at + 1,
        mover: SideView::of(position.to_move(), &sitting),
        tried,
        verdict,
        grid: board::grid(&shown, |_| None, trying).with_row_numbers(),
        plies: shown.at(),
        search_again: here.clone().with("again", 1),
        review: sitting.link_from(Link::to("/review"), at),
        help: here.help(),
    };
    let searched = Searched { progress: found.progress, again: here };
    Ok(searched.render("connect4/retry.html", Value::from_serialize(view)))
}

impl Verdict {
    fn of(tried: &ReviewedMove, sitting: &Sitting<Position>) -> Option<Self> {
        let (position, found) = (sitting.history.position(), tried.assessment.as_ref()?);
        Some(Self {
            is_right: !tried.is_fault(),
            is_best: found.grade == Grade::Best,
            result: position.column_verdict(found.score),
            comment: wording(sitting).comment(position, tried.column)?.text,
        })
    }
}
