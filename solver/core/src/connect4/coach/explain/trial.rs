//! Finding a win by oneself: what a move that is tried comes to, and hints that give away a little at a time.

use super::account::Account;
use super::one_move::ComparedWith;
use super::point::Reason;
use super::tactics::is_threatened;
use super::writer::{AccountWriter, Best};
use crate::Status;
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::wording::{Wording, sentence};
use crate::connect4::rules::{Bounds, Column, Position, Score};
use crate::connect4::solver::{Search, SolveError};

/// What comes of a move where the task is to win as soon as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It completes a line.
    Solved,
    /// It is as quick as any. This is the longest defence to it.
    Right(Column),
    /// It wins later, or not at all. The account does not name a better move.
    Wrong(Account),
}

/// A sentence with its cells: one step of help, or the comment on a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// A sentence.
    pub text: String,
    /// The cells that it speaks of.
    pub marks: Vec<Mark>,
}

impl Search<'_> {
    /// Judges `column` in a `position` that the side to move wins. `None` if it cannot be played.
    pub fn try_move(&mut self, position: Position, column: Column) -> Result<Option<Trial>, SolveError> {
        let Ok(next) = position.try_play(column) else { return Ok(None) };
        let score = self.score(position)?;
        if next.status() != Status::Playing {
            return Ok(Some(Trial::Solved));
        } else if self.move_reaches(next, score)? {
            return Ok(Some(Trial::Right(self.longest_defence(next, -score)?)));
        }
        let bounds = match self.score(next) {
            Err(SolveError::Stopped { bounds, .. }) => -bounds,
            score => Bounds::from(-score?),
        };
        Ok(Some(Trial::Wrong(AccountWriter::write(self, position, |writer| {
            writer.column(column, bounds, ComparedWith::Secret)
        })?)))
    }

    /// Of the moves that keep `score`, one that leaves the fewest ways to win as soon, and a block if that
    /// will do.
    fn longest_defence(&mut self, lost: Position, score: Score) -> Result<Column, SolveError> {
        let mut defences = Vec::new();
        for column in lost.size().centre_first() {
            let Ok(next) = lost.try_play(column) else { continue };
            if self.move_reaches(next, score)? {
                let ways =
                    next.children().map(|(_, after)| self.move_reaches(after, -score).map(usize::from));
                defences.push((ways.sum::<Result<usize, _>>()?, column));
            }
        }
        defences
            .into_iter()
            .min_by_key(|&(ways, _)| ways)
            .map(|(_, column)| column)
            .ok_or(SolveError::GameOver)
    }

    /// The quickest win in a `position` that has one, and why it wins.
    pub fn solution(&mut self, position: Position) -> Result<Account, SolveError> {
        let (column, bounds) = (self.best_move(position)?, self.score(position)?.into());
        let compared_with = ComparedWith::Best(Best { columns: &[column], bounds });
        Ok(AccountWriter::write(self, position, |writer| writer.column(column, bounds, compared_with))?)
    }

    /// Hints at the quickest win in a `position` that has one: the idea, the cells that matter, and the
    /// column.
    pub fn hints(&mut self, position: Position, wording: Wording<'_>) -> Result<[Hint; 3], SolveError> {
        let account = self.solution(position)?;
        let column = account.line()[0];
        let (next, (mover, other)) = (position.play_unchecked(column), wording.names(position.to_move()));
        let length = position.rules().connect_in_words();
        let idea = match account.reason() {
            Some(Reason::WinInOne) => format!("{mover} can make {length} at once"),
            Some(Reason::DoubleThreat) => "look for a move that makes two threats at once".to_owned(),
            Some(Reason::StackedThreats) => "look for two threats, one above the other".to_owned(),
            Some(Reason::NoSafeMove) => format!("look for a move that leaves {other} no safe one"),
            _ if is_threatened(position) => format!("see first what {other} threatens"),
            _ if is_threatened(next) => format!("start with a threat that {other} has to block"),
            _ => "the move is a quiet one: it does not threaten to win at once".to_owned(),
        };
        let end = account.line().iter().copied().fold(position, Position::play_unchecked);
        let line = Mark::all(
            position,
            position.to_move(),
            end.rules().cells_in_lines(end.opponent()) & !position.occupied(),
        );
        let cells: Vec<_> = line.iter().map(|&mark| wording.cell(mark)).collect();
        if cells.is_empty() {
            return Err(SolveError::Stopped {
                bounds: self.score(position)?.into(),
                best_guess: Some(column),
            });
        }
        let hints = [
            (idea, Vec::new()),
            (format!("against a longest defence, the winning {length} needs {}", cells.join(" and ")), line),
            (
                format!("play {}", wording.column(column)),
                Mark::all(position, position.to_move(), position.landing(column)),
            ),
        ];
        Ok(hints.map(|(text, marks)| Hint { text: sentence(&text), marks }))
    }
}
