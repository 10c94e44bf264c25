//! Positions in which exactly one move wins.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Serialize, Serializer};
use thiserror::Error;

use super::level::{habitual_move, middling_habits};
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Column, Moves, Numbering, Position, Rules, RulesFields, Score, Size};
use crate::connect4::solver::{Search, SolveError, Solver};
use crate::play::Dice;
use crate::{Player, Status};

/// After so many games any length in the range will do, and not only the one that was drawn.
const GAMES_FOR_THE_LENGTH: usize = 60;
/// After so many, an answer that is plain to see will do.
const GAMES_FOR_A_SUBTLE_ONE: usize = 120;
const FEWEST_CHOICES: usize = 4;
const MOST_GAMES: usize = 4000;
/// Off the standard board, the other columns are searched to the end only with so many cells empty at most.
const SEARCHED_CELLS: usize = 30;
/// With more, each has to lose within so many plies.
const QUICK_LOSS: usize = 13;

/// Nobody finds a win in more moves than this.
const LONGEST_FOUND: usize = 14;

/// Where in a game a puzzle arose, the most instructive first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Occasion {
    /// The player let the win slip.
    Missed,
    /// The other side's last move gave the win away.
    Handed,
    /// Anywhere else.
    Played,
    /// The win is longer than [`LONGEST_FOUND`].
    TooLong,
}

/// A position that the side to move wins with one column, and with no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game so far.
    pub moves: Moves,
    /// The winning column.
    pub solution: Column,
    /// How many moves of its own the winner needs against the longest defence, this one included.
    pub win_in: usize,
}

/// Which puzzle to make. The same terms give the same one, whatever the machine, the books and the threads.
///
/// ```
/// use fourfold::Limits;
/// use fourfold::connect4::sized::Solver;
/// use fourfold::play::Puzzler;
///
/// let (solver, mut puzzler) = (Solver::builder().build()?, Puzzler::new(7));
/// puzzler.win_in = Some(3..=3);
/// let puzzle = puzzler.generate("6x5".parse()?, &mut solver.search(Limits::none()))?;
/// assert_eq!(solver.best_move(puzzle.moves.position())?, puzzle.solution);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzler {
    /// Where all chance comes from.
    pub seed: u64,
    /// The length of the win. By default [`USUAL`](Self::USUAL), or in a given game any.
    pub win_in: Option<RangeInclusive<usize>>,
}

/// Why there is no [`Puzzle`].
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A text is not a length or a range of them.
    #[error("give a number of moves from 1, such as 3, or a range such as 2..4")]
    NotALength,
    /// The range is empty, or holds no length that the board allows.
    #[error("a puzzle on the {0} board is a win in 1 to {most} moves; give a length among those",
        most = .0.cells().div_ceil(2))]
    Length(Size),
    /// None came up in the games that were tried.
    #[error("no such puzzle came up in {MOST_GAMES} games; ask for a shorter win, or a wider range")]
    NoneFound,
    /// The game has none.
    #[error("no position of that game has exactly one winning move{}",
        if *.0 { " of that length" } else { "" })]
    NotInGame(bool),
    /// A limit was reached.
    #[error("the search was stopped before it had a puzzle")]
    Stopped,
    /// The book is damaged.
    #[error(transparent)]
    Book(BookError),
}

impl From<SolveError> for PuzzleError {
    fn from(error: SolveError) -> Self {
        if let SolveError::Book(damage) = error { Self::Book(damage) } else { Self::Stopped }
    }
}

impl Puzzler {
    /// The lengths of generated puzzles, unless others are asked for.
    pub const USUAL: RangeInclusive<usize> = 2..=5;

    /// The default terms.
    pub const fn new(seed: u64) -> Self {
        Self { seed, win_in: None }
    }

    /// How long the search for a puzzle should take unless the user says otherwise. A long win is looked for
    /// in many openings, so every board without an [opening book](Solver::has_opening_book) has a limit.
    pub fn default_time_limit(rules: Rules, solver: &Solver) -> Option<Duration> {
        (rules.size().is_large() || !solver.has_opening_book(rules)).then_some(Size::LARGE_BOARD_TIME)
    }

    /// Reads a length, `3`, or a range of them, `2..4`.
    pub fn parse_lengths(text: &str) -> Result<RangeInclusive<usize>, PuzzleError> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match [least, most].map(|number| number.trim().parse()) {
            [Ok(least @ 1..), Ok(most)] if least <= most => Ok(least..=most),
            _ => Err(PuzzleError::NotALength),
        }
    }

    /// A puzzle from a game between two of the middle levels.
    pub fn generate(&self, size: Size, search: &mut Search<'_>) -> Result<Puzzle, PuzzleError> {
        self.generate_with_rules(size.into(), search)
    }

    /// As [`generate`](Self::generate), for a game with any `rules`.
    pub fn generate_with_rules(&self, rules: Rules, search: &mut Search<'_>) -> Result<Puzzle, PuzzleError> {
        let lengths = self.lengths(rules.size(), Self::USUAL)?;
        let mut dice = Dice::new(self.seed);
        let drawn = lengths.start() + dice.below(lengths.clone().count());
        for games in 0..MOST_GAMES {
            if search.limits().reached() {
                return Err(PuzzleError::Stopped);
            }
            let wanted = if games < GAMES_FOR_THE_LENGTH { drawn..=drawn } else { lengths.clone() };
            let game = play_one(rules, search, &mut dice)?;
            for ply in 0..game.columns().len() {
                let is_wanted = |puzzle: &Puzzle| games >= GAMES_FOR_A_SUBTLE_ONE || puzzle.is_subtle();
                if let Some(puzzle) = Puzzle::at(&game.prefix(ply), &wanted, search, is_wanted)? {
                    return Ok(puzzle);
                }
            }
        }
        Err(PuzzleError::NoneFound)
    }

    /// A puzzle from `game`: if there is one, where a player let a win slip, or had just been handed one. If
    /// no length is asked for and the game has none that can be found, it lies in best play after a turning
    /// point.
    pub fn take_from(&self, game: &Moves, search: &mut Search<'_>) -> Result<Puzzle, PuzzleError> {
        let lengths = self.lengths(game.size(), 1..=usize::MAX)?;
        let (mut found, mut turns) = (Vec::new(), Vec::new());
        // The empty board is nobody's game.
        for ply in (1..=game.columns().len()).rev() {
            let (moves, before) = (game.prefix(ply), game.prefix(ply - 1).position());
            let was_handed = is_in_reach(before)
                && search.at_least(before, Score::DRAW)?
                && !search.move_reaches(moves.position(), Score::DRAW)?;
            turns.extend(was_handed.then_some(moves));
            let Some(puzzle) = Puzzle::at(&moves, &lengths, search, |_| true)? else { continue };
            let was_missed = game.columns().get(ply).is_some_and(|&played| played != puzzle.solution);
            let occasion = match (was_missed, was_handed) {
                _ if puzzle.win_in > LONGEST_FOUND => Occasion::TooLong,
                (true, _) => Occasion::Missed,
                (_, true) => Occasion::Handed,
                _ => Occasion::Played,
            };
            found.push((occasion, puzzle));
        }
        if self.win_in.is_none() && found.iter().all(|&(occasion, _)| occasion == Occasion::TooLong) {
            for turn in turns {
                if let Some(puzzle) = Puzzle::along_best_play(turn, search)? {
                    return Ok(puzzle);
                }
            }
        }
        let best = found.iter().map(|&(occasion, _)| occasion).min();
        let choices: Vec<_> = found
            .into_iter()
            .filter(|&(occasion, _)| Some(occasion) == best)
            .map(|(_, puzzle)| puzzle)
            .collect();
        Dice::new(self.seed).pick(&choices).ok_or(PuzzleError::NotInGame(self.win_in.is_some()))
    }

    fn lengths(
        &self,
        size: Size,
        usual: RangeInclusive<usize>,
    ) -> Result<RangeInclusive<usize>, PuzzleError> {
        let (least, most) = self.win_in.clone().unwrap_or(usual).into_inner();
        let lengths = least.max(1)..=most.min(size.cells().div_ceil(2));
        if lengths.is_empty() { Err(PuzzleError::Length(size)) } else { Ok(lengths) }
    }
}

fn play_one(rules: Rules, search: &mut Search<'_>, dice: &mut Dice) -> Result<Moves, SolveError> {
    let mut game = Moves::start(rules);
    let players = [(); 2].map(|()| middling_habits(dice));
    while game.position().status() == Status::Playing {
        let habits = players[game.position().to_move() as usize];
        game = game.with(habitual_move(habits, game.position(), search, dice)?);
    }
    Ok(game)
}

fn is_in_reach(position: Position) -> bool {
    position.rules() == Rules::STANDARD || position.empty_cells() <= SEARCHED_CELLS
}

impl Puzzle {
    /// The puzzle after `moves`, if there is one of such a length that `is_wanted`.
    fn at(
        moves: &Moves,
        lengths: &RangeInclusive<usize>,
        search: &mut Search<'_>,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>, SolveError> {
        let position = moves.position();
        let plies = (2 * lengths.end() - 1).min(if is_in_reach(position) { usize::MAX } else { QUICK_LOSS });
        if position.status() != Status::Playing || !search.wins_within(position, plies)? {
            return Ok(None);
        }
        let win_in = position.plies_left(search.score(position)?).div_ceil(2);
        let puzzle = Self { moves: *moves, solution: search.proven_best_move(position)?, win_in };
        if !lengths.contains(&win_in) || !is_wanted(&puzzle) {
            return Ok(None);
        }
        for (_, next) in position.children().filter(|&(column, _)| column != puzzle.solution) {
            let fails = if is_in_reach(position) {
                search.at_least(next, Score::DRAW)?
            } else {
                search.wins_within(next, QUICK_LOSS)?
            };
            if !fails {
                return Ok(None);
            }
        }
        Ok(Some(puzzle))
    }

    /// The first usual puzzle in best play after `moves`, a subtle one if there is one.
    fn along_best_play(mut moves: Moves, search: &mut Search<'_>) -> Result<Option<Self>, SolveError> {
        let mut found = Vec::new();
        for column in search.best_line(moves.position())? {
            found.extend(Self::at(&moves, &Puzzler::USUAL, search, |_| true)?);
            moves.try_push(column).expect("best play is legal");
        }
        Ok(found.into_iter().min_by_key(|puzzle| !puzzle.is_subtle()))
    }

    /// Whether it leaves a choice, and its answer is not simply the only block, or the only threat to win at
    /// once.
    fn is_subtle(&self) -> bool {
        let (position, mover) = (self.moves.position(), self.side());
        let threatens = |&(_, next): &(Column, Position)| next.open_threats_of(mover) != 0;
        let forcing: Vec<_> = position.children().filter(threatens).map(|(column, _)| column).collect();
        let is_plain = position.open_threats_of(!mover) != 0 || forcing == [self.solution];
        self.win_in == 1 || (!is_plain && position.legal_columns().count() >= FEWEST_CHOICES)
    }

    /// The side that is to win.
    pub const fn side(&self) -> Player {
        self.moves.position().to_move()
    }

    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        Json {
            rules: self.moves.rules().fields(),
            moves: self.moves.to_text(numbering),
            to_move: self.side(),
            solution: numbering.label(self.solution),
            win_in: self.win_in,
        }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.numbered(Numbering::FromOne).serialize(serializer)
    }
}

crate::schema::same_as!(Puzzle, Json);

/// After `moves`, only the column `solution` wins, in `win_in` moves.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Puzzle"))]
struct Json {
    #[serde(flatten)]
    rules: RulesFields,
    moves: String,
    to_move: Player,
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    solution: usize,
    win_in: usize,
}
