//! A course: its lessons in order, and how games run through them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use super::lesson::Lesson;
use super::script::{Answer, Chances, Entry, Script};
use crate::Player;
use crate::connect4::rules::{Moves, Position, Rules};

/// The lessons for one side of the standard board, in the order in which opponents are likeliest to reach
/// them. The opponents are levels 3 to 10 in equal shares.
///
/// The first player's is a whole winning strategy. The second player's has the defences that most often make
/// the first player go wrong in the opening, and the moves that punish each usual error.
pub struct Course {
    side: Player,
    /// Its entries are in the order of the lessons.
    script: Script,
    /// The place of each entry, by the key that its position shares with its mirror image.
    /// A course is never freed, and valgrind would report a hash map as possibly lost.
    places: BTreeMap<u128, usize>,
    /// By place: the share of games that reach it.
    chances: Vec<f64>,
    /// By place: the earlier places whose move and a reply lead there.
    parents: Vec<Vec<usize>>,
}

/// Where games end up if the player follows the lessons that they know.
struct Flow {
    /// By place: the share of games that reach it.
    reached: Vec<f64>,
    covered: f64,
}

impl Course {
    /// The course for `side`.
    pub fn of(side: Player) -> &'static Self {
        static COURSES: [OnceLock<Course>; 2] = [OnceLock::new(), OnceLock::new()];
        COURSES[side as usize].get_or_init(|| Self::new(side, Script::of(side)))
    }

    fn new(side: Player, script: Script) -> Self {
        let keys = script.entries.iter().map(|entry| entry.moves.position().canonical_key());
        let places = keys.zip(0..).collect();
        let mut course = Self { side, script, places, chances: Vec::new(), parents: Vec::new() };
        course.chances = course.flow(&|_| true).reached;
        course.parents = vec![Vec::new(); course.chances.len()];
        for (parent, entry) in course.script.entries.iter().enumerate() {
            for (position, _) in entry.next_turns() {
                if let Some(child) = course.place(position).filter(|&child| child > parent) {
                    course.parents[child].push(parent);
                }
            }
        }
        course
    }

    /// The side that it teaches.
    pub fn side(&self) -> Player {
        self.side
    }

    /// Its lessons, in order. Some game reaches each through earlier ones alone.
    pub fn lessons(&'static self) -> impl ExactSizeIterator<Item = Lesson> + Clone {
        (0..self.script.entries.len()).map(move |place| Lesson::new(self, place, self.entry(place).moves))
    }

    /// The lesson of that [number](Lesson::number).
    pub fn lesson(&'static self, number: usize) -> Option<Lesson> {
        self.lessons().nth(number.checked_sub(1)?)
    }

    /// The share of games that the lessons which the player `knows` cover. A game is covered if they lead it
    /// to a plan or to its end, or in the second player's course past the opening.
    pub fn coverage(&'static self, knows: impl Fn(&Lesson) -> bool) -> f64 {
        let by_place: Vec<_> = self.lessons().map(|lesson| knows(&lesson)).collect();
        self.flow(&|place| by_place[place]).covered.min(1.0)
    }

    /// How many moves of the player's it teaches in a game, unless it goes on to the end.
    pub fn moves_taught(&self) -> Option<usize> {
        (self.script.horizon < usize::MAX).then_some(self.script.horizon / 2)
    }

    pub(super) fn place(&self, position: Position) -> Option<usize> {
        self.places.get(&position.canonical_key()).copied().filter(|_| position.rules() == Rules::STANDARD)
    }

    pub(super) fn entry(&self, place: usize) -> &Entry {
        &self.script.entries[place]
    }

    pub(super) fn chance(&self, place: usize) -> f64 {
        self.chances[place]
    }

    pub(super) fn parents(&self, place: usize) -> &[usize] {
        &self.parents[place]
    }

    fn flow(&self, knows: &dyn Fn(usize) -> bool) -> Flow {
        let mut flow = Flow { reached: vec![0.0; self.script.entries.len()], covered: 0.0 };
        let start = Position::start(Rules::STANDARD);
        let first_turns = self.script.openings.map_or(vec![(start, 1.0)], |openings| after(start, openings));
        self.spread(&mut flow, 1.0, first_turns);
        // All that flows into a position comes from those with fewer discs.
        for ply in 0..Rules::STANDARD.size().cells() {
            let is_due = |&place: &usize| self.entry(place).moves.position().ply() == ply && knows(place);
            for place in (0..self.script.entries.len()).filter(is_due) {
                let (entry, chance) = (self.entry(place), flow.reached[place]);
                match entry.answer {
                    Answer::Plan(_) => flow.covered += chance,
                    Answer::Move { .. } => self.spread(&mut flow, chance, entry.next_turns()),
                }
            }
        }
        flow
    }

    /// Shares out games of this `chance` among the player's next `turns`.
    fn spread(&self, flow: &mut Flow, chance: f64, turns: Vec<(Position, f64)>) {
        for (position, share) in turns {
            if position.can_win_at_once() || position.ply() >= self.script.horizon {
                flow.covered += chance * share;
            } else if let Some(place) = self.place(position) {
                flow.reached[place] += chance * share;
            }
        }
    }
}

impl fmt::Debug for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Course").field("side", &self.side).finish_non_exhaustive()
    }
}

impl Entry {
    /// The position after its move and each reply, with the chance of that reply.
    fn next_turns(&self) -> Vec<(Position, f64)> {
        match self.answer {
            Answer::Move { column, replies, .. } => after(self.moves.with(column).position(), replies),
            Answer::Plan(_) => Vec::new(),
        }
    }
}

fn after(position: Position, chances: Chances) -> Vec<(Position, f64)> {
    position.children().map(|(column, next)| (next, chances[column.index()])).collect()
}

impl Lesson {
    /// The lesson on the position after `game`, from the course of the side to move. It has the order of
    /// moves and the mirror image that `game` has.
    pub fn at(game: &Moves) -> Option<Self> {
        let course = Course::of(game.position().to_move());
        course.place(game.position()).map(|place| Self::new(course, place, *game))
    }
}
