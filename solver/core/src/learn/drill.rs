//! A drill: the player finds a lesson's move, or follows its plan, against a defence that varies.

use super::lesson::{Lesson, Teaching};
use crate::connect4::coach::{Plan, Wording};
use crate::connect4::rules::{Column, Moves, Position, Score};
use crate::connect4::solver::{Search, SolveError};
use crate::dice::Dice;
use crate::play::middling_move;
use crate::{Outcome, Status};

/// The drill of a move starts so many of the player's moves before it, where the game has those.
const LEAD_IN: usize = 2;

/// A lesson under test. A move is asked for after the last few that lead to it. A plan is followed to the end
/// of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    teaching: Teaching,
    game: Moves,
}

/// What comes of a move in a [`Drill`]. Only a right one is played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// It is played, and so is the defence unless the drill is over.
    Right,
    /// It keeps the win or the draw too, so it is no miss. The sentences say so, and name the move to learn.
    AlsoGood(Vec<String>),
    /// It is a miss.
    Missed {
        /// The lesson that was missed, which may be one on the way to the drill's own.
        lesson: Lesson,
        /// What is wrong, and what to play.
        text: Vec<String>,
    },
}

impl Drill {
    /// The drill of `lesson`, at its start.
    pub fn new(lesson: Lesson, search: &mut Search<'_>) -> Result<Self, SolveError> {
        let teaching = lesson.teach(search)?;
        let lead_in = if teaching.plan.is_some() { 0 } else { LEAD_IN };
        let first = std::iter::successors(Some(lesson), Lesson::before).take(1 + lead_in).last();
        Ok(Self { teaching, game: *first.unwrap_or(lesson).moves() })
    }

    /// The same drill once it has come to `game`. `None` if it cannot come there.
    pub fn resumed_at(mut self, game: &Moves) -> Option<Self> {
        let played = game.columns().strip_prefix(self.game.columns())?;
        for turn in played.chunks(2) {
            self.game = self.is_right(turn[0]).then(|| self.game.with(turn[0]))?;
            match (self.is_over(), turn.get(1)) {
                (true, None) => {}
                (false, Some(&reply)) => self.game = self.game.with(reply),
                _ => return None,
            }
        }
        let (route, columns) = (self.lesson().moves().columns(), game.columns());
        (self.game == *game && (route.starts_with(columns) || columns.starts_with(route))).then_some(self)
    }

    /// What it tests.
    pub fn teaching(&self) -> &Teaching {
        &self.teaching
    }

    /// The lesson that it tests.
    pub fn lesson(&self) -> &Lesson {
        &self.teaching.lesson
    }

    /// The game so far.
    pub fn game(&self) -> &Moves {
        &self.game
    }

    /// Whether the player has found the move, or won by the plan.
    pub fn is_over(&self) -> bool {
        match self.teaching.plan {
            Some(_) => self.game.position().status() != Status::Playing,
            None => self.game.columns().len() > self.lesson().moves().columns().len(),
        }
    }

    /// Judges `column`. `None` if it cannot be played, or the drill is over.
    pub fn play(
        &mut self,
        column: Column,
        wording: Wording<'_>,
        search: &mut Search<'_>,
        dice: &mut Dice,
    ) -> Result<Option<Response>, SolveError> {
        let Ok(next) = self.game.position().try_play(column) else { return Ok(None) };
        if self.is_over() {
            return Ok(None);
        } else if !self.is_right(column) {
            return self.correct(column, next, wording, search).map(Some);
        }
        let mut drill = self.clone();
        drill.game = self.game.with(column);
        let (route, plies) = (self.lesson().moves().columns(), self.game.columns().len());
        if route.get(plies).is_some_and(|&on_route| on_route != column) {
            // The board was its own mirror image, and the player has chosen the other half.
            drill.teaching.lesson = self.lesson().mirrored();
            drill.game = drill.lesson().moves().prefix(plies + 1);
        }
        if !drill.is_over() {
            let on_route = drill.lesson().moves().columns().get(plies + 1).copied();
            drill.game = drill.game.with(on_route.map_or_else(|| middling_move(next, search, dice), Ok)?);
        }
        *self = drill;
        Ok(Some(Response::Right))
    }

    /// Counts the move at hand as missed, and tells it. `None` if the drill is over.
    pub fn give_up(&self, wording: Wording<'_>) -> Option<Response> {
        let text = vec![self.answer(wording).filter(|_| !self.is_over())?];
        Some(Response::Missed { lesson: self.lesson_at_hand(), text })
    }

    fn lesson_at_hand(&self) -> Lesson {
        Lesson::at(&self.game).filter(|_| self.teaching.plan.is_none()).unwrap_or(*self.lesson())
    }

    fn is_right(&self, column: Column) -> bool {
        let position = self.game.position();
        let by_plan = |plan: &Plan| plan.choose(position) == Some(column);
        let wins = position.try_play(column).is_ok_and(|next| next.winner().is_some());
        wins || self.teaching.plan.as_ref().map_or_else(|| self.lesson_at_hand().is_move(column), by_plan)
    }

    /// A sentence that names the move to play.
    fn answer(&self, wording: Wording<'_>) -> Option<String> {
        if let Some(plan) = &self.teaching.plan {
            return plan.reason(self.game.position(), wording);
        }
        let column = wording.numbering.label(self.lesson_at_hand().column()?);
        Some(format!("The move to learn is column {column}."))
    }

    /// For a `column` that is not the lesson's, and leads to `next`.
    fn correct(
        &self,
        column: Column,
        next: Position,
        wording: Wording<'_>,
        search: &mut Search<'_>,
    ) -> Result<Response, SolveError> {
        let lesson = self.lesson_at_hand();
        let (is_good, result) = match lesson.outcome() {
            Outcome::Win if search.move_reaches(next, Score(1))? => (true, "also wins"),
            Outcome::Win if search.move_reaches(next, Score::DRAW)? => (false, "only draws"),
            Outcome::Draw if search.move_reaches(next, Score::DRAW)? => (true, "also holds the draw"),
            Outcome::Win | Outcome::Draw => (false, "loses"),
            Outcome::Loss => {
                (false, "loses with perfect play as every move does, but is not the defence to learn")
            }
        };
        let mut text = vec![format!("Column {} {result}.", wording.numbering.label(column))];
        text.extend(self.answer(wording));
        Ok(if is_good { Response::AlsoGood(text) } else { Response::Missed { lesson, text } })
    }
}
