//! The Connect Four routes of the API.

use std::sync::Arc;

use axum::extract::State;
use axum::http::Uri;
use fourfold::Status;
use fourfold::connect4::sized::{Analysis, Given, Review, Score, Size};
use fourfold::play::{Engine, History};
use serde_json::{Value, json};

use super::{Answer, answer};
use crate::app::{App, Attempt, Patience};
use crate::coach;
use crate::engines::{Mover, new_seed};
use crate::position::{self, Advice, FORM};
use crate::problem::Problem;
use crate::query::Query;

/// What clients of Pons's web solver expect for a full column.
const FULL_COLUMN: i8 = 100;

/// The parameters that all these routes take, and then those in `more`.
fn read<'a>(
    app: &App,
    uri: &'a Uri,
    position: &str,
    more: &[&str],
) -> Result<(Query<'a>, Given, Patience), Problem> {
    let query = Query::read(uri, &[&[position, "time_limit"], &FORM[..], more].concat())?;
    let given = position::connect4(&query, position, app.settings.size, Advice::Parameters)?;
    let longest = app.settings.time_limit;
    let patience = Patience::Wait(query.time("time_limit", longest)?.unwrap_or(longest));
    Ok((query, given, patience))
}

pub(crate) async fn analyze(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (query, given @ Given { moves, numbering, .. }, patience) = read(&app, &uri, "moves", &["line"])?;
    let line = query.flag("line")?;
    let job = move |attempt: &Attempt| {
        let mut search = attempt.connect4();
        Ok(if line { search.analyze_with_line(&moves) } else { search.analyze(&moves) }?)
    };
    let complete = |analysis: &Analysis| analysis.is_exact() && analysis.line.is_some() == line;
    answer(&given.with_turn(app.find(patience, job, complete).await?.or_busy()?.numbered(numbering)))
}

pub(crate) async fn review(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (_, given, patience) = read(&app, &uri, "moves", &[])?;
    let game = position::played(&given)?;
    let job = move |attempt: &Attempt| {
        let mut search = attempt.connect4();
        Ok(search.review(&game).and_then(|review| search.explain_mistakes(review))?)
    };
    answer(&app.find(patience, job, Review::is_explained).await?.or_busy()?.numbered(given.numbering))
}

pub(crate) async fn explain(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "moves", &["move"])?;
    let found = coach::explain(&app, patience, coach::topic(&query, &given.moves, &given)?).await?;
    answer(&given.with_turn(found.or_busy()?.worded(given.numbering.into())))
}

pub(crate) async fn puzzle(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "from_game", &["seed", "win_in"])?;
    let game = query.text("from_game").map(|_| position::played(&given)).transpose()?;
    let puzzle = coach::puzzle(&app, patience, coach::puzzler(&query)?, given.moves.size(), game).await?;
    answer(&puzzle.numbered(given.numbering))
}

pub(crate) async fn engine_move(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "moves", &["engine", "move_time", "seed"])?;
    let mover = Mover {
        engine: query.parsed("engine")?.unwrap_or(Engine::Perfect),
        seed: query.number("seed", 0..=u64::MAX)?.unwrap_or_else(new_seed),
        move_time: query.time("move_time", app.settings.time_limit)?,
    };
    let game = History::from(given.moves);
    let found = app.find(patience, move |attempt| mover.connect4(&game, attempt), Option::is_some).await?;
    let choice = found.value.ok_or(Problem::Busy)?;
    let after = given.moves.position().try_play(choice.chosen).map_err(Problem::failed)?;
    let mut fields = json!({
        "column": given.numbering.label(choice.chosen),
        "status": after.status(),
        "winning_cells": after.numbered_winning_cells(given.numbering),
    });
    if choice.unproven {
        fields["exact"] = json!(false);
    }
    answer(&given.with_turn(with_size(fields, given.moves.size())))
}

/// Its form has no way to say that a score is a bound, so it gives exact scores or none.
pub(crate) async fn solve(State(app): State<Arc<App>>, uri: Uri) -> Answer {
    let (_, given @ Given { moves, numbering, .. }, patience) = read(&app, &uri, "pos", &[])?;
    if moves.position().status() == Status::Won {
        return Err(Problem::bad(
            "position",
            "the game is won, so no column has a score; remove the last move",
        )
        .into());
    }
    let found = app
        .find(patience, move |attempt| Ok(attempt.connect4().analyze(&moves)?), Analysis::is_exact)
        .await?;
    let columns = found.or_busy()?.columns().ok_or(Problem::Unproven)?;
    let scores = columns.map(|score| score.map_or(FULL_COLUMN, Score::get));
    answer(
        &given
            .with_turn(with_size(json!({ "pos": moves.to_text(numbering), "score": scores }), moves.size())),
    )
}

fn with_size(mut fields: Value, size: Size) -> Value {
    if let Some(size) = size.if_unusual() {
        fields["size"] = json!(size);
    }
    fields
}
