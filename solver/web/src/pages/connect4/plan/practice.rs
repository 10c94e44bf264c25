//! A game by a plan, in which the visitor follows it or tries to beat it.

use std::sync::Arc;

use fourfold::Status;
use fourfold::connect4::sized::{Plan, Position};
use fourfold::play::Engine;

use super::address::{Address, Mode};
use super::table::Table;
use crate::app::{App, Attempt, Progress};
use crate::engines::{Mover, seed};
use crate::pages::connect4::board;
use crate::pages::connect4::shown::wording;
use crate::pages::link::Link;
use crate::pages::page::{Searched, patience};
use crate::problem::Problem;
use crate::query::Query;

pub(super) struct Practice<'a> {
    address: &'a Address,
    plan: &'a Plan,
    mode: Mode,
}

pub(super) enum Next {
    /// A move was made. A redirect leads there, so that a reload cannot change it.
    Moved(Link),
    Shown(Box<Table>, Searched),
}

impl<'a> Practice<'a> {
    pub(super) fn new(address: &'a Address, plan: &'a Plan, mode: Mode) -> Result<Self, Problem> {
        let practice = Self { address, plan, mode };
        for (before, &column) in address.played().iter().enumerate() {
            let position = practice.position_after(before);
            if position.to_move() == plan.side() && plan.choose(position) != Some(column) {
                let ply = position.ply() + 1;
                return Err(Problem::bad("moves", format!("move {ply} is not the one that the plan makes")));
            }
        }
        Ok(practice)
    }

    /// Makes the move that the visitor has tried, or the other side's if it is due.
    pub(super) async fn next(&self, app: &Arc<App>, query: &Query<'_>) -> Result<Next, Problem> {
        let position = self.address.sitting.history.position();
        let tried = self.address.tried;
        let mut searched = Searched { progress: Progress::Ended, again: self.address.link() };
        let made = match (self.mode, self.plan.choose(position)) {
            _ if position.status() != Status::Playing => None,
            (Mode::Beat, by_plan) => by_plan.or(tried),
            (Mode::Follow, Some(by_plan)) => tried.filter(|&tried| tried == by_plan),
            (Mode::Follow, None) => {
                let mover = Mover { engine: Engine::Perfect, seed: seed(query)?, move_time: None };
                let game = self.address.sitting.history.clone();
                let job = move |attempt: &Attempt| mover.connect4(&game, attempt);
                let found = app.find(patience(query, app.settings.time_limit)?, job, Option::is_some).await?;
                searched.progress = found.progress;
                found.value.map(|choice| choice.chosen)
            }
        };
        Ok(match made {
            Some(column) => {
                Next::Moved(self.address.after(&[self.address.played(), &[column]].concat()).link())
            }
            None => Next::Shown(Box::new(self.table()), searched),
        })
    }

    fn position_after(&self, moves: usize) -> Position {
        self.address.after(&self.address.played()[..moves]).sitting.history.position()
    }

    fn is_visitors_turn(&self, position: Position) -> bool {
        (position.to_move() == self.plan.side()) == (self.mode == Mode::Follow)
    }

    fn table(&self) -> Table {
        let (sitting, played) = (&self.address.sitting, self.address.played());
        let position = sitting.history.position();
        let headline = match (position.status(), self.mode) {
            (Status::Playing, Mode::Beat) => "Try to beat the plan",
            (Status::Playing, Mode::Follow) => "Follow the plan",
            (Status::Won, Mode::Beat) => "The plan wins",
            (Status::Won, Mode::Follow) => "You win!",
            (Status::Drawn, _) => "The plan holds the draw",
        };
        let link = |column| self.address.link_trying(column).filter(|_| self.is_visitors_turn(position));
        let own_last = (0..played.len()).rfind(|&before| self.is_visitors_turn(self.position_after(before)));
        let undo = own_last.map(|before| self.address.after(&played[..before]).link());
        Table {
            headline: headline.to_owned(),
            remark: self.remark(),
            grid: board::grid(sitting, |_| None, link).ranked(self.plan),
            restart: undo.is_some().then(|| self.address.after(&[]).link()),
            undo,
            is_practice: true,
            ..Table::of(sitting)
        }
    }

    /// Which part of the plan chose its latest move, or its next one if the visitor has tried another.
    fn remark(&self) -> String {
        let (sitting, played) = (&self.address.sitting, self.address.played());
        let (position, wording) = (sitting.history.position(), wording(sitting));
        if let (Some(tried), Some(reason)) = (self.address.tried, self.plan.reason(position, wording)) {
            return format!("Column {tried} is not the plan’s move. {reason}");
        }
        let told = |before: usize| {
            let position = self.position_after(before);
            let defence =
                || format!("{} plays column {}.", sitting.colour(position.to_move()), played[before]);
            self.plan.reason(position, wording).unwrap_or_else(defence)
        };
        match played.len() {
            0 => format!("You are {}. Choose a column.", sitting.colour(position.to_move())),
            count => (count.saturating_sub(2)..count).map(told).collect::<Vec<_>>().join(" "),
        }
    }
}
