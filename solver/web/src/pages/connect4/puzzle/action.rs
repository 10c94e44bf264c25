//! What a visitor can ask of a puzzle, and what the search says to it.

use fourfold::Outcome;
use fourfold::connect4::sized::{
    Account, Column, Hint, Mark, Numbering, Position, Search, SolveError, Trial, Wording,
};

use crate::problem::Problem;
use crate::query::Query;

pub(super) const HINTS: usize = 3;

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// To win as soon as can be, move after move.
    Win,
    /// One move that keeps the win or the draw.
    OneMove,
}

/// What the visitor has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Look,
    Try(Column),
    Hints(usize),
    Solution,
}

/// What the search has to say to an [`Action`].
pub(super) struct Answer {
    /// The moves that the win takes. `None` in a draw.
    pub moves_left: Option<usize>,
    pub feedback: Feedback,
}

pub(super) enum Feedback {
    Nothing,
    /// The right move, and the defence to it if there is one.
    Right(Vec<Column>),
    Wrong(Account),
    Hints(Vec<Hint>),
    Solution(Account),
    /// Why the visitor's first move was right.
    Solved(Account),
}

impl Action {
    pub(super) fn read(query: &Query, position: Position) -> Result<Self, Problem> {
        let tried = query.with("try", |text| position.legal_column(text, Numbering::FromOne))?;
        let hints = query.number("hint", 1..=HINTS)?;
        Ok(match (tried, hints, query.flag("solution")?) {
            (Some(column), _, _) => Self::Try(column),
            (None, Some(count), _) => Self::Hints(count),
            (None, None, true) => Self::Solution,
            (None, None, false) => Self::Look,
        })
    }

    /// `None` if the side to move cannot do the `task`.
    pub(super) fn answer(
        self,
        task: Task,
        search: &mut Search<'_>,
        position: Position,
        wording: Wording<'_>,
    ) -> Result<Option<Answer>, SolveError> {
        let score = search.score(position)?;
        let moves_left = match (score.outcome(), task) {
            (Outcome::Win, _) => Some(position.plies_left(score).div_ceil(2)),
            (Outcome::Draw, Task::OneMove) => None,
            _ => return Ok(None),
        };
        let feedback = match self {
            Self::Look => Feedback::Nothing,
            Self::Try(column) => task.judge(search, position, column)?,
            Self::Hints(count) => Feedback::Hints(search.hints(position, wording)?[..count].to_vec()),
            Self::Solution => Feedback::Solution(search.solution(position)?),
        };
        Ok(Some(Answer { moves_left, feedback }))
    }
}

impl Task {
    fn judge(
        self,
        search: &mut Search<'_>,
        position: Position,
        column: Column,
    ) -> Result<Feedback, SolveError> {
        let trial = match self {
            Self::Win => search.try_move(position, column)?,
            Self::OneMove => search.try_to_keep(position, column)?,
        };
        Ok(match trial {
            Some(Trial::Solved) if self == Self::OneMove => {
                Feedback::Solved(search.account_of(position, column)?)
            }
            Some(Trial::Solved) => Feedback::Right(vec![column]),
            Some(Trial::Right(defence)) => Feedback::Right(vec![column, defence]),
            Some(Trial::Wrong(account)) => Feedback::Wrong(account),
            None => Feedback::Nothing,
        })
    }
}

impl Answer {
    pub(super) fn is_complete(&self) -> bool {
        self.feedback.account().is_none_or(Account::is_complete)
    }
}

impl Feedback {
    pub(super) fn account(&self) -> Option<&Account> {
        match self {
            Self::Wrong(account) | Self::Solution(account) | Self::Solved(account) => Some(account),
            _ => None,
        }
    }

    pub(super) fn result(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Solution(_) => "shown",
            Self::Solved(_) => "solved",
            Self::Hints(hints) if hints.len() == HINTS => "told",
            _ => "",
        }
    }

    pub(super) fn text_and_marks(&self, wording: Wording<'_>) -> (Vec<String>, Vec<Mark>) {
        match self {
            Self::Wrong(account) | Self::Solution(account) | Self::Solved(account) => {
                (account.text(wording), account.marks_without_plan())
            }
            Self::Hints(hints) => {
                let text = hints.iter().map(|hint| hint.text.clone()).collect();
                (text, hints[hints.len() - 1].marks.clone())
            }
            Self::Nothing | Self::Right(_) => (Vec::new(), Vec::new()),
        }
    }
}
