//! What a visitor can ask of a puzzle, and what the search says to it.

use fourfold::Outcome;
use fourfold::connect4::sized::{
    Account, Column, Hint, Mark, Numbering, Position, Search, SolveError, Trial, Wording,
};

use crate::problem::Problem;
use crate::query::Query;

pub(super) const HINTS: usize = 3;

/// What the visitor has asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Look,
    Try(Column),
    Hints(usize),
    Solution,
}

/// What the search has to say to an [`Action`].
pub(super) struct Answer {
    /// The moves that the win takes.
    pub moves_left: usize,
    pub feedback: Feedback,
}

pub(super) enum Feedback {
    Nothing,
    /// The right move, and the defence to it if there is one.
    Right(Vec<Column>),
    Wrong(Account),
    Hints(Vec<Hint>),
    Solution(Account),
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

    /// `None` if the side to move has no win.
    pub(super) fn answer(
        self,
        search: &mut Search<'_>,
        position: Position,
        wording: Wording<'_>,
    ) -> Result<Option<Answer>, SolveError> {
        let score = search.score(position)?;
        if score.outcome() != Outcome::Win {
            return Ok(None);
        }
        let feedback = match self {
            Self::Look => Feedback::Nothing,
            Self::Try(column) => match search.try_move(position, column)? {
                Some(Trial::Solved) => Feedback::Right(vec![column]),
                Some(Trial::Right(defence)) => Feedback::Right(vec![column, defence]),
                Some(Trial::Wrong(account)) => Feedback::Wrong(account),
                None => Feedback::Nothing,
            },
            Self::Hints(count) => Feedback::Hints(search.hints(position, wording)?[..count].to_vec()),
            Self::Solution => Feedback::Solution(search.solution(position)?),
        };
        Ok(Some(Answer { moves_left: position.plies_left(score).div_ceil(2), feedback }))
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
            Self::Wrong(account) | Self::Solution(account) => Some(account),
            _ => None,
        }
    }

    pub(super) fn result(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Solution(_) => "shown",
            Self::Hints(hints) if hints.len() == HINTS => "told",
            _ => "",
        }
    }

    pub(super) fn text_and_marks(&self, wording: Wording<'_>) -> (Vec<String>, Vec<Mark>) {
        match self {
            Self::Wrong(account) | Self::Solution(account) => {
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
