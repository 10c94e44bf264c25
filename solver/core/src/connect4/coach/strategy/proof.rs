//! The proof that a strategy wins. It knows the rules of the game, and nothing of books or scores.

use thiserror::Error;

use super::{Answer, Entry, Strategy, next_turns};
use crate::connect4::coach::plan::{Checker, Task};
use crate::connect4::rules::Moves;
use crate::connect4::solver::Memos;
use crate::{Limits, Status, sys};

/// Why a strategy is no proof of a win. Each case holds the game that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The defender can reach a position that has no entry.
    #[error("it has no answer to \"{0}\"")]
    Unanswered(Box<Moves>),
    /// Its moves lead to a draw, or let the defender win at once.
    #[error("after \"{0}\" the other side has a draw or a win")]
    Escaped(Box<Moves>),
    /// Some defence beats the plan that starts there.
    #[error("its plan for \"{0}\" does not win")]
    BeatenPlan(Box<Moves>),
    /// No game leads to this entry, so nothing shows that it is right.
    #[error("it has an answer to \"{0}\", which it never reaches")]
    Unreached(Box<Moves>),
}

impl Strategy {
    /// Plays it against every defence, on all cores.
    pub fn verify(&self) -> Result<(), Flaw> {
        self.verify_moves()?;
        let threads = sys::cores();
        let (memos, limits) = (Memos::new(threads as u64), Limits::none());
        let verify_plan = |(): &mut (), place: usize| {
            let Entry { moves, answer: Answer::Plan(number) } = self.entries[place] else { return Ok(()) };
            let checker = memos
                .lend(&limits)
                .map(|table| Checker::new(Task::win(moves.position()), table, Limits::none()));
            let wins = checker.is_some_and(|mut checker| checker.check(self.plans[number]).is_ok());
            if wins { Ok(()) } else { Err(Flaw::BeatenPlan(moves.into())) }
        };
        sys::share_out((self.entries.len(), threads), || (), verify_plan, &mut |_| ())
    }

    /// Follows its moves against every defence, as far as the plans.
    fn verify_moves(&self) -> Result<(), Flaw> {
        let mut is_reached = vec![false; self.entries.len()];
        let mut waiting = self.defences(self.root)?;
        while let Some(game) = waiting.pop() {
            let place = self.places.get(&game.position().canonical_key());
            let &place = place.ok_or_else(|| Flaw::Unanswered(game.into()))?;
            if !is_reached[place]
                && let Entry { moves, answer: Answer::Move(column) } = self.entries[place]
            {
                waiting.extend(self.defences(moves.with(column))?);
            }
            is_reached[place] = true;
        }
        let unreached = is_reached.iter().position(|&is_reached| !is_reached);
        unreached.map_or(Ok(()), |place| Err(Flaw::Unreached(self.entries[place].moves.into())))
    }

    /// The games after `moves` that need an entry.
    fn defences(&self, moves: Moves) -> Result<Vec<Moves>, Flaw> {
        let position = moves.position();
        let is_defended = position.to_move() != self.side && position.can_win_at_once();
        let turns = next_turns(moves, self.side);
        let is_drawn = |game: &Moves| game.position().status() == Status::Drawn;
        if is_defended || is_drawn(&moves) || turns.iter().any(is_drawn) {
            return Err(Flaw::Escaped(moves.into()));
        }
        Ok(turns)
    }
}
