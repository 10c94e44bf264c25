//! The page on which Connect Four is played and analysed.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{Analysis, Column, Position, Rules};
use fourfold::play::Ending;
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid};
use super::games::GameToKeep;
use super::hint::{Hint, better_than_others};
use super::paste::{self, Notice};
use super::request::read;
use super::shown::{RulesChoice, in_colours};
use super::{editor, explain, plan};
use crate::app::{App, Attempt, Progress};
use crate::pages::link::{Link, NamedRules};
use crate::pages::page::{Page, Searched, patience, sentence};
use crate::pages::panel::Panel;
use crate::pages::sitting::{Reply, Sitting};
use crate::position::chosen_rules;
use crate::problem::Problem;
use crate::query::Query;

#[derive(Serialize)]
struct GameView {
    panel: Panel,
    grid: Grid,
    animated: bool,
    detail: String,
    notices: Vec<Notice>,
    /// The last move is one that the engine could not prove.
    guessed: bool,
    verdict: Option<VerdictView>,
    rules: RulesChoice,
    pasted: Value,
    edit: Link,
    why: Link,
    plan: Link,
    review: Option<Link>,
    to_keep: Option<GameToKeep>,
}

#[derive(Serialize)]
struct VerdictView {
    text: String,
    best: Vec<Column>,
    guess: Option<Column>,
    exact: bool,
    has_estimates: bool,
}

pub(crate) async fn game(app: Arc<App>, uri: Uri) -> Page {
    let usual = app.settings.rules();
    let (query, given, sitting) = read(&uri, usual, &[])?;
    if query.flag("new")? {
        let rules = chosen_rules(&query, ["new_size", "new_connect"], given.moves.rules())?;
        let new =
            Sitting { rules: NamedRules::new(rules, usual), ..sitting.restarted(Position::start(rules)) };
        return Ok(new.link().redirect());
    }
    let notices = paste::notices(&given, &sitting);
    let (analysis, searched) = match sitting.reply(&app, &query).await? {
        Some(Reply::Made(next)) => return Ok(next.redirect()),
        Some(Reply::Pending(searched)) => (None, searched),
        None if sitting.hints && sitting.history.ending().is_none() => {
            let moves = given.moves.prefix(sitting.at());
            let job = move |attempt: &Attempt| Ok(attempt.connect4().analyze(&moves)?);
            let found = app.find(patience(&query, app.settings.time_limit)?, job, Analysis::is_exact).await?;
            let again = paste::as_asked(&query, &notices).unwrap_or_else(|| sitting.link());
            (Some(found.value), Searched { progress: found.progress, again })
        }
        None => (None, Searched { progress: Progress::Ended, again: sitting.link() }),
    };
    let view = view(&query, &sitting, analysis.as_ref(), notices, usual)?;
    Ok(searched.render("connect4/game.html", Value::from_serialize(view)))
}

fn view(
    query: &Query,
    sitting: &Sitting<Position>,
    analysis: Option<&Analysis>,
    notices: Vec<Notice>,
    usual: Rules,
) -> Result<GameView, Problem> {
    let rules = sitting.history.position().rules();
    let hint = |column| Hint::of(analysis?, column);
    let has_moves = sitting.length() > sitting.set_up;
    Ok(GameView {
        panel: sitting.panel(|column| column.to_string(), Position::start(rules)),
        grid: board::grid(sitting, hint, |column| sitting.link_playing(column)),
        animated: !query.flag("wait")?,
        detail: detail(sitting),
        notices,
        guessed: sitting.unproven.contains(&sitting.at()),
        verdict: analysis.map(|analysis| VerdictView {
            text: in_colours(&analysis.verdict(), sitting),
            best: better_than_others(analysis),
            guess: analysis.best_guess(),
            exact: analysis.is_exact(),
            has_estimates: analysis.has_unproven_estimates(),
        }),
        rules: RulesChoice::of(rules),
        pasted: paste::form(query, usual, true),
        edit: editor::link(sitting),
        why: explain::link(sitting, sitting.at(), None),
        plan: plan::link(sitting).leading_back_to(&sitting.link()),
        review: has_moves.then(|| sitting.link_from(Link::to("/review"), sitting.length())),
        to_keep: GameToKeep::of(sitting),
    })
}

/// The line under the headline.
fn detail(sitting: &Sitting<Position>) -> String {
    let last = sitting.history.moves()[sitting.set_up..].last();
    let played = last.map(|column| format!("{} played column {column}.", sitting.last_mover()));
    let line = sentence(&format!("{} in a row", sitting.history.position().rules().connect_in_words()));
    match (sitting.history.ending(), played) {
        (Some(Ending::Won(_)), Some(played)) => format!("{played} {line}"),
        (Some(Ending::Won(_)), None) => line,
        (Some(_), _) => "The board is full.".to_owned(),
        (None, _) if sitting.at() < sitting.length() => "A move from here starts a new line.".to_owned(),
        (None, Some(played)) => played,
        (None, None) if sitting.is_open() => "Choose a column to drop a disc.".to_owned(),
        (None, None) => "The computer moves first.".to_owned(),
    }
}
