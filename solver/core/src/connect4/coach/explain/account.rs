//! What is said about a position, or about one move in it.

use super::point::{Point, Reason};
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::plan::PlanAhead;
use crate::connect4::rules::{Column, Position};

/// A few sentences on a position or a move, each of them proven, with the cells and the line that they speak
/// of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub(super) position: Position,
    pub(super) points: Vec<Point>,
    pub(super) line: Vec<Column>,
    pub(super) move_line: Option<Vec<Column>>,
    pub(super) better_line: Option<Vec<Column>>,
}

impl Account {
    pub(super) fn empty(position: Position) -> Self {
        Self { position, points: Vec::new(), line: Vec::new(), move_line: None, better_line: None }
    }

    /// The kind of its reason. `None` if it has no short one, and only shows the line.
    pub fn reason(&self) -> Option<Reason> {
        // A block that has to be made says less than any other tactic, and every tactic comes before a plan.
        let precedence = |reason: &Reason| match reason {
            Reason::Plan => 2,
            Reason::ForcedBlock => 1,
            _ => 0,
        };
        self.points.iter().filter_map(Point::reason).min_by_key(precedence)
    }

    /// The cells that its sentences speak of. Some become threats only along the line.
    pub fn marks(&self) -> Vec<Mark> {
        marks_of(self.points.iter())
    }

    /// Its [marks](Self::marks) without those of the [plan](Self::plan), for a view that draws the plan on a
    /// board of its own.
    pub fn marks_without_plan(&self) -> Vec<Mark> {
        marks_of(self.points.iter().filter(|point| !matches!(point, Point::Plan(_))))
    }

    /// The moves that show it, from the position to the end of the game. All but the first are best play.
    /// It is cut short where a limit ended the search.
    pub fn line(&self) -> &[Column] {
        &self.line
    }

    /// If it is about a move: that move, and best play from there.
    pub fn move_line(&self) -> Option<&[Column]> {
        self.move_line.as_deref()
    }

    /// If it names a better move: that move, and best play from there.
    pub fn better_line(&self) -> Option<&[Column]> {
        self.better_line.as_deref()
    }

    /// The plan that it gives where no short tactic says it all. It starts on the [line](Self::line).
    pub fn plan(&self) -> Option<&PlanAhead> {
        self.points
            .iter()
            .find_map(|point| if let Point::Plan(ahead) = point { Some(&**ahead) } else { None })
    }

    /// Whether no limit cut it short.
    pub fn is_complete(&self) -> bool {
        !self.points.contains(&Point::OutOfTime)
    }
}

/// Each cell once, in the order of the sentences.
fn marks_of<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Mark> {
    let all: Vec<_> = points.flat_map(Point::marks).collect();
    all.iter().enumerate().filter(|&(at, mark)| !all[..at].contains(mark)).map(|(_, &mark)| mark).collect()
}
