//! The steps of writing an account, and the account of a position. `one_move` has that of a move.

use super::account::Account;
use super::point::{Point, Why};
use super::why::{TACTICS, Tier, follow_up, why_lost};
use crate::connect4::coach::mark::Mark;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, Position};
use crate::connect4::solver::{Search, SolveError};
use crate::{Outcome, Status};

/// The best columns that are proven, the most central first, and what they lead to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best<'a> {
    pub columns: &'a [Column],
    pub bounds: Bounds,
}

/// Moves that end in a position which is lost for the side to move.
#[derive(Clone)]
pub(super) struct WinningLine {
    pub moves: Vec<Column>,
    /// The most plies from the start of `moves` to the end of the game.
    pub plies: usize,
}

/// A winning line with the reason why it wins.
pub(super) struct Reasoned {
    pub moves: Vec<Column>,
    pub why: Vec<Why>,
}

/// Writes one account.
pub(super) struct AccountWriter<'a, 's> {
    pub search: &'a mut Search<'s>,
    pub account: Account,
    /// Whether the limits may have kept a reason from being found.
    pub may_lack_a_reason: bool,
}

impl<'a, 's> AccountWriter<'a, 's> {
    pub(super) fn write(
        search: &'a mut Search<'s>,
        position: Position,
        say_all: impl FnOnce(&mut Self) -> Result<(), SolveError>,
    ) -> Result<Account, BookError> {
        let mut writer = Self { search, account: Account::empty(position), may_lack_a_reason: false };
        let mut said = say_all(&mut writer);
        if writer.may_lack_a_reason {
            said = said.and(writer.search.stop_at_limits(position));
        }
        match said {
            Ok(()) => {}
            Err(SolveError::Book(damage)) => return Err(damage),
            Err(_) => writer.say(Point::OutOfTime),
        }
        Ok(writer.account)
    }

    pub(super) fn position(&mut self, best: Best) -> Result<(), SolveError> {
        let position = self.account.position;
        self.say(Point::Verdict(best.bounds));
        if position.status() != Status::Playing {
            return Ok(());
        }
        if best.bounds.outcome() == Some(Outcome::Loss) {
            self.lost_position(best)?;
        } else {
            self.say_must_block();
            let Some(&first) = best.columns.first() else { return Err(stopped(best.bounds)) };
            if best.bounds.outcome() == Some(Outcome::Win) {
                return self.won_position(best);
            }
            self.say(Point::Best(best.columns.to_vec(), best.bounds));
            self.drawing(first, best.columns.len() == 1, 0)?;
        }
        let hardest = self.search.hardest_columns(position)?;
        self.account.points.extend((!hardest.is_empty()).then_some(Point::Hardest(hardest)));
        Ok(())
    }

    fn lost_position(&mut self, best: Best) -> Result<(), SolveError> {
        let line =
            WinningLine { moves: Vec::new(), plies: self.account.position.plies_left(best.bounds.high) };
        let tactic = self.first_reason(std::slice::from_ref(&line), &TACTICS);
        let names_the_block =
            |tactic: &Reasoned| matches!(tactic.why[0], Why::Double(..) | Why::Stacked(_) | Why::Run(_));
        if !tactic.as_ref().is_some_and(names_the_block) {
            self.say_must_block();
        }
        match tactic {
            Some(tactic) => self.conclude(tactic),
            None => self.win_by_plan(&line, 0, None),
        }
    }

    fn won_position(&mut self, best: Best) -> Result<(), SolveError> {
        let lines: Vec<_> = best.columns.iter().map(|&column| self.winning(column, best.bounds)).collect();
        let tactic = self.first_reason(&lines, &TACTICS);
        let column = tactic.as_ref().map_or(best.columns[0], |tactic| tactic.moves[0]);
        self.say(Point::Best(vec![column], best.bounds));
        match tactic {
            Some(tactic) => self.conclude(tactic),
            None => self.win_by_plan(&lines[0], 0, None),
        }
    }

    pub(super) fn say(&mut self, point: Point) {
        self.account.points.push(point);
    }

    pub(super) fn say_must_block(&mut self) {
        let position = self.account.position;
        let other = !position.to_move();
        if let [threat] = Mark::all(position, other, position.open_threats_of(other))[..]
            && !position.can_win_at_once()
        {
            self.say(Point::MustBlock(threat));
        }
    }

    pub(super) fn winning(&self, column: Column, bounds: Bounds) -> WinningLine {
        WinningLine { moves: vec![column], plies: self.account.position.plies_left(bounds.low) }
    }

    pub(super) fn after(&self, moves: &[Column]) -> Position {
        moves.iter().copied().fold(self.account.position, Position::play_unchecked)
    }

    /// The easiest reason that any of `lines` has.
    pub(super) fn first_reason(&mut self, lines: &[WinningLine], tiers: &[Tier]) -> Option<Reasoned> {
        tiers.iter().find_map(|&tier| {
            lines.iter().find_map(|WinningLine { moves, plies }| {
                let why = why_lost(self.after(moves), plies - moves.len(), tier, self.search);
                self.may_lack_a_reason |= tier != Tier::Forcing && self.search.limits().reached();
                Some(Reasoned { moves: moves.clone(), why: why? })
            })
        })
    }

    /// Gives a reason, and the line that shows it.
    pub(super) fn conclude(&mut self, Reasoned { mut moves, why }: Reasoned) -> Result<(), SolveError> {
        let (winner, is_after_a_move) = (!self.after(&moves).to_move(), !moves.is_empty());
        if let Some(Why::Run(steps)) = why.first() {
            moves.extend(steps.iter().flat_map(|(block, next)| [block.column, *next]));
        }
        for (at, why) in why.into_iter().enumerate() {
            self.say(Point::Wins { winner, is_later: is_after_a_move || at > 0, why });
        }
        self.show_line(&moves)
    }

    /// For a win that has no tactic: the first plan along `line`, from `skipped` moves in. If that plan is
    /// further off, a threat that decides the game is named before it, after the point that `leads_there`.
    pub(super) fn win_by_plan(
        &mut self,
        line: &WinningLine,
        skipped: usize,
        leads_there: Option<Point>,
    ) -> Result<(), SolveError> {
        self.show_line(&line.moves)?;
        let plan = self.plan_on_line(skipped)?;
        let is_at_hand = matches!(&plan, Some(Point::Plan(ahead)) if ahead.after.len() <= line.moves.len());
        if !is_at_hand && let Some(deciding) = self.first_reason(std::slice::from_ref(line), &[Tier::Deep]) {
            self.account.points.extend(leads_there);
            self.conclude(deciding)?;
        }
        self.account.points.extend(plan);
        Ok(())
    }

    /// The first plan along the account's line, from `skipped` moves in.
    pub(super) fn plan_on_line(&mut self, skipped: usize) -> Result<Option<Point>, SolveError> {
        let Some(way) = self.account.line.get(..skipped) else { return Ok(None) };
        let Some(mut ahead) = self.search.first_plan(self.after(way))? else { return Ok(None) };
        ahead.after = [way, &ahead.after].concat();
        Ok(Some(Point::Plan(Box::new(ahead))))
    }

    /// For a `column` that draws, and is named alone or not. A plan is looked for from `skipped` moves in.
    pub(super) fn drawing(
        &mut self,
        column: Column,
        is_named: bool,
        skipped: usize,
    ) -> Result<(), SolveError> {
        let (position, next) = (self.account.position, self.after(&[column]));
        let reason = if !position.has_room(position.to_move()) && !position.has_room(next.to_move()) {
            Some(Point::NoRoom)
        } else if is_named && next.empty_cells() > 2 {
            follow_up(next).map(|(pairing, ..)| Point::Holds(pairing))
        } else {
            None
        };
        let needs_a_plan = reason.is_none();
        self.account.points.extend(reason);
        self.show_line(&[column])?;
        if needs_a_plan {
            let plan = self.plan_on_line(skipped)?;
            self.account.points.extend(plan);
        }
        Ok(())
    }

    pub(super) fn show_line(&mut self, moves: &[Column]) -> Result<(), SolveError> {
        // These stay if the search is stopped.
        self.account.line = moves.to_vec();
        self.account.line = self.with_best_play(moves)?;
        Ok(())
    }

    /// `moves`, and best play from there to the end.
    pub(super) fn with_best_play(&mut self, moves: &[Column]) -> Result<Vec<Column>, SolveError> {
        let onward = self.search.best_line(self.after(moves))?;
        let line = [moves, &onward].concat();
        let ends_in_a_win = onward.len() > 1 && self.after(&line).status() == Status::Won;
        let Some((start, &[any, _])) = line.split_last_chunk().filter(|_| ends_in_a_win) else {
            return Ok(line);
        };
        // Every last move loses alike, but a person would still block.
        let lost = self.after(start);
        let winner = !lost.to_move();
        let block = lost.columns_of(lost.open_threats_of(winner)).next().unwrap_or(any);
        let end = lost.play_unchecked(block);
        Ok(start
            .iter()
            .copied()
            .chain([block])
            .chain(end.columns_of(end.open_threats_of(winner)).take(1))
            .collect())
    }
}

pub(super) fn stopped(bounds: Bounds) -> SolveError {
    SolveError::Stopped { bounds, best_guess: None }
}
