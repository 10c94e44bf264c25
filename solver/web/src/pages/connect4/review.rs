//! The review page: each move's grade, and a chart of the score.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::{
    Account, Accuracy, Column, Grade, Numbering, Position, Review, ReviewedMove, Score,
};
use fourfold::{Player, Status};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid};
use super::hint::Hint;
use super::plan::PlanCard;
use super::request::read;
use super::shown::{in_colours, wording};
use super::{explain, paste, puzzle, retry};
use crate::app::{App, Found, Progress};
use crate::coach;
use crate::pages::link::{Link, Steps};
use crate::pages::page::{Page, Refusal, Searched, patience, search_again};
use crate::pages::sitting::Sitting;
use crate::position::played;

/// The chart's axis reaches at least this score, so that a close game looks close.
const SMALLEST_SCALE: u8 = 6;

#[derive(Serialize)]
struct ReviewView {
    at: usize,
    grid: Grid,
    /// The move that is played next on the board that is shown.
    current: Option<MoveView>,
    /// Why that move is a mistake or an oversight.
    lesson: Option<Vec<String>>,
    plan: Option<PlanCard>,
    /// The time ran out before all of that was proven.
    is_lesson_cut_short: bool,
    /// The board before the next of those, or after the last before the first.
    next_fault: Option<Link>,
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
    search_again: Link,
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
    /// In place of a grade, in percent for the side that played it.
    estimate: Option<u8>,
    /// The same for the first player, less the 50 of an even game.
    estimated_lead: Option<i8>,
    /// A column that looks clearly better, with its estimate.
    better_guess: Option<(Column, u8)>,
    is_turning_point: bool,
    is_oversight: bool,
    /// What it did wrong, if it is either.
    fault: Option<String>,
    /// The board before the move.
    step: Link,
    why: Link,
    retry: Link,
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
    let (query, given, sitting) = read(&uri, app.settings.rules(), &["again"])?;
    let game = played(&given).map_err(|problem| Refusal {
        onward: Some((with_hints(&sitting).link(), "Analyse this board")),
        ..problem.into()
    })?;
    let here = step_link(&sitting, sitting.at());
    if let Some(onward) = search_again(&app, &query, &here)? {
        return Ok(onward);
    }
    let patience = patience(&query, app.settings.time_limit)?;
    let Found { value: review, mut progress } = coach::grades(&app, patience, game, sitting.set_up).await?;

    let ply = sitting.at() + 1;
    let mut why = None;
    if progress == Progress::Ended && review.faults().any(|fault| fault.ply == ply && fault.grade().is_some())
    {
        let found = coach::lesson(&app, patience, review.clone(), ply).await?;
        (why, progress) = (found.value.filter(|_| found.progress == Progress::Ended), found.progress);
    }
    let view = view(&sitting, &review, why.as_ref(), paste::form(&query, app.settings.rules(), true));
    Ok(Searched { progress, again: here }.render("connect4/review.html", Value::from_serialize(view)))
}

fn with_hints(sitting: &Sitting<Position>) -> Sitting<Position> {
    Sitting { hints: true, ..sitting.clone() }
}

/// The puzzle that the `review` of a `game` offers the visitor, if any.
pub(super) fn puzzle_link(review: &Review, game: &Sitting<Position>) -> Option<Link> {
    review.puzzle_move(game.own_side()).map(|reviewed| puzzle::one_move_link(game, reviewed.ply - 1))
}

pub(super) fn step_link(sitting: &Sitting<Position>, plies: usize) -> Link {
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
        grid: grid.marked(&why.map(Account::marks_without_plan).unwrap_or_default(), sitting),
        current: current.map(|reviewed| move_view(reviewed, review, sitting)),
        lesson: current.and_then(|reviewed| lesson(reviewed, why, sitting)),
        plan: PlanCard::of_account(why, sitting, &step_link(sitting, at)),
        is_lesson_cut_short: why.is_some_and(|account| !account.is_complete()),
        next_fault: next_fault(review, at + 1).map(|ply| step_link(sitting, ply - 1).at_the_board()),
        moves: review.moves.iter().map(|reviewed| move_view(reviewed, review, sitting)).collect(),
        ungraded: review.moves.iter().filter(|reviewed| reviewed.assessment.is_none()).count(),
        scale: scores.map(|score| score.get().unsigned_abs()).fold(SMALLEST_SCALE, u8::max),
        players: [Player::First, Player::Second].map(|side| player_view(side, review, sitting)),
        status: end.status(),
        winner: end.winner().map(|side| sitting.colour(side)),
        lost: review.lost_from_the_start(Numbering::FromOne).map(|(text, worst)| LostFromTheStart {
            text: in_colours(&text, sitting),
            link: worst.map(|worst| step_link(sitting, worst.ply - 1).at_the_board()),
        }),
        steps: Steps::new(at, sitting.set_up..=sitting.length(), |plies| step_link(sitting, plies)),
        puzzle: puzzle_link(review, sitting),
        back: sitting.link_at(sitting.length()),
        play_on: hinted.link(),
        search_again: step_link(sitting, at).with("again", 1),
        help: step_link(sitting, at).help(),
        pasted,
    }
}

/// An oversight with no grade has no account, but the rules alone show what it does.
fn lesson(
    reviewed: &ReviewedMove,
    why: Option<&Account>,
    sitting: &Sitting<Position>,
) -> Option<Vec<String>> {
    let wording = wording(sitting);
    if reviewed.grade().is_some() {
        return Some(why?.text(wording));
    }
    let fault = in_colours(&reviewed.fault(Numbering::FromOne)?, sitting);
    Some(vec![fault, wording.comment(sitting.history.position(), reviewed.column)?.text])
}

/// The number of the first fault after the move `ply`, or else of the first before it.
fn next_fault(review: &Review, ply: usize) -> Option<usize> {
    let plies = || review.faults().map(|fault| fault.ply);
    plies().find(|&later| later > ply).or_else(|| plies().find(|&earlier| earlier < ply))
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
    Some(Hint::saying(words, score.map(Score::outcome), best))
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
        estimate: reviewed.estimate(),
        estimated_lead: reviewed.estimate().map(|percent| match reviewed.player {
            Player::First => percent as i8 - 50,
            Player::Second => 50 - percent as i8,
        }),
        better_guess: reviewed.better_guess().map(|guess| (guess.column, guess.estimate)),
        is_turning_point: reviewed.grade().is_some_and(|grade| !grade.keeps_outcome()),
        is_oversight: reviewed.oversight.is_some(),
        fault: reviewed.fault(Numbering::FromOne).map(|text| in_colours(&text, sitting)),
        step: step_link(sitting, plies).at_the_board(),
        why: explain::link(&hinted, plies, Some(reviewed.column)).leading_back_to(&step_link(sitting, plies)),
        retry: retry::link(sitting, plies),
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
