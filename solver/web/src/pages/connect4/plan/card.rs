//! A plan as every page shows it: the board on which it starts, its legend, and the ways to try it.

use fourfold::connect4::sized::{Account, Plan, PlanAhead, Position};
use serde::Serialize;

use super::address::{Address, Mode};
use crate::pages::connect4::board::{self, Grid};
use crate::pages::link::Link;
use crate::pages::sitting::Sitting;

#[derive(Serialize)]
pub(in crate::pages::connect4) struct PlanCard {
    follower: &'static str,
    grid: Grid,
    /// The name of each rank that is marked, and what it means.
    legend: Vec<(&'static str, String)>,
    /// It wins, so there is a line of discs that it leads to.
    has_line: bool,
    /// How many moves after the position that was asked about it starts.
    moves_ahead: usize,
    look: Link,
    beat: Link,
    follow: Link,
}

impl PlanCard {
    /// For the plan that an `account` of the game `asked` gives, if any.
    pub(in crate::pages::connect4) fn of_account(
        account: Option<&Account>,
        asked: &Sitting<Position>,
        back: &Link,
    ) -> Option<Self> {
        Some(Self::of(account?.plan()?, asked, Some(back)))
    }

    /// `asked` is the game that `ahead` was found for. The links lead `back` to there.
    pub(super) fn of(
        PlanAhead { after, plan, .. }: &PlanAhead,
        asked: &Sitting<Position>,
        back: Option<&Link>,
    ) -> Self {
        Self { moves_ahead: after.len(), ..Self::at_start(plan, &asked.followed_by(after), back) }
    }

    /// For a `plan` that begins on the board of `start`.
    pub(in crate::pages::connect4) fn at_start(
        plan: &Plan,
        start: &Sitting<Position>,
        back: Option<&Link>,
    ) -> Self {
        let address = Address { back: back.cloned(), ..Address::of(start) };
        let trying = |mode| Address { mode: Some(mode), ..address.clone() }.link();
        Self {
            follower: start.colour(plan.side()),
            grid: board::grid(start, |_| None, |_| None).ranked(plan).aiming(plan),
            legend: plan
                .legend()
                .into_iter()
                .map(|(rank, meaning)| (plan.rank_name(rank), meaning))
                .collect(),
            has_line: !plan.line().is_empty(),
            moves_ahead: 0,
            look: address.link(),
            beat: trying(Mode::Beat),
            follow: trying(Mode::Follow),
        }
    }
}
