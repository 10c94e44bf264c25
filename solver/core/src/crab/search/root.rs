//! The moves of the position asked about: searched ever deeper, and then looked up in a table.

use std::cmp::Reverse;

use super::Question;
use super::advice::Appeal;
use super::proof::{Prover, Stopped};
use crate::Status;
use crate::crab::{Analysis, Board, Position, Slide, Table, TableError, Verdict};
use crate::short_sort::ShortSort;

/// A legal move and what is known about it.
#[derive(Clone, Debug)]
struct Candidate {
    slide: Slide,
    after: Position,
    proven: Option<Verdict>,
    /// It does not lose within this many plies, an even number.
    safe: usize,
    appeal: Appeal,
}

impl Candidate {
    fn new(board: &Board, slide: Slide, earlier: &[Position]) -> Self {
        let after = board.after(slide).position();
        let proven = match after.status() {
            Status::Playing => None,
            Status::Won => Some(Verdict::Win { plies: 1 }),
            Status::Drawn => Some(Verdict::Draw { plies: 1 }),
        };
        Self { slide, after, proven, safe: 0, appeal: Appeal::new(after, earlier) }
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
    /// Whether a complete table has shown that the undecided moves draw.
    is_exact: bool,
}

impl Root {
    pub(super) fn new(board: &Board, question: &Question) -> Self {
        let candidates: Vec<_> =
            board.slides().map(|slide| Candidate::new(board, slide, &question.earlier)).collect();
        let depth = usize::from(!candidates.is_empty());
        let mut root =
            Self { board: *board, every_move: question.every_move, candidates, depth, is_exact: false };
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

    /// Searches as deep as `table` is shallow, and takes the rest from it, unless the prover stops first. The
    /// table covers the position. If it is damaged, nothing is taken from it.
    pub(super) fn settle(&mut self, prover: &mut Prover, table: &Table) -> Result<(), TableError> {
        let (shallowest, census) = (table.shallowest(), table.census());
        self.deepen(prover, shallowest);
        if self.depth < shallowest || !self.goes_on(usize::MAX) {
            return Ok(());
        }
        let searched = self.undecided().try_for_each(|candidate| candidate.check_safety(prover, shallowest));
        self.sort();
        if searched.is_err() {
            return Ok(());
        }

        let mut settled = Self { depth: census.horizon(), is_exact: census.is_complete(), ..self.clone() };
        for candidate in settled.undecided() {
            candidate.safe = census.horizon();
            candidate.proven = match table.loss(candidate.after)? {
                Some(plies) => Some(Verdict::Win { plies: plies + 1 }),
                None => table.win(candidate.after)?.map(|plies| Verdict::Loss { plies: plies + 1 }),
            };
        }
        settled.sort();
        if settled.candidates[0].proven.is_none() {
            // An error of `None` is a limit, which leaves the traps as the search has counted them.
            let mut wins = |reply| {
                // Reading the table counts no nodes, and a disk may be slow.
                prover.check_limits_now().map_err(|Stopped| None)?;
                let is_quick = prover.mover_wins(reply, shallowest / 2).map_err(|Stopped| None)?;
                Ok(is_quick || table.win(reply).map_err(Some)?.is_some())
            };
            if let Err(Some(damage)) =
                settled.appraise(|candidate| candidate.appeal.with_traps(candidate.after, &mut wins))
            {
                return Err(damage);
            }
        }
        *self = settled;
        Ok(())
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
                _ => (1, depth.saturating_sub(candidate.safe + 1)),
            };
            (rank, Reverse(candidate.appeal), candidate.slide.as_move())
        });
    }

    pub(super) fn into_analysis(self, nodes: u64) -> Analysis {
        let best = self.candidates.first();
        let verdict = match (best, self.board.winner()) {
            (Some(best), _) => self.verdict_of(best),
            (None, None) => Verdict::Draw { plies: 0 },
            (None, Some(winner)) if winner == self.board.to_move() => Verdict::Win { plies: 0 },
            (None, Some(_)) => Verdict::Loss { plies: 0 },
        };
        let verdicts = self.candidates.iter().map(|candidate| (candidate.slide, self.verdict_of(candidate)));
        Analysis {
            board: self.board,
            verdict,
            endless: self.is_exact && verdict.outcome().is_none(),
            is_exact: self.is_exact,
            depth: self.depth.max(verdict.plies_left().unwrap_or(0)),
            best: best.map(|best| best.slide),
            verdicts: self.every_move.then(|| verdicts.collect()),
            nodes,
        }
    }
}
