//! The puzzle page. Its link holds the position and not the seed, so that it shows the same puzzle in every
//! release.

mod action;

use std::sync::Arc;

use axum::http::Uri;
use fourfold::Player;
use fourfold::connect4::sized::{Column, Moves, Position, SolveError};
use fourfold::play::History;
use minijinja::Value;
use serde::Serialize;

use self::action::{Action, Answer, Feedback, HINTS};
use super::board::{self, Grid};
use super::explain;
use super::plan::PlanCard;
use super::request::read;
use super::shown::{RulesChoice, SideView, wording};
use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::coach;
use crate::pages::link::{Link, NamedRules};
use crate::pages::page::{Page, Searched, patience};
use crate::pages::sitting::Sitting;
use crate::position::{self, Advice};
use crate::problem::Problem;
use crate::query::Query;

const OFFERED_LENGTHS: [(&str, &str); 5] = [
    ("", "Any: a win in 2 to 5"),
    ("2", "Easy: a win in 2"),
    ("3", "Medium: a win in 3"),
    ("4..5", "Hard: a win in 4 or 5"),
    ("6..9", "Very hard: a win in 6 to 9"),
];

/// A puzzle, as far as the visitor has played it.
struct Puzzle {
    sitting: Sitting<Position>,
    /// The same before the visitor's first move.
    start: Sitting<Position>,
    /// The parameter `win_in`, kept for the next puzzle.
    lengths: Option<String>,
    action: Action,
}

#[derive(Serialize)]
struct PuzzleView {
    /// What the script knows the puzzle by.
    name: Link,
    /// How the visitor has fared, for the script's count of solved puzzles.
    result: &'static str,
    text: Vec<String>,
    plan: Option<PlanCard>,
    moves_left: Option<usize>,
    plies: usize,
    side: SideView,
    defence: Option<Column>,
    grid: Grid,
    hint: Option<Link>,
    solution: Option<Link>,
    line: Link,
    restart: Option<Link>,
    another: Link,
    help: Link,
    lengths: [LengthOption; OFFERED_LENGTHS.len()],
    rules: RulesChoice,
}

#[derive(Serialize)]
struct LengthOption {
    value: &'static str,
    title: &'static str,
    selected: bool,
}

pub(crate) async fn puzzle(app: Arc<App>, uri: Uri) -> Page {
    let usual = app.settings.rules();
    let (query, given, sitting) =
        read(&uri, usual, &["win_in", "from_game", "start", "try", "hint", "solution"])?;
    let lengths = coach::puzzler(&query)?.win_in.map(|range| format!("{}..{}", range.start(), range.end()));
    if query.has("new_connect") {
        let chosen = NamedRules::new(position::chosen_rules(&query, ["size", "new_connect"], usual)?, usual);
        return Ok(Link::to("/puzzle").with_rules(chosen).with_some("win_in", lengths).redirect());
    }
    if !query.has("moves") {
        let new = new_puzzle(&app, &query, sitting).await?;
        return Ok(board_link(&new).with_some("win_in", lengths).redirect());
    }
    let puzzle = Puzzle::read(&query, &given.moves, sitting, lengths)?;
    let found = puzzle.ask(&app, &query).await?;
    if let Some(Answer { feedback: Feedback::Right(moves), .. }) = &found.value {
        return Ok(puzzle.link(&puzzle.sitting.followed_by(moves)).redirect());
    }
    let searched = Searched { progress: found.progress, again: puzzle.link_for(puzzle.action) };
    Ok(searched.render("connect4/puzzle.html", Value::from_serialize(puzzle.view(found.value))))
}

async fn new_puzzle(
    app: &Arc<App>,
    query: &Query<'_>,
    sitting: Sitting<Position>,
) -> Result<Sitting<Position>, Problem> {
    let given = position::connect4(query, "from_game", app.settings.rules(), Advice::Parameters)?;
    let moves = coach::puzzle(app, Patience::Wait(app.settings.time_limit), query, &given).await?.moves;
    Ok(Sitting { history: moves.into(), ..sitting })
}

fn board_link(sitting: &Sitting<Position>) -> Link {
    sitting.board_link(Link::to("/puzzle"), "moves")
}

impl Puzzle {
    fn read(
        query: &Query,
        moves: &Moves,
        sitting: Sitting<Position>,
        lengths: Option<String>,
    ) -> Result<Self, Problem> {
        let plies = query.number("start", 0..=sitting.at())?.unwrap_or(sitting.at());
        let start = Sitting { history: History::from(moves.prefix(plies)), ..sitting.clone() };
        let action = Action::read(query, sitting.history.position())?;
        Ok(Self { sitting, start, lengths, action })
    }

    /// The side that the visitor plays.
    fn side(&self) -> Player {
        self.start.history.position().to_move()
    }

    fn is_solved(&self) -> bool {
        let position = self.sitting.history.position();
        position.winner().is_some() && position.to_move() != self.side()
    }

    /// This puzzle with the moves of `sitting`.
    fn link(&self, sitting: &Sitting<Position>) -> Link {
        let start = self.start.at();
        board_link(sitting).with_some("win_in", self.lengths.as_ref()).with_if(
            start < sitting.at(),
            "start",
            start,
        )
    }

    fn link_for(&self, action: Action) -> Link {
        let here = self.link(&self.sitting);
        match action {
            Action::Look => here,
            Action::Try(column) => here.with("try", column),
            Action::Hints(count) => here.with("hint", count),
            Action::Solution => here.with("solution", 1),
        }
    }

    /// There is no answer once the puzzle is solved, nor before the search has ended.
    async fn ask(&self, app: &Arc<App>, query: &Query<'_>) -> Result<Found<Option<Answer>>, Problem> {
        if self.is_solved() {
            return Ok(Found { value: None, progress: Progress::Ended });
        }
        let action = self.action;
        let position = self.sitting.history.position();
        let wording = wording(&self.sitting);
        let job = move |attempt: &Attempt| match action.answer(&mut attempt.connect4(), position, wording) {
            Ok(Some(answer)) => Ok(Some(answer)),
            Err(SolveError::Stopped { .. }) => Ok(None),
            Err(SolveError::Book(damage)) => Err(damage.into()),
            Ok(None) | Err(_) => Err(Problem::bad("puzzle", "the side to move has no win there")),
        };
        let complete = |answer: &Option<Answer>| answer.as_ref().is_some_and(Answer::is_complete);
        let found = app.find(patience(query, app.settings.time_limit)?, job, complete).await?;
        match found.progress {
            Progress::Ended if found.value.is_none() => {
                Err(Problem::bad("puzzle", "no win was proven there in time"))
            }
            Progress::Ended => Ok(found),
            progress => Ok(Found { value: None, progress }),
        }
    }

    fn view(&self, answer: Option<Answer>) -> PuzzleView {
        let sitting = &self.sitting;
        let position = sitting.history.position();
        let side = self.side();
        let is_open = !self.is_solved();
        let moves_left = answer.as_ref().map(|answer| answer.moves_left);
        let feedback = answer.map_or(Feedback::Nothing, |answer| answer.feedback);
        let (text, marks) = feedback.text_and_marks(wording(sitting));
        let hints = if let Action::Hints(count) = self.action { count } else { 0 };
        let tried = if let Action::Try(column) = self.action { Some(column) } else { None };
        let explained = if is_open { sitting } else { &self.start };
        let try_link = |column| position.try_play(column).is_ok().then(|| self.link_for(Action::Try(column)));
        PuzzleView {
            name: board_link(&self.start),
            result: if is_open { feedback.result() } else { "solved" },
            text,
            plan: PlanCard::of_account(feedback.account(), sitting, &self.link(sitting)),
            moves_left,
            plies: sitting.at(),
            side: SideView::of(side, sitting),
            defence: if is_open { sitting.history.moves()[self.start.at()..].last().copied() } else { None },
            grid: board::grid(sitting, |_| None, try_link).marked(&marks, sitting),
            hint: (is_open && hints < HINTS).then(|| self.link_for(Action::Hints(hints + 1))),
            solution: is_open.then(|| self.link_for(Action::Solution)),
            line: explain::link(explained, explained.at(), tried).leading_back_to(&self.link(sitting)),
            restart: (self.start.at() < sitting.at()).then(|| self.link(&self.start)),
            another: Link::to("/puzzle").with_rules(sitting.rules).with_some("win_in", self.lengths.as_ref()),
            help: self.link(sitting).help(),
            lengths: OFFERED_LENGTHS.map(|(value, title)| LengthOption {
                value,
                title,
                selected: self.has_lengths(value),
            }),
            rules: RulesChoice::of(position.rules()),
        }
    }

    fn has_lengths(&self, offered: &str) -> bool {
        self.lengths.as_ref().is_some_and(|own| own == offered || *own == format!("{offered}..{offered}"))
    }
}
