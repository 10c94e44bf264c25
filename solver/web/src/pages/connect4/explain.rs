//! The page that says why, and steps through the line that shows it.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{Alternative, Column, Explanation, Position};
use fourfold::{Player, Status};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid};
use super::request::read;
use super::shown::wording;
use crate::app::{App, Progress};
use crate::coach;
use crate::pages::link::{Link, Steps};
use crate::pages::page::{Page, Searched, patience};
use crate::pages::rival::Rival;
use crate::pages::sitting::Sitting;

#[derive(Serialize)]
struct ExplainView {
    /// The column that is explained, if it is not the whole position.
    column: Option<Column>,
    text: Vec<String>,
    complete: bool,
    worse: Vec<WorseColumn>,
    /// How many of the `length` moves of the line are on the board.
    step: usize,
    length: usize,
    played: Option<Column>,
    plies: usize,
    mover: MoverView,
    status: Status,
    grid: Grid,
    steps: Steps,
    whole: Link,
    back: Link,
    play_on: Link,
    help: Link,
}

#[derive(Serialize)]
struct MoverView {
    side: Player,
    colour: &'static str,
    other: &'static str,
}

#[derive(Serialize)]
struct WorseColumn {
    column: Column,
    text: String,
    link: Link,
}

/// The page on the position after `plies`, or on a `column` in it.
pub(super) fn link(sitting: &Sitting<Position>, plies: usize, column: Option<Column>) -> Link {
    sitting.link_from(Link::to("/explain"), plies).with_some("move", column)
}

fn step_link(sitting: &Sitting<Position>, explanation: &Explanation, step: usize) -> Link {
    link(sitting, sitting.at(), explanation.column).with_if(step > 0, "step", step)
}

pub(crate) async fn explain(app: Arc<App>, uri: Uri) -> Page {
    let (query, given, sitting) = read(&uri, app.settings.rules(), &["move", "step"])?;
    let moves = given.moves.prefix(sitting.at());
    let step = query.number("step", 0..=moves.position().empty_cells())?.unwrap_or(0);
    let patience = patience(&query, app.settings.time_limit)?;
    let found = coach::explain(&app, patience, coach::topic(&query, &moves, &given)?).await?;

    let view = view(&sitting, &found.value, found.progress == Progress::Ended, step);
    let searched = Searched { progress: found.progress, again: step_link(&sitting, &found.value, step) };
    Ok(searched.render("connect4/explain.html", Value::from_serialize(view)))
}

/// Until the explanation `is_ready`, the page shows no line, no marks and no worse columns.
fn view(sitting: &Sitting<Position>, explanation: &Explanation, is_ready: bool, step: usize) -> ExplainView {
    let account = &explanation.account;
    let (line, marks) = if is_ready { (account.line(), account.marks()) } else { (&[][..], Vec::new()) };
    let step = step.min(line.len());
    let shown = Sitting { hints: true, ..sitting.followed_by(&line[..step]) };
    let position = shown.history.position();
    let side = position.to_move();

    let hint = |column| if step == 0 { board::hint(&explanation.analysis, column) } else { None };
    let ask_about = |column| {
        (step == 0 && position.try_play(column).is_ok()).then(|| link(sitting, sitting.at(), Some(column)))
    };
    ExplainView {
        column: explanation.column,
        text: account.text(wording(sitting)),
        complete: explanation.is_complete(),
        worse: if is_ready { worse_columns(sitting, explanation) } else { Vec::new() },
        step,
        length: line.len(),
        played: line[..step].last().copied(),
        plies: shown.at(),
        mover: MoverView { side: shown.look(side), colour: shown.colour(side), other: shown.colour(!side) },
        status: position.status(),
        grid: board::grid(&shown, hint, ask_about).marked(&marks, &shown),
        steps: Steps::new(step, 0..=line.len(), |step| step_link(sitting, explanation, step)),
        whole: link(sitting, sitting.at(), None),
        back: sitting.link(),
        play_on: Sitting { rival: Rival::Analysis, ..shown }.link(),
        help: step_link(sitting, explanation, step).help(),
    }
}

fn worse_columns(sitting: &Sitting<Position>, explanation: &Explanation) -> Vec<WorseColumn> {
    let if_worse = |each: &Alternative| {
        Some(WorseColumn {
            column: each.column,
            text: each.punishment.as_ref()?.text(wording(sitting)).join(" "),
            link: link(sitting, sitting.at(), Some(each.column)),
        })
    };
    let others = explanation.alternatives.iter().filter(|each| Some(each.column) != explanation.column);
    others.filter_map(if_worse).collect()
}
