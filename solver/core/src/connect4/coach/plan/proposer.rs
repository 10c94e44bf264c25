//! Proposes ranks that repeat none of the mistakes seen so far, with a SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::critic::{Choice, Mistake};
use super::ranks::{Rank, Ranks, Ties, each_cell};
use crate::connect4::rules::{Position, Size};

/// For each rank, and for one above them all: whether a cell has at least that rank.
type AtLeast = [Lit; Rank::ALL.len() + 1];

/// Stops the SAT solver after a count of conflicts.
struct ConflictsLeft(u32);

impl Callbacks for ConflictsLeft {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(u32::from(kind == ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

pub(super) struct Proposer {
    sat: Solver<ConflictsLeft>,
    size: Size,
    empty: u128,
    always: Lit,
    ties_go_right: Lit,
    at_least: FxHashMap<u128, AtLeast>,
    /// Whether the first cell comes before the second. Each is defined when it is first needed.
    before: FxHashMap<(u128, u128), Lit>,
    /// By n: true if there are more than n marks. Empty until they are limited.
    more_marks_than: Vec<Lit>,
    /// While this is assumed, the clauses that were learnt on trial hold.
    trial: Option<Lit>,
}

impl Proposer {
    pub(super) fn new(start: Position) -> Self {
        let mut sat = Solver::new(SolverOpts::default(), ConflictsLeft(0));
        let [always, ties_go_right] = [(); 2].map(|()| Lit::new(sat.new_var_default(), true));
        let (size, empty) = (start.size(), start.size().board() & !start.occupied());
        let mut proposer = Self {
            sat,
            size,
            empty,
            always,
            ties_go_right,
            at_least: FxHashMap::default(),
            before: FxHashMap::default(),
            more_marks_than: Vec::new(),
            trial: None,
        };
        proposer.require([always]);
        let usual = Ranks::usual(size);
        each_cell(empty).for_each(|cell| proposer.add_cell(cell, usual.of(cell)));
        proposer
    }

    /// Sets how many more conflicts all proposals together may take.
    pub(super) fn allow(&mut self, conflicts: u32) {
        self.sat.cb_mut().0 = conflicts;
    }

    /// `None` if no ranks are left to try, or the conflicts are spent.
    pub(super) fn propose(&mut self) -> Option<Ranks> {
        if self.sat.solve_limited(self.trial.as_slice()) != lbool::TRUE {
            return None;
        }
        let holds = |literal| self.sat.value_lit(literal) == lbool::TRUE;
        let mut ranks = Ranks::usual(self.size);
        ranks.ties = if holds(self.ties_go_right) { Ties::Right } else { Ties::Left };
        for cell in each_cell(self.empty) {
            let at_least = self.at_least[&cell];
            ranks.set(cell, Rank::ALL.into_iter().rfind(|&rank| holds(at_least[rank as usize]))?);
        }
        Some(ranks)
    }

    /// From now on, ranks that make all of the earlier choices of `mistake` put one of its right cells before
    /// each wrong one.
    pub(super) fn learn(&mut self, mistake: &Mistake) {
        self.learn_unless(None, mistake);
    }

    /// The same, but only until [`end_trial`](Self::end_trial) says otherwise.
    pub(super) fn learn_on_trial(&mut self, mistake: &Mistake) {
        let trial = self.trial.unwrap_or_else(|| self.derived());
        self.trial = Some(trial);
        self.learn_unless(Some(!trial), mistake);
    }

    /// Keeps or forgets all that was learnt on trial.
    pub(super) fn end_trial(&mut self, keep: bool) {
        if let Some(trial) = self.trial.take() {
            self.require([if keep { trial } else { !trial }]);
        }
    }

    fn learn_unless(&mut self, exemption: Option<Lit>, mistake: &Mistake) {
        let mut deviations = Vec::from_iter(exemption);
        for &Choice { open, taken } in &mistake.earlier {
            deviations.extend(each_cell(open & !taken).map(|other| self.before(other, taken)));
        }
        for wrong in each_cell(mistake.wrong) {
            let mended: Vec<_> = each_cell(mistake.right).map(|right| self.before(right, wrong)).collect();
            self.require(deviations.iter().copied().chain(mended));
        }
    }

    /// From now on, ranks have fewer than `count` marks. The count is above 0, and falls from call to call.
    pub(super) fn limit_marks(&mut self, count: usize) {
        if self.more_marks_than.is_empty() {
            self.more_marks_than = self.count_marks(count);
        }
        self.require([!self.more_marks_than[count - 1]]);
    }

    /// A sequential counter, which adds one cell at a time and counts up to `most`.
    fn count_marks(&mut self, most: usize) -> Vec<Lit> {
        let usual = Ranks::usual(self.size);
        let mut more_than = vec![!self.always; most];
        for cell in each_cell(self.empty) {
            let (at_least, rank) = (self.at_least[&cell], usual.of(cell) as usize);
            let with_cell: Vec<_> = (0..most).map(|_| self.derived()).collect();
            for count in 0..most {
                self.require([!more_than[count], with_cell[count]]);
                let has_as_many = if count == 0 { self.always } else { more_than[count - 1] };
                for is_marked in [!at_least[rank], at_least[rank + 1]] {
                    self.require([!is_marked, !has_as_many, with_cell[count]]);
                }
            }
            more_than = with_cell;
        }
        more_than
    }

    fn add_cell(&mut self, cell: u128, usual: Rank) {
        let mut at_least: AtLeast = [!self.always; _];
        at_least[Rank::Last as usize] = self.always;
        for rank in [Rank::Low, Rank::High, Rank::First] {
            // The usual rank is always tried first, which keeps the marks few and the search short.
            let literal = Lit::new(self.sat.new_var(lbool::new(usual >= rank), true), true);
            self.require([!literal, at_least[rank as usize - 1]]);
            at_least[rank as usize] = literal;
        }
        self.at_least.insert(cell, at_least);
    }

    /// Whether a plan takes `one` rather than `other`, which is in another column.
    fn before(&mut self, one: u128, other: u128) -> Lit {
        if one > other {
            return !self.before(other, one);
        }
        if let Some(&known) = self.before.get(&(one, other)) {
            return known;
        }
        let literal = self.derived();
        self.before.insert((one, other), literal);
        let wins_tie = match [Ties::Left, Ties::Right].map(|ties| self.wins_tie(one, other, ties)) {
            [true, true] => self.always,
            [false, false] => !self.always,
            [true, false] => !self.ties_go_right,
            [false, true] => self.ties_go_right,
        };
        self.require_order(literal, [one, other], wins_tie);
        self.require_order(!literal, [other, one], !wins_tie);
        literal
    }

    fn wins_tie(&self, one: u128, other: u128, ties: Ties) -> bool {
        let mut columns = ties.order(self.size).map(|column| self.size.column_cells(column));
        columns.find(|cells| cells & (one | other) != 0).is_some_and(|cells| cells & one != 0)
    }

    /// If `condition` holds, the first of `cells` has the higher rank, or the same one and `wins_tie`.
    fn require_order(&mut self, condition: Lit, cells: [u128; 2], wins_tie: Lit) {
        let [first, second] = cells.map(|cell| self.at_least[&cell]);
        for rank in 0..Rank::ALL.len() {
            self.require([!condition, !second[rank], first[rank]]);
            self.require([!condition, !second[rank], first[rank + 1], wins_tie]);
        }
    }

    /// A variable that follows from the ranks, so that the solver never guesses it.
    fn derived(&mut self) -> Lit {
        Lit::new(self.sat.new_var(lbool::UNDEF, false), true)
    }

    fn require(&mut self, any_of: impl IntoIterator<Item = Lit>) {
        self.sat.add_clause_reuse(&mut any_of.into_iter().collect());
    }
}
