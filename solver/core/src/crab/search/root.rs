//! The moves of the position asked about: searched ever deeper, and then looked up in a table.

use std::cmp::Reverse;

use super::Question;
use super::advice::Appeal;
use super::proof::{Prover, Stopped};
use crate::Status;
use crate::crab::table::{Coverage, Fate};
use crate::crab::{Analysis, Board, Caveat, Position, Slide, Table, TableError, Verdict};
use crate::short_sort::ShortSort;

/// A shorter win is within the untimed search by the winner's next turn.
const LONG_WIN: usize = 14;

/// A legal move and what is known about it.
#[derive(Clone, Debug)]
struct Candidate {
    slide: Slide,
    after: Position,
    /// An undecided verdict here is a table's, and no search can improve on it.
    proven: Option<Verdict>,
    /// It does not lose within this many plies, an even number.
    safe: usize,
    appeal: Appeal,
    /// Whether it is the drawing move of the coach's lines, which goes before any other.
    is_on_line: bool,
}

impl Candidate {
    fn new(board: &Board, slide: Slide, earlier: &[Position]) -> Self {
        let after = board.after(slide).position();
        let proven = match after.status() {
            Status::Playing => None,
            Status::Won => Some(Verdict::Win { plies: 1 }),
            Status::Drawn => Some(Verdict::Draw { plies: 1 }),
        };
        Self { slide, after, proven, safe: 0, appeal: Appeal::new(after, earlier), is_on_line: false }
    }

    /// Finds out whether it loses within `plies`, and if so exactly how soon.
    fn check_safety(&mut self, prover: &mut Prover, plies: usize) -> Result<(), Stopped> {
        while self.proven.is_none() && self.safe < plies {
            let plies = self.safe + 2;
            if prover.mover_wins(self.after, plies / 2)? {
                self.proven = Some(Verdict::Loss { plies });
            } else {
                self.safe = plies;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Root {
    board: Board,
    every_move: bool,
    candidates: Vec<Candidate>,
    /// The plies searched in full: no undecided move wins within them, and, unless the position is
    /// decided, some move does not lose within them.
    depth: usize,
    /// The horizon of the complete table that has shown some move to draw without end.
    endless_depth: Option<usize>,
    /// Whether the table that settled it cannot lead the way through a long win.
    may_lose_sight: bool,
}

impl Root {
    pub(super) fn new(board: &Board, question: &Question) -> Self {
        let candidates: Vec<_> =
            board.slides().map(|slide| Candidate::new(board, slide, &question.earlier)).collect();
        let depth = usize::from(!candidates.is_empty());
        let (board, every_move) = (*board, question.every_move);
        let mut root =
            Self { board, every_move, candidates, depth, endless_depth: None, may_lose_sight: false };
        root.sort();
        root
    }

    /// Whether searching up to `max_depth` can tell more.
    pub(super) fn goes_on(&self, max_depth: usize) -> bool {
        let mut asked = self.candidates.iter().take(if self.every_move { usize::MAX } else { 1 });
        self.depth < max_depth && asked.any(|candidate| candidate.proven.is_none())
    }

    /// Searches one ply deeper at a time, until there is a proof, `max_depth` is reached or the prover stops.
    pub(super) fn deepen(&mut self, prover: &mut Prover, max_depth: usize) {
        while self.goes_on(max_depth) {
            let plies = self.depth + 1;
            let result =
                if plies % 2 == 1 { self.seek_win(prover, plies) } else { self.seek_safety(prover, plies) };
            self.depth += usize::from(result.is_ok());
            self.sort();
            if result.is_err() {
                return;
            }
        }
    }

    fn seek_win(&mut self, prover: &mut Prover, plies: usize) -> Result<(), Stopped> {
        let every_move = self.every_move;
        for candidate in self.undecided() {
            if prover.last_mover_wins(candidate.after, plies / 2)? {
                candidate.proven = Some(Verdict::Win { plies });
                if !every_move {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Proving one move safe costs a fraction of proving them all, so only the favourite goes the whole way.
    fn seek_safety(&mut self, prover: &mut Prover, plies: usize) -> Result<(), Stopped> {
        // The others follow one step behind: if the favourite is refuted just as the time runs out,
        // the next in line is still safe for the depth reported.
        self.undecided().try_for_each(|candidate| candidate.check_safety(prover, plies - 2))?;

        self.appraise(|candidate| candidate.appeal.refined(prover, candidate.after, plies))?;

        let every_move = self.every_move;
        for candidate in self.undecided() {
            candidate.check_safety(prover, plies)?;
            if candidate.proven.is_none() && !every_move {
                break;
            }
        }
        Ok(())
    }

    /// Gives the undecided moves a new `appeal`: all or none, so that they are never compared at different
    /// depths.
    fn appraise<E>(&mut self, mut appeal: impl FnMut(&Candidate) -> Result<Appeal, E>) -> Result<(), E> {
        let appeals = self.undecided().map(|candidate| appeal(candidate)).collect::<Result<Vec<_>, _>>()?;
        self.undecided().zip(appeals).for_each(|(candidate, appeal)| candidate.appeal = appeal);
        self.sort();
        Ok(())
    }

    /// Takes from `table` what it knows, and tells whether that settles the best move. If the table is
    /// damaged, nothing is taken from it. The search that it needs is `untimed`, and the choice among draws
    /// `timed`.
    pub(super) fn settle(
        &mut self,
        untimed: &mut Prover,
        timed: &mut Prover,
        table: &Table,
    ) -> Result<bool, TableError> {
        let Some(coverage) = table.coverage(self.board.position())? else { return Ok(false) };
        self.deepen(untimed, table.shallowest());
        if self.depth < table.shallowest() {
            return Ok(false);
        }
        let mut settled = self.clone();
        settled.endless_depth = table.census().is_complete().then(|| table.census().horizon());
        let is_settled = match coverage {
            Coverage::EveryMove => settled.take_every_move(untimed, timed, table)?,
            Coverage::BestMove => settled.take_best_move(table)?,
        };
        if is_settled {
            settled.sort();
            *self = Self { may_lose_sight: !table.finishes_wins(), ..settled };
        }
        Ok(is_settled)
    }

    fn take_every_move(
        &mut self,
        untimed: &mut Prover,
        timed: &mut Prover,
        table: &Table,
    ) -> Result<bool, TableError> {
        let (shallowest, horizon) = (table.shallowest(), table.census().horizon());
        if self.undecided().try_for_each(|candidate| candidate.check_safety(untimed, shallowest)).is_err() {
            return Ok(false);
        }
        for candidate in self.undecided() {
            candidate.proven = match table.loss(candidate.after)? {
                Some(plies) => Some(Verdict::Win { plies: plies + 1 }),
                None => table.win(candidate.after)?.map(|plies| Verdict::Loss { plies: plies + 1 }),
            };
        }
        self.depth = horizon;
        self.undecided().for_each(|candidate| candidate.safe = horizon);
        self.sort();
        if self.candidates[0].proven.is_none() && !self.take_line(table)? {
            // An error of `None` is a limit, which leaves the traps as the search has counted them.
            let mut wins = |reply| {
                // Reading the table counts no nodes, and a disk may be slow.
                timed.check_limits_now().map_err(|Stopped| None)?;
                let is_quick = timed.mover_wins(reply, shallowest / 2).map_err(|Stopped| None)?;
                Ok(is_quick || table.win(reply).map_err(Some)?.is_some())
            };
            if let Err(Some(damage)) =
                self.appraise(|candidate| candidate.appeal.with_traps(candidate.after, &mut wins))
            {
                return Err(damage);
            }
        }
        self.undecided().for_each(|candidate| candidate.proven = Some(Verdict::Undecided { depth: horizon }));
        Ok(true)
    }

    /// The position is a reply to one of the coach's lines, so those hold its fastest win or else a draw.
    fn take_best_move(&mut self, table: &Table) -> Result<bool, TableError> {
        for candidate in self.undecided() {
            if let Some(Fate::Loss(plies)) = table.fate(candidate.after)? {
                candidate.proven = Some(Verdict::Win { plies: plies + 1 });
            }
        }
        self.sort();
        Ok(matches!(self.candidates[0].proven, Some(Verdict::Win { .. })) || self.take_line(table)?)
    }

    /// In a draw on the coach's lines, picks the move that stays on them, unless it would soon end the game
    /// by repetition. Tells whether it has.
    fn take_line(&mut self, table: &Table) -> Result<bool, TableError> {
        let Some(due) = table.moves_left_after(self.board.position())? else { return Ok(false) };
        let mut on_lines = Vec::new();
        for candidate in self.undecided().filter(|candidate| !candidate.appeal.risks_repetition()) {
            if let Some(Fate::Draw { moves_left }) = table.fate(candidate.after)? {
                on_lines.push(((moves_left != due, Reverse(moves_left)), candidate));
            }
        }
        let Some((_, chosen)) = on_lines.into_iter().min_by_key(|&(rank, _)| rank) else {
            return Ok(false);
        };
        chosen.proven = Some(Verdict::Undecided { depth: table.census().horizon() });
        chosen.is_on_line = true;
        Ok(true)
    }

    fn undecided(&mut self) -> impl Iterator<Item = &mut Candidate> {
        self.candidates.iter_mut().filter(|candidate| candidate.proven.is_none())
    }

    fn verdict_of(&self, candidate: &Candidate) -> Verdict {
        candidate.proven.unwrap_or(Verdict::Undecided { depth: self.depth.min(candidate.safe + 1) })
    }

    /// Puts the best move first.
    fn sort(&mut self) {
        let depth = self.depth;
        self.candidates.sort_few_by_key(|candidate| {
            let rank = match candidate.proven {
                Some(Verdict::Win { plies }) => (0, plies),
                Some(Verdict::Draw { .. }) => (2, 0),
                Some(Verdict::Loss { plies }) => (3, usize::MAX - plies),
                Some(Verdict::Undecided { .. }) => (1, usize::from(!candidate.is_on_line)),
                None => (1, 1 + depth.saturating_sub(candidate.safe + 1)),
            };
            (rank, Reverse(candidate.appeal), candidate.slide.as_move())
        });
    }

    pub(super) fn into_analysis(self, nodes: u64, has_table: bool) -> Analysis {
        let best = self.candidates.first();
        let verdict = match (best, self.board.winner()) {
            (Some(best), _) => self.verdict_of(best),
            (None, None) => Verdict::Draw { plies: 0 },
            (None, Some(winner)) if winner == self.board.to_move() => Verdict::Win { plies: 0 },
            (None, Some(_)) => Verdict::Loss { plies: 0 },
        };
        let verdicts = self.candidates.iter().map(|candidate| (candidate.slide, self.verdict_of(candidate)));
        let reached =
            if let Verdict::Undecided { depth } = verdict { Some(depth) } else { verdict.plies_left() };
        let caveat = match verdict {
            Verdict::Undecided { .. } if has_table && best.is_some_and(|best| best.proven.is_none()) => {
                Some(Caveat::PastTable)
            }
            Verdict::Win { plies: LONG_WIN.. } | Verdict::Loss { plies: LONG_WIN.. }
                if self.may_lose_sight =>
            {
                Some(Caveat::LongWin)
            }
            _ => None,
        };
        Analysis {
            board: self.board,
            verdict,
            endless: matches!(verdict, Verdict::Undecided { depth } if Some(depth) == self.endless_depth),
            endless_depth: self.endless_depth,
            caveat,
            depth: self.depth.max(reached.unwrap_or(0)),
            best: best.map(|best| best.slide),
            verdicts: self.every_move.then(|| verdicts.collect()),
            nodes,
        }
    }
}
