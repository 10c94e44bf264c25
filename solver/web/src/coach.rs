//! Explanations, plans, reviews and puzzles within a request's limits, for the pages and the API.

use std::sync::Arc;

use fourfold::connect4::sized::{Account, Explanation, Given, Moves, Planning, Review, Topic};
use fourfold::play::{Puzzle, PuzzleError, Puzzler};

use crate::app::{App, Attempt, Found, Patience};
use crate::engines::seed;
use crate::position;
use crate::problem::Problem;
use crate::query::Query;
use crate::recent::Reuse;

/// The position after `moves`, or the parameter `move` in it.
pub(crate) fn topic(query: &Query, moves: &Moves, given: &Given) -> Result<Topic, Problem> {
    let column = query.with("move", |text| moves.position().legal_column(text, given.numbering))?;
    Topic::new(moves, column).map_err(|cause| Problem::bad("move", cause))
}

pub(crate) async fn explain(
    app: &Arc<App>,
    patience: Patience,
    reuse: Reuse,
    topic: Topic,
) -> Result<Found<Explanation>, Problem> {
    let job = move |attempt: &Attempt| Ok(attempt.connect4().explain(&topic)?);
    app.recall_or_find(&app.recent.explanations, topic, (patience, reuse), job).await
}

pub(crate) async fn plan(
    app: &Arc<App>,
    patience: Patience,
    reuse: Reuse,
    moves: Moves,
) -> Result<Found<Planning>, Problem> {
    let job = move |attempt: &Attempt| Ok(attempt.connect4().plan(&moves)?);
    app.recall_or_find(&app.recent.plannings, moves, (patience, reuse), job).await
}

/// For a page: the grades of the moves of `game` after the first `skipped`.
pub(crate) async fn grades(
    app: &Arc<App>,
    patience: Patience,
    game: Moves,
    skipped: usize,
) -> Result<Found<Review>, Problem> {
    let job = move |attempt: &Attempt| Ok(attempt.connect4().review_after(&game, skipped)?);
    app.recall_or_find(&app.recent.reviews, (game, skipped), (patience, Reuse::AlsoCutShort), job).await
}

/// For a page: why the move of `review` with the number `ply`, which has a grade, is right or wrong.
pub(crate) async fn lesson(
    app: &Arc<App>,
    patience: Patience,
    review: Review,
    ply: usize,
) -> Result<Found<Option<Account>>, Problem> {
    let so_far = review.game.prefix(ply);
    let job = move |attempt: &Attempt| Ok(attempt.connect4().explain_reviewed(&review, ply)?);
    app.recall_or_find(&app.recent.lessons, so_far, (patience, Reuse::AlsoCutShort), job).await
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
