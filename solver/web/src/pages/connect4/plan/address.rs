//! All that the plan page's URL holds. The plan is not among it, since the same one is found every time.

use std::fmt;
use std::str::FromStr;

use fourfold::connect4::sized::{Column, Numbering, Position};

use crate::pages::link::Link;
use crate::pages::sitting::Sitting;
use crate::pages::way_back::WayBack;
use crate::problem::Problem;
use crate::query::Query;

pub(super) const PARAMETERS: [&str; 6] = ["start", "mode", "try", "step", "back", "again"];

/// The side that the visitor takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::pages::connect4) enum Mode {
    /// The defender's.
    Beat,
    /// The plan's.
    Follow,
}

#[derive(Clone)]
pub(in crate::pages::connect4) struct Address {
    /// The game with the moves that have been played by and against the plan.
    pub sitting: Sitting<Position>,
    /// How many moves come before those.
    pub start: usize,
    /// `None` while the visitor only looks.
    pub mode: Option<Mode>,
    /// The column that they have just chosen.
    pub tried: Option<Column>,
    /// How many moves of the longest defence they are looking at.
    pub step: usize,
    pub back: Option<Link>,
}

impl Address {
    pub(in crate::pages::connect4) fn of(sitting: &Sitting<Position>) -> Self {
        Self { sitting: sitting.so_far(), start: sitting.at(), mode: None, tried: None, step: 0, back: None }
    }

    pub(super) fn read(query: &Query, sitting: &Sitting<Position>) -> Result<Self, Problem> {
        let position = sitting.history.position();
        Ok(Self {
            start: query.number("start", sitting.set_up..=sitting.at())?.unwrap_or(sitting.at()),
            mode: query.parsed("mode")?,
            tried: query.with("try", |text| position.legal_column(text, Numbering::FromOne))?,
            step: query.number("step", 0..=position.empty_cells())?.unwrap_or(0),
            back: WayBack::read(query).map(|way| way.link),
            ..Self::of(sitting)
        })
    }

    pub(in crate::pages::connect4) fn link(&self) -> Link {
        self.sitting
            .board_link(Link::to("/plan"), "moves")
            .with_if(self.start < self.sitting.at(), "start", self.start)
            .with_some("mode", self.mode)
            .with_some("try", self.tried)
            .with_if(self.step > 0, "step", self.step)
            .leading_back_to_any(self.back.as_ref())
    }

    /// The link with which the visitor plays `column`, if it is open.
    pub(in crate::pages::connect4) fn link_trying(&self, column: Column) -> Option<Link> {
        let is_open = self.sitting.history.position().try_play(column).is_ok();
        is_open.then(|| Self { tried: Some(column), ..self.clone() }.link())
    }

    /// The moves since the start.
    pub(super) fn played(&self) -> &[Column] {
        &self.sitting.history.moves()[self.start..]
    }

    /// The same with `moves` as all those since the start.
    pub(super) fn after(&self, moves: &[Column]) -> Self {
        let mut at_start = self.sitting.clone();
        for _ in self.played() {
            at_start.history.undo();
        }
        Self { sitting: at_start.followed_by(moves), tried: None, ..self.clone() }
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "beat" => Ok(Self::Beat),
            "follow" => Ok(Self::Follow),
            _ => Err("it is beat or follow"),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Beat { "beat" } else { "follow" })
    }
}
