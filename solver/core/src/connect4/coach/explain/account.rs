//! Choosing what to say about a position, or about one move in it.

use super::point::{Mark, Point, Reason, Why};
use super::tactics::safe_moves;
use super::why::{Tier, follow_up, needs, why_lost};
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, Position, Score};
use crate::connect4::solver::{Search, SolveError};
use crate::{Outcome, Status};

const ALL_TIERS: [Tier; 3] = [Tier::Forcing, Tier::Short, Tier::Deep];
/// Of two wins that take so many plies, the shorter is no easier to see.
const LONG_WIN: usize = 10;

/// A few sentences on a position or a move, each of them proven, with the cells and the line that they speak
/// of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub(super) position: Position,
    pub(super) points: Vec<Point>,
    line: Vec<Column>,
}

impl Account {
    /// The kind of its reason. `None` if it has no short one, and only shows the line.
    pub fn reason(&self) -> Option<Reason> {
        // A block that has to be made is the reason only where nothing says more.
        self.points.iter().filter_map(Point::reason).min_by_key(|&reason| reason == Reason::ForcedBlock)
    }

    /// The cells that its sentences speak of. Some become threats only along the line.
    pub fn marks(&self) -> Vec<Mark> {
        let all: Vec<_> = self.points.iter().flat_map(Point::marks).collect();
        all.iter()
            .enumerate()
            .filter(|&(at, mark)| !all[..at].contains(mark))
            .map(|(_, &mark)| mark)
            .collect()
    }

    /// The moves that show it, from the position to the end of the game. All but the first are best play.
    /// It is cut short where a limit ended the search.
    pub fn line(&self) -> &[Column] {
        &self.line
    }

    /// Whether no limit cut it short.
    pub fn is_complete(&self) -> bool {
        !self.points.contains(&Point::OutOfTime)
    }
}

/// The best columns that are proven, and what they lead to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best<'a> {
    pub columns: &'a [Column],
    pub bounds: Bounds,
}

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

/// Moves that end in a position which is lost for the side to move.
struct WinningLine {
    moves: Vec<Column>,
    /// The most plies from the start of `moves` to the end of the game.
    plies: usize,
}

/// Writes one account.
pub(super) struct AccountWriter<'a, 's> {
    search: &'a mut Search<'s>,
    account: Account,
    /// Whether the limits may have kept a reason from being found.
    may_lack_a_reason: bool,
}

impl<'a, 's> AccountWriter<'a, 's> {
    pub(super) fn write(
        search: &'a mut Search<'s>,
        position: Position,
        say_all: impl FnOnce(&mut Self) -> Result<(), SolveError>,
    ) -> Result<Account, BookError> {
        let account = Account { position, points: Vec::new(), line: Vec::new() };
        let mut writer = Self { search, account, may_lack_a_reason: false };
        match say_all(&mut writer) {
            Err(SolveError::Book(damage)) => return Err(damage),
            Ok(()) if !writer.may_lack_a_reason => {}
            _ => writer.say(Point::OutOfTime),
        }
        Ok(writer.account)
    }

    pub(super) fn position(&mut self, best: Best) -> Result<(), SolveError> {
        let position = self.account.position;
        self.say(Point::Verdict(best.bounds));
        if position.status() != Status::Playing {
            return Ok(());
        }
        let outcome = best.bounds.outcome();
        if outcome == Some(Outcome::Loss) {
            let line = WinningLine { moves: Vec::new(), plies: position.plies_left(best.bounds.high) };
            let found = self.first_reason(&[line], &ALL_TIERS);
            if !matches!(
                found.as_ref().map(|(_, why)| &why[0]),
                Some(Why::Double(..) | Why::Stacked(_) | Why::Run(_))
            ) {
                self.say_must_block();
            }
            self.conclude(&[], found.map(|(_, why)| why), &ALL_TIERS)?;
        } else {
            self.say_must_block();
            let Some(&first) = best.columns.first() else { return Err(stopped(best.bounds)) };
            if outcome == Some(Outcome::Win) {
                let lines: Vec<_> =
                    best.columns.iter().map(|&column| self.winning(column, best.bounds)).collect();
                let (at, why) = self.first_reason(&lines, &ALL_TIERS).unzip();
                let column = best.columns[at.unwrap_or_default()];
                self.say(Point::Best(vec![column], best.bounds));
                return self.conclude(&[column], why, &ALL_TIERS);
            }
            self.say(Point::Best(best.columns.to_vec(), best.bounds));
            self.drawing(first, best.columns.len() == 1)?;
        }
        let hardest = self.search.hardest_columns(position)?;
        self.account.points.extend((!hardest.is_empty()).then_some(Point::Hardest(hardest)));
        Ok(())
    }

    pub(super) fn column(
        &mut self,
        column: Column,
        bounds: Bounds,
        compared_with: ComparedWith,
    ) -> Result<(), SolveError> {
        let position = self.account.position;
        let tiers =
            if matches!(compared_with, ComparedWith::Others) { &ALL_TIERS[..1] } else { &ALL_TIERS[..] };
        let (best, is_worse) = match compared_with {
            ComparedWith::Best(best) if !best.columns.is_empty() && best.bounds.low > bounds.high => {
                (Some(best), true)
            }
            ComparedWith::Best(_) => (None, false),
            ComparedWith::Secret | ComparedWith::Others => (None, true),
        };
        self.say(Point::Result(column, bounds));
        self.account.line = vec![column];
        let Some(outcome) = bounds.outcome() else { return Err(stopped(bounds)) };
        let next = position.play_unchecked(column);
        let wins_at_once = if outcome == Outcome::Loss { next.open_threats_of(next.to_move()) } else { 0 };
        let fatal = Mark::all(next, next.to_move(), wins_at_once).first().copied();
        let reply = match fatal {
            Some(threat) => Some(threat.column),
            None if outcome == Outcome::Loss
                || (is_worse && (outcome == Outcome::Draw || best.is_none())) =>
            {
                Some(self.search.best_move(next)?)
            }
            None => None,
        };

        // What the move lets the other side do, and what it lets slip: the one that is easier to see is told
        // last.
        let own = match reply {
            Some(reply) if outcome == Outcome::Loss => {
                Some(WinningLine { moves: vec![column, reply], plies: position.plies_left(bounds.high) })
            }
            _ => (outcome == Outcome::Win && !is_worse).then(|| self.winning(column, bounds)),
        };
        let mut lines = Vec::from_iter(own);
        if let Some(best) = best
            && best.bounds.low > Score::DRAW
        {
            lines.extend(best.columns.iter().map(|&missed| self.winning(missed, best.bounds)));
        }
        lines.sort_by_key(|line| line.plies.min(LONG_WIN));
        let found = self.first_reason(&lines, tiers).map(|(at, why)| (&lines[at].moves[..], why));
        let better = |columns: &[Column]| best.map(|best| Point::Better(columns.to_vec(), best.bounds));

        self.account.points.extend(match fatal {
            Some(threat) if threat.column == column => Some(Point::UnderThreat(threat)),
            Some(threat) => Some(Point::Unblocked(threat)),
            None => reply.map(Point::Reply),
        });
        match found {
            Some((moves, why)) if moves[0] != column => {
                self.say_spent(column);
                self.account.points.extend(better(&moves[..1]));
                return self.conclude(moves, Some(why), tiers);
            }
            _ if fatal.is_some() => self.account.line.extend(reply),
            None if outcome == Outcome::Win && is_worse => self.show_line(&[column])?,
            _ if outcome == Outcome::Draw && reply.is_none() => {
                self.say_must_block();
                self.drawing(column, true)?;
            }
            found => {
                self.conclude(&[&[column], reply.as_slice()].concat(), found.map(|(_, why)| why), tiers)?;
            }
        }
        self.account.points.extend(best.and_then(|best| better(best.columns)));
        Ok(())
    }

    fn say(&mut self, point: Point) {
        self.account.points.push(point);
    }

    fn say_must_block(&mut self) {
        let position = self.account.position;
        let other = !position.to_move();
        if let [threat] = Mark::all(position, other, position.open_threats_of(other))[..]
            && position.open_threats_of(!other) == 0
        {
            self.say(Point::MustBlock(threat));
        }
    }

    /// Where `column` lets the other side block a threat that every way to win needs.
    fn say_spent(&mut self, column: Column) {
        let position = self.account.position;
        let (mover, above) = (position.to_move(), position.landing(column) << 1);
        if let [threat] = Mark::all(position, mover, position.threats_of(mover) & above)[..]
            && self.account.points.last() == Some(&Point::Reply(column))
            && position.open_threats_of(mover) == 0
        {
            if safe_moves(position).all(|(_, next)| needs(next, threat, self.search)) {
                self.account.points.pop();
                self.say(Point::Spent(threat));
            } else {
                self.may_lack_a_reason |= self.search.limits().reached();
            }
        }
    }

    fn winning(&self, column: Column, bounds: Bounds) -> WinningLine {
        WinningLine { moves: vec![column], plies: self.account.position.plies_left(bounds.low) }
    }

    fn after(&self, moves: &[Column]) -> Position {
        moves.iter().copied().fold(self.account.position, Position::play_unchecked)
    }

    /// The easiest reason that any of `lines` has, with the index of that line.
    fn first_reason(&mut self, lines: &[WinningLine], tiers: &[Tier]) -> Option<(usize, Vec<Why>)> {
        tiers.iter().find_map(|&tier| {
            let tried = lines.iter().enumerate().take(if tier == Tier::Deep { 2 } else { usize::MAX });
            tried.into_iter().find_map(|(at, WinningLine { moves, plies })| {
                let why = why_lost(self.after(moves), plies - moves.len(), tier, self.search);
                self.may_lack_a_reason |= tier != Tier::Forcing && self.search.limits().reached();
                Some((at, why?))
            })
        })
    }

    /// Gives `why` the position after `moves` is lost, and the line.
    fn conclude(
        &mut self,
        moves: &[Column],
        why: Option<Vec<Why>>,
        tiers: &[Tier],
    ) -> Result<(), SolveError> {
        let (winner, why) = (!self.after(moves).to_move(), why.unwrap_or_default());
        self.account.line = moves.to_vec();
        if let Some(Why::Run(steps)) = why.first() {
            self.account.line.extend(steps.iter().flat_map(|(block, next)| [block.column, *next]));
        }
        let is_deep = matches!(why.first(), None | Some(Why::Deciding(_) | Why::Zugzwang));
        let has_none = why.is_empty();
        for (at, why) in why.into_iter().enumerate() {
            self.say(Point::Wins { winner, is_later: !moves.is_empty() || (at > 0 && !is_deep), why });
        }
        let ending = self.finish_line()?;
        if tiers.contains(&Tier::Deep) && is_deep {
            if self.search.limits().reached() {
                return Err(stopped(Score::DRAW.into()));
            }
            if has_none {
                self.say(Point::NoShortReason);
            }
            self.account.points.extend(ending.map(Point::Ending));
        }
        Ok(())
    }

    /// For a `column` that draws, and is named alone or not.
    fn drawing(&mut self, column: Column, is_named: bool) -> Result<(), SolveError> {
        let (position, next) = (self.account.position, self.after(&[column]));
        let has_room = |discs: u128| position.rules().has_line(position.size().board() & !discs);
        if !has_room(position.mover()) && !has_room(position.opponent()) {
            self.say(Point::NoRoom);
        } else if is_named
            && next.empty_cells() > 2
            && let Some((pairing, ..)) = follow_up(next)
        {
            self.say(Point::Holds(pairing));
        }
        self.show_line(&[column])
    }

    fn show_line(&mut self, moves: &[Column]) -> Result<(), SolveError> {
        self.account.line = moves.to_vec();
        self.finish_line().map(drop)
    }

    /// Adds best play to the line. Returns the threat that the loser has to play under at the end, if it has.
    fn finish_line(&mut self) -> Result<Option<Mark>, SolveError> {
        let onward = self.search.best_line(self.after(&self.account.line))?;
        let line = [&self.account.line[..], &onward].concat();
        let ends_in_a_win = onward.len() > 1 && self.after(&line).status() == Status::Won;
        let Some((start, [any, _])) = (if ends_in_a_win { line.split_last_chunk() } else { None }) else {
            self.account.line = line;
            return Ok(None);
        };
        // Every last move loses alike, but a person would still block.
        let lost = self.after(start);
        let winner = !lost.to_move();
        let block = lost.columns_of(lost.open_threats_of(winner)).next();
        let end = lost.play_unchecked(block.unwrap_or(*any));
        let win = Mark::all(end, winner, end.open_threats_of(winner))[0];
        self.account.line = [start, &[block.unwrap_or(*any), win.column]].concat();
        Ok(block.is_none().then_some(win))
    }
}

fn stopped(bounds: Bounds) -> SolveError {
    SolveError::Stopped { bounds, best_guess: None }
}
