//! The game that the coach follows.
//!
//! Advice joins the history only when the seagull's reply is typed, so until then another move can replace
//! it.

use std::collections::HashMap;

use fourfold::crab::{Analysis, Board, Colour, Move, Position, Slide};
use fourfold::play::{Ending, History};

use crate::prompt::GAME_OVER;

pub(super) struct CoachedGame {
    history: History<Board>,
    /// By ply and board. Kept so that undo shows the advice that was given, not that of a new search.
    analyses: HashMap<(usize, Board), Analysis>,
}

impl CoachedGame {
    pub(super) fn new(history: History<Board>) -> Self {
        Self { history, analyses: HashMap::new() }
    }

    pub(super) fn board(&self) -> Board {
        self.history.position()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        // A board that was typed in may have been won by the side to move.
        self.board().winner().map(|winner| Ending::Won(winner.into())).or_else(|| self.history.ending())
    }

    pub(super) fn earlier(&self) -> impl Iterator<Item = Position> {
        self.history.positions().iter().rev().skip(1).map(Board::position)
    }

    pub(super) fn last_slide(&self) -> Option<Slide> {
        self.history.last_slide()
    }

    pub(super) fn analysis(&self) -> Option<&Analysis> {
        self.analyses.get(&(self.history.moves().len(), self.board()))
    }

    pub(super) fn remember(&mut self, analysis: Analysis) {
        self.analyses.insert((self.history.moves().len(), self.board()), analysis);
    }

    /// What the player has been told to play now.
    pub(super) fn advice(&self) -> Option<Slide> {
        let wanted = self.board().to_move() == Colour::Red && self.ending().is_none();
        if wanted { self.analysis()?.best } else { None }
    }

    /// The game as it stands if the advice has been followed.
    pub(super) fn assumed(&self) -> History<Board> {
        let mut history = self.history.clone();
        if let Some(advice) = self.advice() {
            history.play(advice.as_move()).expect("advice is a legal move");
        }
        history
    }

    pub(super) fn seagull_plays(&mut self, chosen: Move) -> Result<Slide, String> {
        self.play_on(self.assumed(), chosen)
    }

    /// The player's move takes the place of the advice, or of the move that they named before.
    pub(super) fn player_plays(&mut self, chosen: Move) -> Result<Slide, String> {
        let mut history = self.history.clone();
        if self.board().to_move() == Colour::Blue && history.undo().is_none() {
            return Err("It is the seagull's move. If it is yours, type turn red.".to_owned());
        }
        self.play_on(history, chosen)
    }

    fn play_on(&mut self, mut history: History<Board>, chosen: Move) -> Result<Slide, String> {
        if history.ending().is_some() {
            return Err(GAME_OVER.to_owned());
        }
        let board = history.position();
        let slide = board.slide(chosen).map_err(|cause| cause.explain(&board))?;
        history.play(chosen).map_err(|_| GAME_OVER)?;
        self.history = history;
        Ok(slide)
    }

    /// Takes back the last move that was typed. False if there is none.
    pub(super) fn undo(&mut self) -> bool {
        if self.history.undo().is_none() {
            return false;
        }
        // Advice that was followed was never typed, so it goes with the reply to it.
        if self.board().to_move() == Colour::Blue && self.history.undo().is_some() && !self.redoes_advice() {
            self.history.redo();
        }
        true
    }

    /// The reverse of [`undo`](Self::undo).
    pub(super) fn redo(&mut self) -> bool {
        if self.redoes_advice() && self.history.undone().len() > 1 {
            self.history.redo();
        }
        self.history.redo().is_some()
    }

    fn redoes_advice(&self) -> bool {
        self.advice().is_some_and(|advice| self.history.undone().first() == Some(&advice.as_move()))
    }
}
