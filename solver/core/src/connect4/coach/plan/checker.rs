//! Plays a plan against every defence. It knows the rules of the game, and nothing of books or scores.

use super::ranks::{Goal, Ranks};
use crate::connect4::coach::packed_key::KeyPacker;
use crate::connect4::rules::{Column, Position, Size};
use crate::connect4::solver::Memo;
use crate::dice::Dice;
use crate::{Limits, Player};

const NODES_BETWEEN_CHECKS: u64 = 1024;

/// What a plan is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub start: Position,
    /// The side that follows the plan. The other is the defender.
    pub side: Player,
    pub goal: Goal,
}

impl Task {
    /// To win from `start` with the side to move.
    pub(crate) fn win(start: Position) -> Self {
        Self { start, side: start.to_move(), goal: Goal::Win }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The plan misses its goal after these moves of the defender's.
    Beaten(Vec<Column>),
    /// The nodes are spent, or the limits are reached.
    GivenUp,
}

pub(crate) struct Checker<'a> {
    task: Task,
    /// The positions, with the defender to move, from which the ranks under test reach the goal.
    held: Memo<'a>,
    /// Without one there is no table, so only a short game can be checked.
    packer: Option<KeyPacker>,
    /// Varies the order of the defences, since different ones teach more than the same one again.
    dice: Dice,
    /// How many more positions all checks together may visit.
    pub nodes_left: u64,
    limits: Limits,
    ranks: Ranks,
    /// A win counts only if it comes by this ply.
    deadline: usize,
    /// The defender's moves from the start to the position at hand.
    defence: Vec<Column>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(task: Task, held: Memo<'a>, limits: Limits) -> Self {
        Self {
            task,
            held,
            packer: KeyPacker::new(task.start),
            dice: Dice::new(0),
            nodes_left: u64::MAX,
            limits,
            ranks: Ranks::usual(task.start.size()),
            deadline: 0,
            defence: Vec::new(),
        }
    }

    pub(super) fn task(&self) -> Task {
        self.task
    }

    /// Takes up another task.
    pub(crate) fn turn_to(&mut self, task: Task) -> &mut Self {
        (self.task, self.packer) = (task, KeyPacker::new(task.start));
        self
    }

    /// Whether `ranks` reach the goal against every defence.
    pub(crate) fn check(&mut self, ranks: Ranks) -> Result<(), Failure> {
        self.check_by(ranks, self.task.start.rules().longest_game())
    }

    /// The same, where a win counts only if it comes by the ply `deadline`. One that takes a single move
    /// always does.
    pub(super) fn check_by(&mut self, ranks: Ranks, deadline: usize) -> Result<(), Failure> {
        (self.ranks, self.deadline) = (ranks, deadline);
        self.held.forget_all();
        self.defence.clear();
        let Task { start, side, .. } = self.task;
        match (start.to_move() == side, start.can_win_at_once()) {
            _ if self.limits.reached() => Err(Failure::GivenUp),
            (true, true) => Ok(()),
            (true, false) => self.follow(start),
            (false, true) => Err(self.beaten()),
            (false, false) => self.defend(start),
        }
    }

    fn beaten(&self) -> Failure {
        Failure::Beaten(self.defence.clone())
    }

    /// The plan is to move, and cannot win at once.
    fn follow(&mut self, position: Position) -> Result<(), Failure> {
        let soonest_win = position.ply() + 3;
        match self.task.goal {
            Goal::Win if soonest_win > self.deadline => return Err(self.beaten()),
            Goal::Draw if position.empty_cells() == 0 => return Ok(()),
            _ => {}
        }
        let column = self.ranks.first_of(position.safe_cells()).ok_or_else(|| self.beaten())?;
        self.defend(position.play_unchecked(column))
    }

    /// The defender is to move, and cannot win at once. A move that is not safe loses to the plan's first
    /// rule, so only the safe ones are tried.
    fn defend(&mut self, position: Position) -> Result<(), Failure> {
        let key = self.packer.as_ref().map(|packer| packer.pack(position.key()));
        let is_harmless = self.task.goal == Goal::Draw && !position.has_room(position.to_move());
        if is_harmless || key.is_some_and(|key| self.held.get(key).is_some()) {
            return Ok(());
        }
        let nodes_before = self.nodes_left;
        self.count_node()?;
        let (mut columns, mut count) = ([Column(0); Size::MAX_WIDTH], 0);
        for column in position.columns_of(position.safe_cells()) {
            columns[count] = column;
            count += 1;
        }
        self.dice.shuffle(&mut columns[..count]);
        for &column in &columns[..count] {
            self.defence.push(column);
            self.follow(position.play_unchecked(column))?;
            self.defence.pop();
        }
        if let Some(key) = key {
            self.held.insert(key, true, (nodes_before - self.nodes_left) as u32);
        }
        Ok(())
    }

    fn count_node(&mut self) -> Result<(), Failure> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Failure::GivenUp)?;
        let is_stopped = self.nodes_left.is_multiple_of(NODES_BETWEEN_CHECKS) && self.limits.reached();
        if is_stopped { Err(Failure::GivenUp) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::ranks::{Rank, Ties, each_cell};
    use super::*;
    use crate::Status;
    use crate::connect4::rules::Rules;
    use crate::connect4::solver::Solver;

    /// With no table and no short cut.
    fn reaches(task: Task, ranks: &Ranks, position: Position) -> bool {
        match position.status() {
            Status::Won => position.to_move() != task.side,
            Status::Drawn => task.goal == Goal::Draw,
            Status::Playing if position.to_move() == task.side => ranks
                .choose(position)
                .is_some_and(|column| reaches(task, ranks, position.play_unchecked(column))),
            Status::Playing => position.children().all(|(_, next)| reaches(task, ranks, next)),
        }
    }

    fn endgame(rules: Rules, empty_cells: usize, dice: &mut Dice) -> Position {
        let mut position = Position::start(rules);
        while position.empty_cells() > empty_cells {
            let open: Vec<_> =
                position.children().map(|(_, next)| next).filter(|next| next.winner().is_none()).collect();
            position = dice.pick(&open).unwrap_or(Position::start(rules));
        }
        position
    }

    #[test]
    fn it_passes_the_random_plans_that_hold_and_no_others() {
        let (solver, mut dice) = (Solver::builder().threads(1).build().unwrap(), Dice::new(1));
        let mut counts = [[0; 2]; 2];
        for (size, connect) in [("4x4", 3), ("5x4", 4), ("6x5", 4), ("7x6", 5), ("9x7", 6)].repeat(400) {
            let rules = Rules::new(size.parse().unwrap(), connect).unwrap();
            let start = endgame(rules, 1 + dice.below(12), &mut dice);
            let mut ranks = Ranks::usual(rules.size());
            ranks.ties = dice.pick(&[Ties::Left, Ties::Right]).unwrap();
            each_cell(rules.size().board()).for_each(|cell| ranks.set(cell, dice.pick(&Rank::ALL).unwrap()));
            for (side, goal) in [Player::First, Player::Second].into_iter().zip([Goal::Win, Goal::Draw]) {
                let (task, limits) = (Task { start, side, goal }, Limits::none());
                let held = solver.search(Limits::none()).memos().lend(&limits).unwrap();
                let holds = Checker::new(task, held, limits).check(ranks).is_ok();
                assert_eq!(holds, reaches(task, &ranks, start), "{task:?} {ranks:?}");
                counts[goal as usize][usize::from(holds)] += 1;
            }
        }
        assert!(counts.as_flattened().iter().all(|&count| count > 200), "{counts:?}");
    }
}
