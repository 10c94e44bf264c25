//! Choosing what to say about one move.

use super::point::Point;
use super::why::{TACTICS, Tier, needs};
use super::writer::{AccountWriter, Best, Reasoned, WinningLine, stopped};
use crate::Outcome;
use crate::connect4::coach::mark::Mark;
use crate::connect4::rules::{Bounds, Column, Score};
use crate::connect4::solver::SolveError;
use crate::short_sort::ShortSort;

/// Of two wins that take so many plies, the shorter is no easier to see.
const LONG_WIN: usize = 10;

/// What a move is compared with.
#[derive(Clone, Copy, Debug)]
pub(super) enum ComparedWith<'a> {
    /// The best ones, which it may be among.
    Best(Best<'a>),
    /// A better one, which must not be given away.
    Secret,
    /// The other worse ones, in a list that has room only for a reason that is quickly told.
    Others,
}

/// What is known of the move before any reason is looked for.
struct Played<'a> {
    column: Column,
    outcome: Outcome,
    /// The moves to name as better.
    better: Option<Best<'a>>,
    is_worse: bool,
    /// The threat with which the other side then wins at once.
    fatal: Option<Mark>,
    /// The other side's best answer, where that shows what is wrong with the move.
    reply: Option<Column>,
    /// The win that follows it: the other side's, or its own if no move wins sooner.
    win: Option<WinningLine>,
}

impl AccountWriter<'_, '_> {
    pub(super) fn column(
        &mut self,
        column: Column,
        bounds: Bounds,
        compared_with: ComparedWith,
    ) -> Result<(), SolveError> {
        let better = match compared_with {
            ComparedWith::Best(best) if !best.columns.is_empty() && best.bounds.low > bounds.high => {
                Some(best)
            }
            _ => None,
        };
        self.say(Point::Result(column, bounds));
        self.account.line = vec![column];
        // These stay if the search is stopped.
        self.account.move_line = Some(vec![column]);
        self.account.better_line = better.map(|best| vec![best.columns[0]]);

        let is_worse = better.is_some() || !matches!(compared_with, ComparedWith::Best(_));
        let played = self.played(column, bounds, better, is_worse)?;
        self.give_reason(&played, compared_with)?;

        let line = self.account.line.clone();
        if line[0] == column {
            self.account.points.extend(better.map(|best| Point::Better(best.columns.to_vec(), best.bounds)));
            self.account.move_line = Some(line);
            self.account.better_line =
                better.map(|best| self.with_best_play(&best.columns[..1])).transpose()?;
        } else {
            self.account.better_line = Some(line);
            self.account.move_line = Some(self.with_best_play(&[column])?);
        }
        Ok(())
    }

    fn played<'b>(
        &mut self,
        column: Column,
        bounds: Bounds,
        better: Option<Best<'b>>,
        is_worse: bool,
    ) -> Result<Played<'b>, SolveError> {
        let outcome = bounds.outcome().ok_or(stopped(bounds))?;
        let next = self.after(&[column]);
        let wins_at_once = if outcome == Outcome::Loss { next.open_threats_of(next.to_move()) } else { 0 };
        let fatal = Mark::all(next, next.to_move(), wins_at_once).first().copied();
        let has_reply =
            outcome == Outcome::Loss || (is_worse && (outcome == Outcome::Draw || better.is_none()));
        let reply = match fatal {
            Some(threat) => Some(threat.column),
            None => has_reply.then(|| self.search.proven_best_move(next)).transpose()?,
        };
        let win = match reply {
            Some(reply) if outcome == Outcome::Loss => {
                let plies = self.account.position.plies_left(bounds.high);
                Some(WinningLine { moves: vec![column, reply], plies })
            }
            _ => (outcome == Outcome::Win && !is_worse).then(|| self.winning(column, bounds)),
        };
        Ok(Played { column, outcome, better, is_worse, fatal, reply, win })
    }

    /// Tells what the move leads to, or what it lets slip, whichever is easier to see.
    fn give_reason(&mut self, played: &Played, compared_with: ComparedWith) -> Result<(), SolveError> {
        let is_brief = matches!(compared_with, ComparedWith::Others);
        let &Played { column, fatal, reply, .. } = played;
        let missed = self.missed_wins(played);
        let mut lines: Vec<_> = played.win.iter().chain(&missed).cloned().collect();
        lines.sort_few_by_key(|line| line.plies.min(LONG_WIN));
        let tactic = self.first_reason(&lines, if is_brief { &[Tier::Forcing] } else { &TACTICS });

        let answer = match fatal {
            Some(threat) if threat.column == column => Some(Point::UnderThreat(threat)),
            Some(threat) => Some(Point::Unblocked(threat)),
            None => reply.map(Point::Reply),
        };
        match tactic {
            Some(tactic) if tactic.moves[0] != column => self.missed_tactic(played, answer, tactic),
            Some(tactic) if fatal.is_none() => {
                self.account.points.extend(answer);
                self.conclude(tactic)
            }
            None if fatal.is_none() && matches!(compared_with, ComparedWith::Best(_)) => {
                self.without_tactic(played, missed.first())
            }
            _ => {
                self.account.points.extend(answer);
                self.show_line(&[&[column], reply.as_slice()].concat())
            }
        }
    }

    fn missed_wins(&self, played: &Played) -> Vec<WinningLine> {
        let Some(best) = played.better.filter(|best| best.bounds.low > Score::DRAW) else {
            return Vec::new();
        };
        best.columns.iter().map(|&column| self.winning(column, best.bounds)).collect()
    }

    fn missed_tactic(
        &mut self,
        played: &Played,
        answer: Option<Point>,
        tactic: Reasoned,
    ) -> Result<(), SolveError> {
        let answer = self.spent_threat(played).or(answer);
        self.account.points.extend(answer);
        self.say_better(played, tactic.moves[0]);
        self.conclude(tactic)
    }

    fn without_tactic(&mut self, played: &Played, missed: Option<&WinningLine>) -> Result<(), SolveError> {
        let column = played.column;
        match (played.outcome, &played.win, missed) {
            (Outcome::Loss, Some(win), _) => {
                let replies = self.right_replies(played)?;
                self.say(replies);
                self.win_by_plan(win, 1, played.reply.map(Point::Reply))
            }
            (_, Some(win), _) => self.win_by_plan(win, 1, None),
            (Outcome::Draw, _, Some(missed)) => {
                let answer = self.spent_threat(played).map_or_else(|| self.right_replies(played), Ok)?;
                self.say(answer);
                self.say_better(played, missed.moves[0]);
                self.win_by_plan(missed, 0, None)
            }
            (Outcome::Draw, ..) if !played.is_worse => {
                self.say_must_block();
                // Right after the move, a plan would be the other side's.
                self.drawing(column, true, 2)
            }
            (Outcome::Win, _, Some(_)) => {
                self.show_line(&[column])?;
                let plan = self.plan_on_line(1)?;
                self.account.points.extend(plan);
                Ok(())
            }
            // The time ran out before the better move was proven to win.
            _ => {
                self.account.points.extend(played.reply.map(Point::Reply));
                self.show_line(&[column])
            }
        }
    }

    fn say_better(&mut self, played: &Played, column: Column) {
        self.account.points.extend(played.better.map(|best| Point::Better(vec![column], best.bounds)));
    }

    /// Which of the other side's replies keep its win or its draw.
    fn right_replies(&mut self, played: &Played) -> Result<Point, SolveError> {
        let (next, outcome) = (self.after(&[played.column]), -played.outcome);
        let least = if outcome == Outcome::Win { Score(1) } else { Score::DRAW };
        let mut right = Vec::new();
        for (reply, after) in next.children() {
            if self.search.move_reaches(after, least)? {
                right.push(reply);
            }
        }
        Ok(Point::Replies { right, open: next.legal_columns().count(), outcome })
    }

    /// The threat that the move lets the other side block, if every way to win needs it.
    fn spent_threat(&mut self, played: &Played) -> Option<Point> {
        let position = self.account.position;
        let (mover, above) = (position.to_move(), position.landing(played.column) << 1);
        let threat = *Mark::all(position, mover, position.threats_of(mover) & above).first()?;
        if played.reply != Some(played.column) || played.fatal.is_some() || position.can_win_at_once() {
            return None;
        }
        let is_needed = position.safe_moves().all(|(_, next)| needs(next, threat, self.search));
        self.may_lack_a_reason |= !is_needed && self.search.limits().reached();
        is_needed.then_some(Point::Spent(threat))
    }
}
