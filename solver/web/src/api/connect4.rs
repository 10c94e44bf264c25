//! The Connect Four routes of the API.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::Status;
use fourfold::connect4::sized::{Analysis, Given, Review, Score};
use fourfold::play::{Engine, History, Rater};

use super::answers::{Move, Solution};
use super::response::{Answer, answer};
use crate::app::{App, Attempt, Patience};
use crate::coach;
use crate::engines::{Mover, seed};
use crate::position::{self, Advice, FORM};
use crate::problem::Problem;
use crate::query::Query;
use crate::recent::Reuse;

/// What clients of Pons's web solver expect for a full column.
const FULL_COLUMN: i8 = 100;

/// The parameters that all routes with a position take, and then those in `more`.
fn read<'a>(
    app: &App,
    uri: &'a Uri,
    position: &str,
    more: &[&str],
) -> Result<(Query<'a>, Given, Patience), Problem> {
    let query = Query::read(uri, &[&[position, "time_limit"], &FORM[..], more].concat())?;
    let given = position::connect4(&query, position, app.settings.rules(), Advice::Parameters)?;
    let patience = patience(app, &query)?;
    Ok((query, given, patience))
}

fn patience(app: &App, query: &Query) -> Result<Patience, Problem> {
    let longest = app.settings.time_limit;
    Ok(Patience::Wait(query.time("time_limit", longest)?.unwrap_or(longest)))
}

pub(crate) async fn analyze(app: Arc<App>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "moves", &["line"])?;
    let moves = given.moves;
    let line = query.flag("line")?;
    let job = move |attempt: &Attempt| {
        let mut search = attempt.connect4();
        Ok(if line { search.analyze_with_line(&moves) } else { search.analyze(&moves) }?)
    };
    let complete = |analysis: &Analysis| analysis.is_exact() && analysis.line.is_some() == line;
    let analysis = app.find(patience, job, complete).await?.or_busy()?;
    answer(&given.with_turn(analysis.numbered(given.numbering)))
}

pub(crate) async fn review(app: Arc<App>, uri: Uri) -> Answer {
    let (_, given, patience) = read(&app, &uri, "moves", &[])?;
    let game = position::played(&given)?;
    let job = move |attempt: &Attempt| {
        let mut search = attempt.connect4();
        Ok(search.review(&game).and_then(|review| search.explain_mistakes(review))?)
    };
    let review = app.find(patience, job, Review::is_explained).await?.or_busy()?;
    answer(&review.numbered(given.numbering))
}

pub(crate) async fn explain(app: Arc<App>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "moves", &["move"])?;
    let topic = coach::topic(&query, &given.moves, &given)?;
    let explanation = coach::explain(&app, patience, Reuse::OnlyComplete, topic).await?.or_busy()?;
    answer(&given.with_turn(explanation.worded(given.numbering.into())))
}

pub(crate) async fn plan(app: Arc<App>, uri: Uri) -> Answer {
    let (_, given, patience) = read(&app, &uri, "moves", &[])?;
    let planning = coach::plan(&app, patience, Reuse::OnlyComplete, given.moves).await?.or_busy()?;
    answer(&given.with_turn(planning.worded(given.numbering.into())))
}

pub(crate) async fn puzzle(app: Arc<App>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "from_game", &["seed", "win_in"])?;
    let puzzle = coach::puzzle(&app, patience, &query, &given).await?;
    answer(&puzzle.numbered(given.numbering))
}

pub(crate) async fn engine_move(app: Arc<App>, uri: Uri) -> Answer {
    let (query, given, patience) = read(&app, &uri, "moves", &["engine", "move_time", "seed"])?;
    let mover = mover(&app, &query, query.parsed("engine")?.unwrap_or(Engine::Perfect))?;
    let game = History::from(given.moves);
    let found = app.find(patience, move |attempt| mover.connect4(&game, attempt), Option::is_some).await?;
    let choice = found.value.ok_or(Problem::Busy)?;
    answer(&given.with_turn(Move::new(&given, choice.chosen, choice.unproven).map_err(Problem::failed)?))
}

pub(crate) async fn rate(app: Arc<App>, uri: Uri) -> Answer {
    let query =
        Query::read(&uri, &["engine", "games", "move_time", "seed", "size", "connect", "time_limit"])?;
    let rules = position::rules(&query, app.settings.rules())?;
    let engine = query.parsed("engine")?.ok_or_else(|| Problem::bad("engine", "name the one to rate"))?;
    let games = query.number("games", Rater::GAMES)?.unwrap_or(Rater::USUAL_GAMES);
    let mover = mover(&app, &query, engine)?;
    let job = move |attempt: &Attempt| mover.rate(rules, games, attempt);
    let rating = app.find(patience(&app, &query)?, job, Option::is_some).await?.or_busy()?;
    answer(&rating.ok_or(Problem::NoRating)?)
}

fn mover(app: &App, query: &Query, engine: Engine) -> Result<Mover, Problem> {
    Ok(Mover { engine, seed: seed(query)?, move_time: query.time("move_time", app.settings.time_limit)? })
}

/// Its form has no way to say that a score is a bound, so it gives exact scores or none.
pub(crate) async fn solve(app: Arc<App>, uri: Uri) -> Answer {
    let (_, given, patience) = read(&app, &uri, "pos", &[])?;
    let moves = given.moves;
    if moves.position().status() == Status::Won {
        let cause = "the game is won, so no column has a score; remove the last move";
        return Err(Problem::bad("position", cause).into());
    }
    let job = move |attempt: &Attempt| Ok(attempt.connect4().analyze(&moves)?);
    let analysis = app.find(patience, job, Analysis::is_exact).await?.or_busy()?;
    let columns = analysis.columns().ok_or(Problem::Unproven)?;
    answer(&given.with_turn(Solution {
        pos: moves.to_text(given.numbering),
        score: columns.map(|score| score.map_or(FULL_COLUMN, Score::get)),
        rules: moves.rules().fields(),
    }))
}
