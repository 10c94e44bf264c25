//! The review page: each move's grade, and a chart of the score.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{
    Account, Accuracy, Column, Grade, Numbering, Position, Review, ReviewedMove, Score, Topic,
};
use fourfold::{Player, Status};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid, Hint};
use super::request::read;
use super::shown::{in_colours, wording};
use super::{explain, paste};
use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::coach;
use crate::pages::link::{Link, Steps};
use crate::pages::page::{Page, Refusal, Searched, patience};
use crate::pages::sitting::Sitting;
use crate::position::played;
use crate::problem::Problem;

/// The chart's axis reaches at least this score, so that a close game looks close.
const SMALLEST_SCALE: u8 = 6;

#[derive(Serialize)]
struct ReviewView {
    at: usize,
    grid: Grid,
    /// The move that is played next on the board that is shown.
    current: Option<MoveView>,
    /// Why that move is a mistake.
    lesson: Option<Vec<String>>,
    moves: Vec<MoveView>,
    ungraded: usize,
    /// The score at the ends of the chart's axis.
    scale: u8,
    players: [PlayerView; 2],
    status: Status,
    winner: Option<&'static str>,
    lost: Option<LostFromTheStart>,
    steps: Steps,
    puzzle: Option<Link>,
    back: Link,
    play_on: Link,
    help: Link,
    pasted: Value,
}

#[derive(Serialize)]
struct MoveView {
    ply: usize,
    side: Player,
    colour: &'static str,
    column: Column,
    grade: Option<Grade>,
    result: Option<String>,
    better: Option<Vec<Column>>,
    best_result: Option<String>,
    /// For the first player.
    score: Option<Score>,
    turning_point: Option<String>,
    /// The board before the move, on this page.
    step: Link,
    /// The same on the game's page, with hints.
    link: Link,
    why: Link,
}

#[derive(Serialize)]
struct PlayerView {
    side: Player,
    name: String,
    colour: &'static str,
    accuracy: Accuracy,
    best_percent: Option<u8>,
}

#[derive(Serialize)]
struct LostFromTheStart {
    text: String,
    /// The board before the move that gave up the most.
    link: Option<Link>,
}

pub(crate) async fn review(app: Arc<App>, uri: Uri) -> Page {
    let (query, given, sitting) = read(&uri, app.settings.rules(), &[])?;
    let game = played(&given).map_err(|problem| Refusal {
        onward: Some((with_hints(&sitting).link(), "Analyse this board")),
        ..problem.into()
    })?;
    let patience = patience(&query, app.settings.time_limit)?;

    let set_up = sitting.set_up;
    let job = move |attempt: &Attempt| Ok(attempt.connect4().review_after(&game, set_up)?);
    let review = app.find(patience, job, Review::is_exact).await?;
    let why = explain_mistake(&app, patience, &review, sitting.at()).await?;

    let pasted = paste::form(&query, app.settings.rules(), true);
    let view = view(&sitting, &review.value, why.value.as_ref(), pasted);
    let searched = Searched { progress: why.progress, again: step_link(&sitting, sitting.at()) };
    Ok(searched.render("connect4/review.html", Value::from_serialize(view)))
}

/// Why the move after `plies` moves is a mistake, if it is one and both searches have ended.
async fn explain_mistake(
    app: &Arc<App>,
    patience: Patience,
    review: &Found<Review>,
    plies: usize,
) -> Result<Found<Option<Account>>, Problem> {
    let mistake = review.value.mistakes().find(|mistake| mistake.ply == plies + 1);
    let (Some(mistake), Progress::Ended) = (mistake, review.progress) else {
        return Ok(Found { value: None, progress: review.progress });
    };
    let topic =
        Topic::new(&review.value.game.prefix(plies), Some(mistake.column)).map_err(Problem::failed)?;
    let Found { value, progress } = coach::explain(app, patience, topic).await?;
    Ok(Found { value: (progress == Progress::Ended).then_some(value.account), progress })
}

fn with_hints(sitting: &Sitting<Position>) -> Sitting<Position> {
    Sitting { hints: true, ..sitting.clone() }
}

fn step_link(sitting: &Sitting<Position>, plies: usize) -> Link {
    sitting.link_from(Link::to("/review"), plies)
}

fn view(sitting: &Sitting<Position>, review: &Review, why: Option<&Account>, pasted: Value) -> ReviewView {
    let hinted = with_hints(sitting);
    let at = sitting.at();
    let current = review.moves.iter().find(|reviewed| reviewed.ply == at + 1);
    let grid = board::grid(sitting, |column| mark(current?, column), |column| hinted.link_playing(column));
    let scores = review.moves.iter().filter_map(ReviewedMove::score_for_first);
    let end = review.game.position();
    ReviewView {
        at,
        grid: grid.marked(&why.map(Account::marks).unwrap_or_default(), sitting),
        current: current.map(|reviewed| move_view(reviewed, review, sitting)),
        lesson: why.map(|account| account.text(wording(sitting))),
        moves: review.moves.iter().map(|reviewed| move_view(reviewed, review, sitting)).collect(),
        ungraded: review.moves.iter().filter(|reviewed| reviewed.assessment.is_none()).count(),
        scale: scores.map(|score| score.get().unsigned_abs()).fold(SMALLEST_SCALE, u8::max),
        players: [Player::First, Player::Second].map(|side| player_view(side, review, sitting)),
        status: end.status(),
        winner: end.winner().map(|side| sitting.colour(side)),
        lost: review.lost_from_the_start(Numbering::FromOne).map(|(text, worst)| LostFromTheStart {
            text: in_colours(&text, sitting),
            link: worst.map(|worst| hinted.link_at(worst.ply - 1)),
        }),
        steps: Steps::new(at, sitting.set_up..=sitting.length(), |plies| step_link(sitting, plies)),
        puzzle: (sitting.set_up == 0).then(|| sitting.board_link(Link::to("/puzzle"), "from_game")),
        back: sitting.link_at(sitting.length()),
        play_on: hinted.link(),
        help: step_link(sitting, at).help(),
        pasted,
    }
}

/// What stands under a column before the move `reviewed`: its grade, or that it was better.
fn mark(reviewed: &ReviewedMove, column: Column) -> Option<Hint> {
    let found = reviewed.assessment.as_ref();
    let best = found.is_some_and(|found| found.best.contains(&column));
    let (words, score) = match found {
        _ if column == reviewed.column => ("played", found.map(|found| found.score)),
        Some(found) if best && found.grade != Grade::Best => ("best", Some(found.best_score)),
        _ => return None,
    };
    Some(Hint {
        words: words.to_owned(),
        short: [words.to_owned(), String::new()],
        outcome: score.map(Score::outcome),
        best,
    })
}

fn move_view(reviewed: &ReviewedMove, review: &Review, sitting: &Sitting<Position>) -> MoveView {
    let hinted = with_hints(sitting);
    let plies = reviewed.ply - 1;
    let before = review.game.prefix(plies).position();
    let assessment = reviewed.assessment.as_ref();
    MoveView {
        ply: reviewed.ply,
        side: sitting.look(reviewed.player),
        colour: sitting.colour(reviewed.player),
        column: reviewed.column,
        grade: reviewed.grade(),
        result: assessment.map(|found| before.column_verdict(found.score)),
        better: assessment.filter(|found| found.grade != Grade::Best).map(|found| found.best.clone()),
        best_result: assessment.map(|found| before.column_verdict(found.best_score)),
        score: reviewed.score_for_first(),
        turning_point: reviewed.turning_point(Numbering::FromOne).map(|text| in_colours(&text, sitting)),
        step: step_link(sitting, plies),
        link: hinted.link_at(plies),
        why: explain::link(&hinted, plies, Some(reviewed.column)),
    }
}

fn player_view(side: Player, review: &Review, sitting: &Sitting<Position>) -> PlayerView {
    let accuracy = review.accuracy(side);
    PlayerView {
        side: sitting.look(side),
        name: sitting.player_name(side),
        colour: sitting.colour(side),
        accuracy,
        best_percent: accuracy.best_share().map(|share| (share * 100.0).round() as u8),
    }
}
