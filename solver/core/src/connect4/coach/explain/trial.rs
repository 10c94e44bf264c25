//! Finding a win by oneself: what a move that is tried comes to, and hints that give away a little at a time.

use std::cmp::Reverse;

use super::account::Account;
use super::one_move::ComparedWith;
use super::point::Reason;
use super::tactics::is_threatened;
use super::writer::{AccountWriter, Best};
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::wording::{Wording, sentence};
use crate::connect4::rules::{Bounds, Column, Lines, Position, Score};
use crate::connect4::solver::{Search, SolveError};
use crate::short_sort::ShortSort;
use crate::{Outcome, Status};

/// What comes of a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It completes a line, or it is right where only one move is asked for.
    Solved,
    /// It is as quick as any. This is the longest defence to it.
    Right(Column),
    /// It does less than is asked. The account does not name a better move.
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
    /// Judges `column` in a `position` that the side to move is to win as soon as can be. `None` if it cannot
    /// be played.
    pub fn try_move(&mut self, position: Position, column: Column) -> Result<Option<Trial>, SolveError> {
        let Ok(next) = position.try_play(column) else { return Ok(None) };
        let score = self.score(position)?;
        if next.status() != Status::Playing {
            return Ok(Some(Trial::Solved));
        } else if self.move_reaches(next, score)? {
            return Ok(Some(Trial::Right(self.longest_defence(next, -score)?)));
        }
        self.refute(position, column).map(Some)
    }

    /// Judges `column` where any move is right that keeps the outcome of `position`. `None` if it cannot be
    /// played.
    pub fn try_to_keep(&mut self, position: Position, column: Column) -> Result<Option<Trial>, SolveError> {
        let Ok(next) = position.try_play(column) else { return Ok(None) };
        let least = Score(self.outcome(position)?.sign());
        let is_kept = least < Score::DRAW || self.move_reaches(next, least)?;
        Ok(Some(if is_kept { Trial::Solved } else { self.refute(position, column)? }))
    }

    fn refute(&mut self, position: Position, column: Column) -> Result<Trial, SolveError> {
        let bounds = match self.score(position.play_unchecked(column)) {
            Err(SolveError::Stopped { bounds, .. }) => -bounds,
            score => Bounds::from(-score?),
        };
        let write = |writer: &mut AccountWriter<'_, '_>| writer.column(column, bounds, ComparedWith::Secret);
        Ok(Trial::Wrong(AccountWriter::write(self, position, write)?))
    }

    /// Of the moves that keep `score`, the one that a person would play: a block, or else the best-looking.
    fn longest_defence(&mut self, lost: Position, score: Score) -> Result<Column, SolveError> {
        let (looks, threats) = (Lines::of(lost.rules()).looks(lost), lost.open_threats_of(!lost.to_move()));
        let mut defences: Vec<_> =
            lost.size().centre_first().filter(|column| looks[column.index()].is_some()).collect();
        defences
            .sort_few_by_key(|&column| (lost.landing(column) & threats == 0, Reverse(looks[column.index()])));
        for column in defences {
            if self.move_reaches(lost.play_unchecked(column), score)? {
                return Ok(column);
            }
        }
        Err(SolveError::GameOver)
    }

    /// A best move in `position`, and why it wins or holds the draw.
    pub fn solution(&mut self, position: Position) -> Result<Account, SolveError> {
        let column = self.proven_best_move(position)?;
        self.account_of(position, column)
    }

    /// Why `column` does what it does, with no word of any other move. It is an error if it cannot be played.
    pub fn account_of(&mut self, position: Position, column: Column) -> Result<Account, SolveError> {
        let next = position.try_play(column).map_err(|_| SolveError::GameOver)?;
        let score = self.score(position)?;
        let bounds = if self.move_reaches(next, score)? { score } else { -self.score(next)? }.into();
        let compared_with = ComparedWith::Best(Best { columns: &[column], bounds });
        Ok(AccountWriter::write(self, position, |writer| writer.column(column, bounds, compared_with))?)
    }

    /// Hints at a best move in a `position` that is won or drawn: the idea, the cells that matter, and the
    /// column.
    pub fn hints(&mut self, position: Position, wording: Wording<'_>) -> Result<[Hint; 3], SolveError> {
        let column = self.proven_best_move(position)?;
        let [idea, cells] = match self.outcome(position)? {
            Outcome::Win => self.hints_at_win(position, wording)?,
            _ => self.hints_at_draw(position, column, wording)?,
        };
        let cell = Mark::all(position, position.to_move(), position.landing(column));
        let hints = [idea, cells, (format!("play {}", wording.column(column)), cell)];
        Ok(hints.map(|(text, marks)| Hint { text: sentence(&text), marks }))
    }

    /// How many columns hold the draw, and about half of those that do not.
    fn hints_at_draw(
        &mut self,
        position: Position,
        best: Column,
        wording: Wording<'_>,
    ) -> Result<[(String, Vec<Mark>); 2], SolveError> {
        let (other, mut wrong) = (wording.names(position.to_move()).1, Vec::new());
        for (column, next) in position.children().filter(|&(column, _)| column != best) {
            wrong.extend((!self.move_reaches(next, Score::DRAW)?).then_some(column));
        }
        let open = position.legal_columns().count();
        let idea = if is_threatened(position) {
            format!("see first what {other} threatens")
        } else {
            format!("{} of the {open} moves lose: ask what {other} would do after each", wrong.len())
        };
        let ruled_out = match &wrong[..wrong.len().div_ceil(2)] {
            [] => "any move will do".to_owned(),
            columns => format!("it is not {}", wording.columns(columns)),
        };
        Ok([(idea, Vec::new()), (ruled_out, Vec::new())])
    }

    fn hints_at_win(
        &mut self,
        position: Position,
        wording: Wording<'_>,
    ) -> Result<[(String, Vec<Mark>); 2], SolveError> {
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
        let needed = format!("against a longest defence, the winning {length} needs {}", cells.join(" and "));
        Ok([(idea, Vec::new()), (needed, line)])
    }
}

impl Account {
    /// A sentence that names the idea of its [reason](Self::reason), for one who has found the move.
    pub fn idea(&self) -> Option<String> {
        let idea = match self.reason()? {
            Reason::WinInOne | Reason::UnderThreat | Reason::SpentThreat => return None,
            Reason::ForcedBlock => "a block that has to be made",
            Reason::DoubleThreat => "a double threat",
            Reason::StackedThreats => "stacked threats",
            Reason::NoSafeMove | Reason::Zugzwang => "zugzwang, in which every move left is a bad one",
            Reason::ForcingRun => "a run of forcing moves",
            Reason::Attack => "a quiet move that prepares a forcing run",
            Reason::FollowUp => "the follow-up, which answers each disc on top",
            Reason::DecidingThreat => "a threat in the right row",
            Reason::NoRoom => "leaving no room for a line",
            Reason::Plan => "a plan for the rest of the game",
        };
        Some(sentence(&format!("the idea is {idea}")))
    }
}
