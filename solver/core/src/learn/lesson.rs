//! One lesson: a position with its move or its plan, and what is said about it.

use serde::{Serialize, Serializer};

use super::course::Course;
use super::script::{Answer, Entry};
use crate::connect4::coach::{Plan, Ranks, Wording};
use crate::connect4::rules::{Column, Moves};
use crate::connect4::solver::{Search, SolveError};
use crate::dice::Dice;
use crate::{Outcome, Player};

/// A position of a [`Course`], as one game reaches it or its mirror image.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    course: &'static Course,
    place: usize,
    moves: Moves,
}

/// What a lesson shows. It serializes as the JSON that docs/reference/learn.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Teaching {
    /// The lesson.
    pub lesson: Lesson,
    /// Its plan, unless it is a [move](Lesson::column).
    pub plan: Option<Plan>,
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.moves == other.moves
    }
}

impl Eq for Lesson {}

impl Lesson {
    pub(super) fn new(course: &'static Course, place: usize, moves: Moves) -> Self {
        Self { course, place, moves }
    }

    /// The course that it is in.
    pub fn course(&self) -> &'static Course {
        self.course
    }

    /// Its place in the course, from 1. A later release may number it otherwise.
    pub fn number(&self) -> usize {
        self.place + 1
    }

    /// The game up to its position.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// How that position ends for the player with best play.
    pub fn outcome(&self) -> Outcome {
        self.entry().outcome
    }

    /// The share of games that reach it, where the player follows the course.
    pub fn chance(&self) -> f64 {
        self.course.chance(self.place)
    }

    /// The move that it teaches. `None` if it teaches a plan.
    pub fn column(&self) -> Option<Column> {
        let Answer::Move { column, .. } = self.entry().answer else { return None };
        Some(if self.is_mirrored() { column.mirrored() } else { column })
    }

    /// What it shows. A plan is played against every defence first, which takes some milliseconds.
    #[expect(clippy::missing_panics_doc, reason = "the tests prove every plan of both courses")]
    pub fn teach(&self, search: &mut Search<'_>) -> Result<Teaching, SolveError> {
        let prove = |ranks: Ranks| {
            let ranks = if self.is_mirrored() { ranks.mirrored() } else { ranks };
            Ok(search.prove_plan(self.moves.position(), ranks)?.expect("the plans of a course win"))
        };
        let ranks = if let Answer::Plan(ranks) = self.entry().answer { Some(ranks) } else { None };
        ranks.map(prove).transpose().map(|plan| Teaching { lesson: *self, plan })
    }

    /// The same lesson, by any way through earlier lessons to its position or to the mirror image. A plan
    /// that `was_just_shown` stays as it was shown, since its marks are hard enough to keep in mind.
    #[must_use]
    pub fn for_drill(&self, was_just_shown: bool, dice: &mut Dice) -> Self {
        if was_just_shown && self.column().is_none() {
            return *self;
        }
        let route = self.route(dice);
        if dice.below(2) == 0 { route } else { route.mirrored() }
    }

    fn route(&self, dice: &mut Dice) -> Self {
        let Some(parent) = dice.pick(self.course.parents(self.place)) else { return *self };
        let parent = Self::new(self.course, parent, self.course.entry(parent).moves).route(dice);
        let Some(played) = parent.column().map(|column| parent.moves.with(column)) else { return *self };
        let replies = played.position().legal_columns().filter_map(|reply| Self::at(&played.with(reply)));
        dice.pick(&replies.filter(|next| next.place == self.place).collect::<Vec<_>>()).unwrap_or(*self)
    }

    pub(super) fn mirrored(&self) -> Self {
        Self { moves: self.moves.mirrored(), ..*self }
    }

    /// Whether `column` is its move. On a board that is its own mirror image, so is that move's mirror image.
    pub(super) fn is_move(&self, column: Column) -> bool {
        let position = self.moves.position();
        self.column()
            .is_some_and(|own| column == own || (column == own.mirrored() && position == position.mirrored()))
    }

    /// The lesson on the player's move before this one, if the game followed it.
    pub(super) fn before(&self) -> Option<Self> {
        let plies = self.moves.columns().len().checked_sub(2)?;
        Self::at(&self.moves.prefix(plies)).filter(|earlier| earlier.is_move(self.moves.columns()[plies]))
    }

    fn entry(&self) -> &Entry {
        self.course.entry(self.place)
    }

    fn is_mirrored(&self) -> bool {
        self.moves.position() != self.entry().moves.position()
    }
}

impl Teaching {
    /// What to play, and what that does.
    pub fn text(&self, wording: Wording<'_>) -> Vec<String> {
        let mut text = Vec::from_iter(self.error(wording));
        text.extend(self.plan.iter().flat_map(|plan| plan.text(wording)));
        text.extend(self.move_text(wording).into_iter().flatten());
        text
    }

    fn opponent<'a>(&self, wording: Wording<'a>) -> &'a str {
        wording.sides[!self.lesson.course.side() as usize]
    }

    /// What the opponent's last move gave away, if anything.
    fn error(&self, wording: Wording<'_>) -> Option<String> {
        let lesson = &self.lesson;
        let earlier = match lesson.moves.columns().len() {
            1 => Outcome::Loss,
            _ => lesson.before()?.outcome(),
        };
        let cost = match (earlier, lesson.outcome()) {
            (Outcome::Loss, Outcome::Draw) => "gave away the win",
            (Outcome::Loss | Outcome::Draw, Outcome::Win) => "loses the game",
            _ => return None,
        };
        let column = wording.numbering.label(*lesson.moves.columns().last()?);
        Some(format!("Column {column} was an error of {}'s, which {cost}.", self.opponent(wording)))
    }

    fn move_text(&self, wording: Wording<'_>) -> Option<Vec<String>> {
        let (lesson, opponent) = (&self.lesson, self.opponent(wording));
        let Answer::Move { error_percent, .. } = lesson.entry().answer else { return None };
        let column = lesson.column()?;
        let play = format!("Play column {}", wording.numbering.label(column));
        let mut text = vec![match lesson.outcome() {
            Outcome::Win => format!("{play}, which wins against every defence."),
            Outcome::Draw => format!("{play}, which holds the draw."),
            Outcome::Loss => format!("{play}. With perfect play {opponent} wins whatever you do."),
        }];
        if error_percent > 0 {
            text.push(format!(
                "It is the hardest to answer: {error_percent}% of opponents' replies are errors."
            ));
        }
        let position = lesson.moves.position();
        let comment = wording.comment(position, column)?;
        let is_quiet = comment.marks.is_empty() && position.open_threats_of(!position.to_move()) == 0;
        text.extend((!is_quiet).then_some(comment.text));
        Some(text)
    }
}

impl Serialize for Teaching {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { lesson, plan } = self;
        let json = Json {
            number: lesson.number(),
            moves: lesson.moves.to_text(Wording::default().numbering),
            to_move: lesson.course.side(),
            outcome: lesson.outcome(),
            chance: lesson.chance(),
            column: lesson.column(),
            plan: plan.as_ref().map(|plan| plan.json(Wording::default())),
            text: self.text(Wording::default()),
        };
        json.serialize(serializer)
    }
}

crate::schema::same_as!(Teaching, Json);

/// A position of a course, with its move or its plan.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Lesson"))]
struct Json {
    /// Its place in the course, from 1.
    number: usize,
    moves: String,
    to_move: Player,
    /// For the side to move, with best play.
    outcome: Outcome,
    /// The share of games that reach it.
    chance: f64,
    /// The move to play. Null if the lesson is a plan.
    column: Option<Column>,
    plan: Option<crate::connect4::coach::PlanJson>,
    text: Vec<String>,
}
