//! Explanations and puzzles within a request's limits, for the pages and the API.

use std::sync::Arc;

use fourfold::connect4::sized::{Explanation, Given, Moves, Topic};
use fourfold::play::{Puzzle, PuzzleError, Puzzler};

use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::engines::seed;
use crate::position;
use crate::problem::Problem;
use crate::query::Query;

/// The position after `moves`, or the parameter `move` in it.
pub(crate) fn topic(query: &Query, moves: &Moves, given: &Given) -> Result<Topic, Problem> {
    let column = query.with("move", |text| moves.position().legal_column(text, given.numbering))?;
    Topic::new(moves, column).map_err(|cause| Problem::bad("move", cause))
}

pub(crate) async fn explain(
    app: &Arc<App>,
    patience: Patience,
    topic: Topic,
) -> Result<Found<Explanation>, Problem> {
    if let Some(value) = app.explained.get(&topic) {
        return Ok(Found { value, progress: Progress::Ended });
    }
    let found = app
        .find(patience, move |attempt| Ok(attempt.connect4().explain(&topic)?), Explanation::is_complete)
        .await?;
    if found.value.is_complete() {
        app.explained.insert(&topic, found.value.clone());
    }
    Ok(found)
}

/// Reads `seed` and `win_in`.
pub(crate) fn puzzler(query: &Query) -> Result<Puzzler, Problem> {
    let mut puzzler = Puzzler::new(seed(query)?);
    puzzler.win_in = query.with("win_in", Puzzler::parse_lengths)?;
    Ok(puzzler)
}

/// A puzzle from the game that was `given` as `from_game`, or else a new one with its rules.
pub(crate) async fn puzzle(
    app: &Arc<App>,
    patience: Patience,
    query: &Query<'_>,
    given: &Given,
) -> Result<Puzzle, Problem> {
    let game = if query.has("from_game") { Some(position::played(given)?) } else { None };
    let puzzler = puzzler(query)?;
    let rules = given.moves.rules();
    let job = move |attempt: &Attempt| {
        let made = match &game {
            Some(game) => puzzler.take_from(game, &mut attempt.connect4()),
            None => puzzler.generate_with_rules(rules, &mut attempt.connect4()),
        };
        match made {
            Err(PuzzleError::Stopped) => Ok(None),
            Err(PuzzleError::Book(damage)) => Err(damage.into()),
            made => made.map(Some).map_err(|cause| Problem::BadInput(cause.to_string())),
        }
    };
    app.find(patience, job, Option::is_some).await?.or_busy()?.ok_or(Problem::NoPuzzle)
}
