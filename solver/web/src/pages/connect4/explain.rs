//! The page that says why, and steps through the lines that show it.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::Status;
use fourfold::connect4::sized::{Account, Alternative, Column, Explanation, Position};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, Grid};
use super::hint::Hint;
use super::plan::PlanCard;
use super::request::read;
use super::shown::{SideView, wording};
use crate::app::{App, Progress};
use crate::coach;
use crate::pages::link::{Link, Steps};
use crate::pages::page::{Page, Searched, patience, search_again};
use crate::pages::rival::Rival;
use crate::pages::sitting::Sitting;
use crate::pages::way_back::WayBack;
use crate::problem::Problem;
use crate::query::Query;
use crate::recent::Reuse;

/// What the visitor is looking at.
#[derive(Clone)]
struct Place<'a> {
    sitting: &'a Sitting<Position>,
    /// The column that is explained, if it is not the whole position.
    column: Option<Column>,
    /// The line starts with a better move, and not with `column`.
    is_better_line: bool,
    /// How many moves of the line are on the board.
    step: usize,
    way_back: Option<WayBack>,
}

#[derive(Serialize)]
struct ExplainView {
    column: Option<Column>,
    text: Vec<String>,
    complete: bool,
    worse: Vec<WorseColumn>,
    /// Empty unless there are two.
    lines: Vec<LineChoice>,
    step: usize,
    length: usize,
    played: Option<Column>,
    /// What that move does.
    comment: Option<String>,
    plies: usize,
    mover: SideView,
    status: Status,
    grid: Grid,
    plan: Option<PlanCard>,
    steps: Steps,
    whole: Link,
    back: WayBack,
    play_on: Link,
    search_again: Link,
    help: Link,
}

#[derive(Serialize)]
struct LineChoice {
    column: Column,
    is_better: bool,
    is_shown: bool,
    link: Link,
}

#[derive(Serialize)]
struct WorseColumn {
    column: Column,
    text: String,
    link: Link,
}

/// The page on the position after `plies`, or on a `column` in it.
pub(super) fn link(sitting: &Sitting<Position>, plies: usize, column: Option<Column>) -> Link {
    sitting.link_from(Link::to("/explain"), plies).with_some("move", column)
}

pub(crate) async fn explain(app: Arc<App>, uri: Uri) -> Page {
    let (query, given, sitting) =
        read(&uri, app.settings.rules(), &["move", "line", "step", "back", "again"])?;
    let moves = given.moves.prefix(sitting.at());
    let topic = coach::topic(&query, &moves, &given)?;
    let place = Place {
        sitting: &sitting,
        column: topic.column(),
        is_better_line: is_better_line(&query)?,
        step: query.number("step", 0..=moves.position().empty_cells())?.unwrap_or(0),
        way_back: WayBack::read(&query),
    };
    if let Some(onward) = search_again(&app, &query, &place.link())? {
        return Ok(onward);
    }
    let patience = patience(&query, app.settings.time_limit)?;
    let found = coach::explain(&app, patience, Reuse::AlsoCutShort, topic).await?;

    let searched = Searched { progress: found.progress, again: place.link() };
    let view = place.view(&found.value, found.progress == Progress::Ended);
    Ok(searched.render("connect4/explain.html", Value::from_serialize(view)))
}

fn is_better_line(query: &Query) -> Result<bool, Problem> {
    let said = query.with("line", |text| match text {
        "move" | "better" => Ok(text == "better"),
        _ => Err("it is move or better"),
    })?;
    Ok(said.unwrap_or(false))
}

impl Place<'_> {
    fn link(&self) -> Link {
        link(self.sitting, self.sitting.at(), self.column)
            .with_if(self.is_better_line, "line", "better")
            .with_if(self.step > 0, "step", self.step)
            .leading_back_to_any(self.way_back.as_ref().map(|way| &way.link))
    }

    /// The page on another `column`, or on the whole position.
    fn link_about(&self, column: Option<Column>) -> Link {
        Self { column, is_better_line: false, step: 0, ..self.clone() }.link()
    }

    fn line<'a>(&self, account: &'a Account) -> &'a [Column] {
        let better = account.better_line().filter(|_| self.is_better_line);
        better.or(account.move_line()).unwrap_or(account.line())
    }

    /// Until the explanation `is_ready`, the page shows nothing of its account.
    fn view(self, explanation: &Explanation, is_ready: bool) -> ExplainView {
        let (sitting, wording) = (self.sitting, wording(self.sitting));
        let account = is_ready.then_some(&explanation.account);
        let line = account.map_or(&[][..], |account| self.line(account));
        let step = self.step.min(line.len());
        let shown = Sitting { hints: true, ..sitting.followed_by(&line[..step]) };
        let position = shown.history.position();

        let last = line[..step].split_last();
        let comment = last.and_then(|(&played, earlier)| {
            wording.comment(sitting.followed_by(earlier).history.position(), played)
        });
        // The sentences' cells belong to the line that the sentences follow.
        let spoken_of = account.filter(|account| step == 0 || account.line() == line);
        let mut marks = spoken_of.map(Account::marks_without_plan).unwrap_or_default();
        marks.extend(comment.iter().flat_map(|comment| &comment.marks));

        let hint = |column| if step == 0 { Hint::of(&explanation.analysis, column) } else { None };
        let ask_about =
            |column| (step == 0 && position.try_play(column).is_ok()).then(|| self.link_about(Some(column)));
        ExplainView {
            column: self.column,
            text: explanation.account.text(wording),
            complete: explanation.is_complete(),
            worse: if is_ready { self.worse_columns(explanation) } else { Vec::new() },
            lines: account.and_then(|account| self.line_choices(account)).unwrap_or_default(),
            step,
            length: line.len(),
            played: last.map(|(&played, _)| played),
            comment: comment.map(|comment| comment.text),
            plies: shown.at(),
            mover: SideView::of(position.to_move(), sitting),
            status: position.status(),
            grid: board::grid(&shown, hint, ask_about).marked(&marks, &shown),
            plan: PlanCard::of_account(account, sitting, &self.link()),
            steps: Steps::new(step, 0..=line.len(), |step| Self { step, ..self.clone() }.link()),
            whole: self.link_about(None),
            back: self.way_back.clone().unwrap_or_else(|| WayBack::to_game(sitting.link())),
            play_on: Sitting { rival: Rival::Analysis, ..shown }.link(),
            search_again: self.link().with("again", 1),
            help: self.link().help(),
        }
    }

    fn line_choices(&self, account: &Account) -> Option<Vec<LineChoice>> {
        let choice = |line: &[Column], is_better| LineChoice {
            column: line[0],
            is_better,
            is_shown: is_better == self.is_better_line,
            link: Self { is_better_line: is_better, step: 0, ..self.clone() }.link(),
        };
        Some(vec![choice(account.move_line()?, false), choice(account.better_line()?, true)])
    }

    fn worse_columns(&self, explanation: &Explanation) -> Vec<WorseColumn> {
        let if_worse = |each: &Alternative| {
            Some(WorseColumn {
                column: each.column,
                text: each.punishment.as_ref()?.text(wording(self.sitting)).join(" "),
                link: self.link_about(Some(each.column)),
            })
        };
        let others = explanation.alternatives.iter().filter(|each| Some(each.column) != self.column);
        others.filter_map(if_worse).collect()
    }
}
