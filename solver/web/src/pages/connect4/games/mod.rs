//! The page that lists the positions in which the visitor goes wrong.

mod kept;

use std::sync::Arc;

use axum::body::Body;
use axum::http::{StatusCode, Uri};
use fourfold::Outcome;
use fourfold::connect4::sized::{Column, Form, Leak, Rules};
use minijinja::Value;
use serde::Serialize;

pub(super) use self::kept::GameToKeep;
use super::board::{self, Grid};
use super::hint::Hint;
use super::shown::{RulesChoice, sitting_of, wording};
use super::{explain, puzzle};
use crate::app::{App, Patience};
use crate::pages::link::Link;
use crate::pages::page::{Page, sentence};
use crate::pages::templates::render;
use crate::position::{self, Advice, chosen_rules};
use crate::problem::Problem;
use crate::query::Query;
use crate::{body, games};

const FIELDS: [&str; 7] = ["games", "kept", "player", "column", "size", "connect", "zero_based"];
const MOST_LEAKS_SHOWN: usize = 30;
const MOST_BAD_ROWS_SHOWN: usize = 5;

#[derive(Serialize)]
struct GamesView<'a> {
    games: &'a str,
    player: &'a str,
    column: &'a str,
    zero_based: bool,
    rules: RulesChoice,
    report: Option<Report>,
    error: Option<String>,
}

#[derive(Serialize)]
struct Report {
    summary: String,
    unjudged: usize,
    bad_rows: Vec<String>,
    bad_row_count: usize,
    leaks: Vec<LeakView>,
    leak_count: usize,
}

#[derive(Serialize)]
struct LeakView {
    /// The number of the move.
    ply: usize,
    colour: &'static str,
    grid: Grid,
    text: Vec<String>,
    drill: Link,
    why: Link,
}

pub(crate) async fn games(app: Arc<App>, uri: Uri) -> Page {
    page(&app, &Query::of_page(&uri, &FIELDS)?).await
}

pub(crate) async fn posted_games(app: Arc<App>, uri: Uri, body: Body) -> Page {
    page(&app, &Query::of_form(&uri, &body::read(&app, body).await?, &FIELDS)?).await
}

async fn page(app: &Arc<App>, query: &Query<'_>) -> Page {
    let rules = chosen_rules(query, ["size", "connect"], app.settings.rules())?;
    let form = position::form_with_rules(query, rules)?;
    let text = |name| query.text(name).unwrap_or_default();
    let has_games = ["games", "kept"].iter().any(|name| !text(name).trim().is_empty());
    let report = if has_games { Some(report(app, query, form).await) } else { None };
    let (report, problem) = match report.transpose() {
        Ok(report) => (report, None),
        Err(problem) => (None, Some(problem)),
    };
    let view = GamesView {
        games: text("games"),
        player: text("player"),
        column: text("column"),
        zero_based: query.flag("zero_based")?,
        rules: RulesChoice::of(rules),
        report,
        error: problem.as_ref().map(|problem| sentence(&problem.cause())),
    };
    let status = problem.as_ref().map_or(StatusCode::OK, Problem::status);
    Ok(render("connect4/games.html", status, &Value::from_serialize(view)))
}

async fn report(app: &Arc<App>, query: &Query<'_>, form: Form) -> Result<Report, Problem> {
    let mut games = games::read(query.text("games").unwrap_or_default(), query, form, Advice::Form)?;
    if let Some(kept) = query.text("kept") {
        kept::add(&mut games, kept, form.rules())?;
    }
    let bad_rows = games::bad_rows(&games, form, Advice::Form);
    let review = games::review(app, Patience::Wait(app.settings.time_limit), games).await?;
    let worst = review.leaks.iter().take(MOST_LEAKS_SHOWN);
    Ok(Report {
        summary: review.summary(),
        unjudged: review.unjudged,
        bad_row_count: bad_rows.len(),
        bad_rows: bad_rows.iter().take(MOST_BAD_ROWS_SHOWN).map(|message| sentence(message)).collect(),
        leaks: worst.map(|leak| LeakView::of(leak, app.settings.rules())).collect(),
        leak_count: review.leaks.len(),
    })
}

impl LeakView {
    fn of(leak: &Leak, usual: Rules) -> Self {
        let sitting = sitting_of(&leak.moves, usual);
        let back = Link::to("/games").with_rules(sitting.rules);
        let played = |column: Column| {
            let &(_, times) = leak.played.iter().find(|&&(played, _)| played == column)?;
            Some(Hint::saying(&format!("played {times}×"), Some(Outcome::Loss), false))
        };
        let usual_error = leak.played.first().map(|&(column, _)| column);
        Self {
            ply: sitting.at() + 1,
            colour: sitting.colour(leak.moves.position().to_move()),
            grid: board::grid(&sitting, played, |_| None),
            text: leak.text(wording(&sitting)),
            drill: puzzle::one_move_link(&sitting, sitting.at()).leading_back_to(&back),
            why: explain::link(&sitting, sitting.at(), usual_error).leading_back_to(&back),
        }
    }
}
