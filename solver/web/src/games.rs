//! Files of games, and their review by position, for the page and the API.

use std::io;
use std::sync::Arc;

use fourfold::connect4::reader::Reader;
use fourfold::connect4::sized::{Form, Games, GamesError, PositionReview};

use crate::app::{App, Attempt, Patience};
use crate::position::Advice;
use crate::problem::Problem;
use crate::query::Query;

/// Reads the file `text`, with the parameters `player` and `column`.
pub(crate) fn read(text: &str, query: &Query, form: Form, advice: Advice) -> Result<Games, Problem> {
    let [player, column] =
        ["player", "column"].map(|name| query.text(name).filter(|it| !it.trim().is_empty()));
    let entries = Reader::new(io::empty()).form(form).column(column).games().read_text(text);
    let mut games = Games::default();
    games.read(entries, player).map_err(|error| match error {
        GamesError::Read(cause) => Problem::bad("games", advice.on(&cause, cause.remedy(), form.rules())),
        GamesError::UnknownPlayer(cause) => Problem::bad("player", cause),
        cause => Problem::bad("games", cause),
    })?;
    Ok(games)
}

/// A message for each row that held no game.
pub(crate) fn bad_rows(games: &Games, form: Form, advice: Advice) -> Vec<String> {
    let rows = games.bad_rows().iter();
    rows.map(|(line, cause)| format!("line {line}: {}", advice.on(cause, cause.remedy(), form.rules())))
        .collect()
}

pub(crate) async fn review(
    app: &Arc<App>,
    patience: Patience,
    games: Games,
) -> Result<PositionReview, Problem> {
    let job = move |attempt: &Attempt| Ok(attempt.connect4().review_by_position(&games)?);
    app.find(patience, job, |review| review.unjudged == 0).await?.or_busy()
}
