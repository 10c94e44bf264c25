//! Connect Crab as a [`Game`], and its proof search as an [`Oracle`].

use super::error::check_cancel;
use super::game::{Sealed, fingerprint_of};
use super::{Dice, Effort, EngineError, Game, History, Level, Oracle};
use crate::crab::{Board, Move, Position, SYMMETRIES, Search, Slide, Solver, TableError, Verdict};
use crate::{Limits, Player, Status};

/// Crabs can slide for ever, and a win found this late says little about where the playout began.
const LONGEST_PLAYOUT: usize = 24;

/// The sight, lapses and slips of levels 1 to 9.
const HABITS: [[usize; 3]; 9] = [
    [2, 50, 90],
    [2, 5, 75],
    [3, 0, 65],
    [4, 0, 60],
    [5, 0, 45],
    [6, 0, 40],
    [8, 0, 50],
    [10, 0, 45],
    [13, 0, 40],
];

impl History<Board> {
    /// What the last move did, unless the game is at its start.
    pub fn last_slide(&self) -> Option<Slide> {
        self.positions().iter().rev().nth(1)?.slide(*self.moves().last()?).ok()
    }
}

impl Sealed for Board {
    fn fingerprint(&self) -> u64 {
        fingerprint_of(&self.position().sides())
    }
}

impl Game for Board {
    type Move = Move;
    type Key = Position;

    fn to_move(&self) -> Player {
        Self::to_move(self).into()
    }

    fn status(&self) -> Status {
        Self::status(self)
    }

    fn winner(&self) -> Option<Player> {
        Self::winner(self).map(Player::from)
    }

    fn successors(&self) -> impl Iterator<Item = (Move, Self)> {
        self.legal_moves().filter_map(|legal| Some((legal, self.play(legal).ok()?)))
    }

    fn identity(&self) -> Position {
        self.position()
    }

    fn blocks(&self) -> Vec<Move> {
        let passed = self.with_turn(!Self::to_move(self));
        let threatened = passed.position().can_win_at_once();
        let stops = |next: &Self| next.winner().is_none() && !next.position().can_win_at_once();
        self.successors().filter(|(_, next)| threatened && stops(next)).map(|(block, _)| block).collect()
    }

    fn playout(&self, dice: &mut Dice) -> Option<Player> {
        let mut position = self.position();
        if position.can_win_at_once() {
            return Some(position.to_move().into());
        }
        // Nobody leaves a win in one, so from here on a game ends when a side has no safe move.
        for _ in 0..LONGEST_PLAYOUT {
            let mut moves = position.successors();
            if moves.len() == 0 {
                return position.winner().map(Player::from);
            }
            let (all, first) = (moves.clone(), dice.below(moves.len()));
            let safe = moves.by_ref().skip(first).chain(all.take(first)).find(|next| !next.can_win_at_once());
            let Some(next) = safe else { return Some((!position.to_move()).into()) };
            position = next;
        }
        None
    }

    fn wins(&self) -> impl Iterator<Item = Move> {
        let moves = self.position().can_win_at_once().then(|| self.successors());
        moves.into_iter().flatten().filter(|(_, next)| next.winner().is_some()).map(|(winning, _)| winning)
    }

    fn after(&self, chosen: Move) -> Option<Self> {
        self.play(chosen).ok()
    }
}

/// The proof search and the tables of a [`Solver`], for the time or the depth in an [`Effort`].
#[derive(Clone, Copy, Debug)]
pub struct CrabOracle<'a> {
    solver: &'a Solver,
}

impl<'a> CrabOracle<'a> {
    /// Searches on all the solver's threads.
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver }
    }

    /// The move that `choose` makes with a search of `game`, and the board to search.
    fn play(
        self,
        game: &History<Board>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
        choose: impl FnOnce(Search<'_>, &Board, &mut Dice) -> Result<Option<Slide>, TableError>,
    ) -> Result<Move, EngineError> {
        // The search breaks ties in a fixed order, so it varies its play when shown the board another way up.
        let symmetry = dice.below(SYMMETRIES);
        let turned = |board: &Board| board.turned(symmetry);
        let search = match effort.depth {
            Some(plies) => self.solver.search(limits.clone()).depth(plies),
            None => self.solver.search(limits.clone().with_time(effort.time)),
        };
        let (board, shown) = (game.position(), turned(&game.position()));
        let earlier = game.positions().iter().map(|earlier| turned(earlier).position());
        let chosen = choose(search.earlier(earlier), &shown, dice)
            .map_err(|damage| EngineError::Failed(damage.into()))?;
        check_cancel(limits)?;
        let goal = chosen.and_then(|slide| shown.after(slide.as_move())).map(|next| next.position());
        let same = board.successors().find(|(_, next)| Some(turned(next).position()) == goal);
        same.map(|(chosen, _)| chosen).ok_or(EngineError::GameOver)
    }
}

/// The moves that are as good as the best, for all that a search of `sight` plies can tell.
fn best_in_sight(search: Search<'_>, board: &Board, sight: usize) -> Vec<Slide> {
    if sight == 0 {
        return board.slides().collect();
    }
    let verdicts = search.depth(sight).every_move().analyze(board).verdicts.unwrap_or_default();
    let worth = |verdict: Verdict| (verdict.outcome(), verdict.plies_left());
    let best = verdicts.iter().filter(|&&(_, verdict)| worth(verdict) == worth(verdicts[0].1));
    best.map(|&(slide, _)| slide).collect()
}

impl Oracle for CrabOracle<'_> {
    type Game = Board;

    fn best_move(
        &mut self,
        game: &History<Board>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Move, EngineError> {
        self.play(game, effort, limits, dice, |search, board, _| Ok(search.try_analyze(board)?.best))
    }

    fn level_move(
        &mut self,
        level: Level,
        game: &History<Board>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Move, EngineError> {
        self.play(game, effort, limits, dice, |search, board, dice| {
            let Some(habits) = level.habits(&HABITS) else {
                let analysis = search.try_analyze(board)?;
                return Ok(dice.pick(&search.hardest_defences(&analysis)).or(analysis.best));
            };
            let moves = best_in_sight(search, board, habits.sight_now(dice));
            Ok(habits.pick(&moves, dice).ok())
        })
    }
}
