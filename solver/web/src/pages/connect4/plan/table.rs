//! The board of the plan page, with the words and the buttons around it.

use fourfold::Status;
use fourfold::connect4::sized::{PlanAhead, Position};
use serde::Serialize;

use super::address::Address;
use crate::pages::connect4::board::{self, Grid};
use crate::pages::connect4::shown::{SideView, move_remark, wording};
use crate::pages::link::{Link, Steps};
use crate::pages::sitting::Sitting;

#[derive(Serialize)]
pub(super) struct Table {
    pub headline: String,
    pub remark: String,
    pub grid: Grid,
    pub mover: SideView,
    pub status: Status,
    pub plies: usize,
    /// Through the longest defence.
    pub steps: Option<Steps>,
    pub is_practice: bool,
    pub undo: Option<Link>,
    pub restart: Option<Link>,
}

impl Table {
    /// A board with no plan on it.
    pub(super) fn of(sitting: &Sitting<Position>) -> Self {
        let position = sitting.history.position();
        Self {
            headline: "The plan".to_owned(),
            remark: String::new(),
            grid: board::grid(sitting, |_| None, |_| None).with_row_numbers(),
            mover: SideView::of(position.to_move(), sitting),
            status: position.status(),
            plies: sitting.at(),
            steps: None,
            is_practice: false,
            undo: None,
            restart: None,
        }
    }

    /// The plan at its start, or some steps into its longest defence.
    pub(super) fn showing(address: &Address, PlanAhead { after, plan, .. }: &PlanAhead) -> Self {
        let start = address.sitting.followed_by(after);
        let (line, wording) = (plan.line(), wording(&start));
        let step = address.step.min(line.len());
        let shown = start.followed_by(&line[..step]);
        let mover = start.colour(plan.start().to_move());
        let remark = match line[..step].split_last() {
            None if after.is_empty() => format!("{mover} to move."),
            None => format!("{mover} to move, once best play has reached this board."),
            Some((&played, earlier)) => {
                let before = start.followed_by(earlier);
                plan.reason(before.history.position(), wording)
                    .unwrap_or_else(|| move_remark(&before, played))
            }
        };
        let steps = Steps::new(step, 0..=line.len(), |step| Address { step, ..address.clone() }.link());
        Self {
            headline: format!("{}’s plan", start.colour(plan.side())),
            remark,
            grid: board::grid(&shown, |_| None, |_| None).ranked(plan).aiming(plan),
            steps: (!line.is_empty()).then_some(steps),
            ..Self::of(&shown)
        }
    }
}
