//! The puzzle page.

mod action;
mod address;
mod view;

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{Position, SolveError};
use minijinja::Value;

use self::action::{Answer, Feedback, Task};
pub(super) use self::address::one_move_link;
use self::address::{Address, PARAMETERS, board_link};
use super::request::read;
use super::review;
use super::shown::wording;
use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::coach;
use crate::pages::link::{Link, NamedRules};
use crate::pages::page::{Page, Searched, patience};
use crate::pages::sitting::Sitting;
use crate::position::{self, Advice};
use crate::problem::Problem;
use crate::query::Query;

pub(crate) async fn puzzle(app: Arc<App>, uri: Uri) -> Page {
    let usual = app.settings.rules();
    let (query, given, sitting) = read(&uri, usual, &PARAMETERS)?;
    let lengths = coach::puzzler(&query)?.win_in.map(|range| format!("{}..{}", range.start(), range.end()));
    if query.has("new_connect") {
        let chosen = NamedRules::new(position::chosen_rules(&query, ["size", "new_connect"], usual)?, usual);
        return Ok(Link::to("/puzzle").with_rules(chosen).with_some("win_in", lengths).redirect());
    }
    if !query.has("moves") {
        return Ok(new_puzzle(&app, &query, sitting, lengths).await?.redirect());
    }
    let address = Address::read(&query, &given.moves, sitting, lengths)?;
    let found = ask(&address, &app, &query).await?;
    if let Some(Answer { feedback: Feedback::Right(moves), .. }) = &found.value {
        return Ok(address.link(&address.sitting.followed_by(moves)).redirect());
    }
    let searched = Searched { progress: found.progress, again: address.link_at_step(address.step) };
    Ok(searched.render("connect4/puzzle.html", Value::from_serialize(view::of(&address, found.value))))
}

/// For a game in which no length is asked for, the puzzle that its review offers, or else that review, which
/// says that there is none.
async fn new_puzzle(
    app: &Arc<App>,
    query: &Query<'_>,
    sitting: Sitting<Position>,
    lengths: Option<String>,
) -> Result<Link, Problem> {
    let given = position::connect4(query, "from_game", app.settings.rules(), Advice::Parameters)?;
    let patience = Patience::Wait(app.settings.time_limit);
    if query.has("from_game") && lengths.is_none() {
        let graded = coach::grades(app, patience, position::played(&given)?, 0).await?.or_busy()?;
        let game = Sitting { history: given.moves.into(), ..sitting };
        return Ok(review::puzzle_link(&graded, &game).unwrap_or_else(|| review::step_link(&game, game.at())));
    }
    let moves = coach::puzzle(app, patience, query, &given).await?.moves;
    Ok(board_link(&Sitting { history: moves.into(), ..sitting }).with_some("win_in", lengths))
}

/// There is no answer before the search has ended.
async fn ask(address: &Address, app: &Arc<App>, query: &Query<'_>) -> Result<Found<Option<Answer>>, Problem> {
    let (&Address { task, action, .. }, winning_start) = (address, address.winning_start());
    let [start, position] = [&address.start, &address.sitting].map(|sitting| sitting.history.position());
    let wording = wording(&address.sitting);
    let job = move |attempt: &Attempt| {
        let mut search = attempt.connect4();
        let solved = |account| Some(Answer { moves_left: None, feedback: Feedback::Solved(account) });
        let answer = match winning_start {
            Some(column) => search.account_of(start, column).map(solved),
            None => action.answer(task, &mut search, position, wording),
        };
        match answer {
            Ok(Some(answer)) => Ok(Some(answer)),
            Err(SolveError::Stopped { .. }) => Ok(None),
            Err(SolveError::Book(damage)) => Err(damage.into()),
            _ if task == Task::OneMove => Err(Problem::bad("puzzle", "every move loses there")),
            _ => Err(Problem::bad("puzzle", "the side to move has no win there")),
        }
    };
    let complete = |answer: &Option<Answer>| answer.as_ref().is_some_and(Answer::is_complete);
    let found = app.find(patience(query, app.settings.time_limit)?, job, complete).await?;
    match found.progress {
        Progress::Ended if found.value.is_none() && winning_start.is_none() => {
            Err(Problem::bad("puzzle", "no win was proven there in time"))
        }
        Progress::Ended => Ok(found),
        progress => Ok(Found { value: None, progress }),
    }
}
