//! The statements that an explanation is made of. `words` has a sentence for each.

use serde::Serialize;

use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::plan::{PlanAhead, PlanMark};
use crate::connect4::rules::{Bounds, Column};
use crate::connect4::solver::Resistance;
use crate::{Outcome, Player};

/// The kind of reason that an [`Account`](super::Account) gives. It serializes in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A move completes a line.
    WinInOne,
    /// A win in one has to be blocked.
    ForcedBlock,
    /// A move lets the other side win on top of it.
    UnderThreat,
    /// Two wins in one, of which only one can be blocked.
    DoubleThreat,
    /// Two threats, one above the other.
    StackedThreats,
    /// Every open column lies under a threat.
    NoSafeMove,
    /// Each move has to be blocked, until one cannot be.
    ForcingRun,
    /// Every defence meets such a run, after two quiet moves at most.
    Attack,
    /// Answering on top of the other side's discs is enough.
    FollowUp,
    /// Without one threat there would be no win.
    DecidingThreat,
    /// A move lets the other side block such a threat.
    SpentThreat,
    /// The loser would not lose if it could pass. No account gives it: a [plan](Self::Plan) says more.
    Zugzwang,
    /// Neither side has room left for a line.
    NoRoom,
    /// A [plan](super::Account::plan) reaches the outcome against every defence.
    Plan,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// How the position stands.
    Verdict(Bounds),
    /// What a column leads to.
    Result(Column, Bounds),
    /// The columns that are best, and what they lead to.
    Best(Vec<Column>, Bounds),
    /// The same, beside a worse one.
    Better(Vec<Column>, Bounds),
    /// The other side's best answer.
    Reply(Column),
    /// Those of the other side's `open` columns that keep its `outcome`.
    Replies {
        right: Vec<Column>,
        open: usize,
        outcome: Outcome,
    },
    /// The other side's threat, which can be played now.
    MustBlock(Mark),
    Unblocked(Mark),
    UnderThreat(Mark),
    /// One's own threat, which the win needed.
    Spent(Mark),
    /// Why `winner` wins, now or after the move that was named last.
    Wins {
        winner: Player,
        is_later: bool,
        why: Why,
    },
    /// After the move named last, its player cannot lose.
    Holds(Pairing),
    NoRoom,
    Plan(Box<PlanAhead>),
    Hardest(Vec<Resistance>),
    OutOfTime,
}

/// Why a side wins, in a position where the loser is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Why {
    Line(Vec<Mark>),
    Double(Mark, Mark),
    /// The lower of two threats, which can be played now.
    Stacked(Mark),
    /// The lower of two that cannot be played yet.
    Filling(Mark),
    NoSafeMove(Vec<Mark>),
    /// Each block, and the winner's move after it.
    Run(Vec<(Mark, Column)>),
    /// After at most so many quiet moves.
    Attack(usize),
    FollowUp(Pairing),
    /// The threats that the loser then cannot get past.
    RunsOut(Vec<Mark>),
    /// The cells of the lines that following up makes.
    Claimed(Vec<Mark>),
    Deciding(Mark),
}

/// The rows that following up gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pairing {
    pub gets_odd_rows: bool,
    /// A column in which it gets the others.
    pub except: Option<Column>,
}

impl Point {
    pub(super) fn reason(&self) -> Option<Reason> {
        Some(match self {
            Self::MustBlock(_) | Self::Unblocked(_) => Reason::ForcedBlock,
            Self::UnderThreat(_) => Reason::UnderThreat,
            Self::Spent(_) => Reason::SpentThreat,
            Self::Holds(_) => Reason::FollowUp,
            Self::NoRoom => Reason::NoRoom,
            Self::Plan(_) => Reason::Plan,
            Self::Wins { why, .. } => match why {
                Why::Line(_) => Reason::WinInOne,
                Why::Double(..) => Reason::DoubleThreat,
                Why::Stacked(_) | Why::Filling(_) => Reason::StackedThreats,
                Why::NoSafeMove(_) => Reason::NoSafeMove,
                Why::Run(_) => Reason::ForcingRun,
                Why::Attack(_) => Reason::Attack,
                Why::FollowUp(_) | Why::RunsOut(_) | Why::Claimed(_) => Reason::FollowUp,
                Why::Deciding(_) => Reason::DecidingThreat,
            },
            _ => return None,
        })
    }

    /// The cells that it speaks of.
    pub(super) fn marks(&self) -> Vec<Mark> {
        match self {
            Self::MustBlock(mark) | Self::Unblocked(mark) | Self::UnderThreat(mark) | Self::Spent(mark) => {
                vec![*mark]
            }
            Self::Wins { why, .. } => match why {
                Why::Line(marks) | Why::NoSafeMove(marks) | Why::RunsOut(marks) | Why::Claimed(marks) => {
                    marks.clone()
                }
                Why::Double(one, other) => vec![*one, *other],
                Why::Stacked(lower) | Why::Filling(lower) => vec![*lower, lower.above()],
                Why::Run(steps) => steps.iter().map(|&(block, _)| block).collect(),
                Why::Deciding(threat) => vec![*threat],
                Why::Attack(_) | Why::FollowUp(_) => Vec::new(),
            },
            Self::Plan(ahead) => {
                let player = ahead.plan.side();
                let cell = |PlanMark { column, row, .. }| Mark { player, column, row };
                ahead.plan.marks().into_iter().map(cell).collect()
            }
            _ => Vec::new(),
        }
    }
}
