//! How far a player has come in a course, and what to drill next.

use serde::{Serialize, Serializer};

use super::course::Course;
use super::lesson::{Lesson, Teaching};
use super::log::{DAY, StudyLog};
use crate::Player;
use crate::connect4::solver::{Search, SolveError};

/// How far a player has come in a course.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The course.
    pub course: &'static Course,
    /// The numbers of the lessons that were passed when last drilled.
    pub known: Vec<usize>,
    /// The numbers of those that are to be repeated now.
    pub due: Vec<usize>,
    /// The [share of games](Course::coverage) that the known lessons cover.
    pub coverage: f64,
    /// The lesson that has been due longest, or else the first new one.
    pub next: Option<Lesson>,
    /// The seconds until a lesson that is not due yet will be.
    pub wait: Option<u64>,
}

/// A log with the standing that follows from it, and one lesson. It serializes as the JSON that
/// docs/reference/learn.md describes.
#[derive(Clone, Debug)]
pub struct Study {
    log: StudyLog,
    standing: Standing,
    lesson: Option<Teaching>,
}

impl StudyLog {
    /// How far it has come in `course` at the time `now`.
    pub fn standing(&self, course: &'static Course, now: u64) -> Standing {
        let met = || course.lessons().filter_map(|lesson| Some((lesson, self.card(&lesson)?)));
        let due = || met().filter(|(_, card)| card.passes == 0 || card.due() <= now);
        // What was missed a moment ago is still in mind, so another lesson comes first if there is one.
        let is_fresh = |time| Some(time) == self.latest() && now < time.saturating_add(DAY / 24);
        let overdue = due().filter(|(_, card)| !is_fresh(card.time)).min_by_key(|(_, card)| card.due());
        let new = course.lessons().find(|lesson| !self.has_met(lesson));
        let knows = |lesson: &Lesson| self.card(lesson).is_some_and(|card| card.passes > 0);
        Standing {
            course,
            known: course.lessons().filter(knows).map(|lesson| lesson.number()).collect(),
            due: due().map(|(lesson, _)| lesson.number()).collect(),
            coverage: course.coverage(knows),
            next: overdue.map(|(lesson, _)| lesson).or(new).or(due().map(|(lesson, _)| lesson).next()),
            wait: met()
                .filter(|(_, card)| card.passes > 0 && card.due() > now)
                .map(|(_, card)| card.due() - now)
                .min(),
        }
    }

    /// Its [standing](Self::standing), with the lesson that is `asked` for or else the next one.
    pub fn study(
        &self,
        course: &'static Course,
        asked: Option<Lesson>,
        now: u64,
        search: &mut Search<'_>,
    ) -> Result<Study, SolveError> {
        let standing = self.standing(course, now);
        let lesson = asked.or(standing.next).map(|lesson| lesson.teach(search)).transpose()?;
        Ok(Study { log: self.clone(), standing, lesson })
    }
}

impl Standing {
    /// How many lessons are known and due, and what share of games they cover.
    pub fn text(&self) -> Vec<String> {
        let (known, all) = (self.known.len(), self.course.lessons().len());
        // It is never rounded up to all games.
        let percent = (self.coverage * 1000.0 + 1e-6).floor() / 10.0;
        let reach = match self.course.moves_taught() {
            Some(moves) => format!("for your first {moves} moves"),
            None => "all the way to a win".to_owned(),
        };
        let mut text =
            vec![format!("You know {known} of the {all} lessons. They cover {percent}% of games, {reach}.")];
        text.extend(match (self.due.len(), self.wait.map(|wait| wait.div_ceil(DAY))) {
            (0, None) => None,
            (0, Some(..=1)) => Some("The next repeat is due within a day.".to_owned()),
            (0, Some(days)) => Some(format!("The next repeat is due in {days} days.")),
            (1, _) => Some("One lesson is due to be repeated.".to_owned()),
            (due, _) => Some(format!("{due} lessons are due to be repeated.")),
        });
        text
    }
}

impl Serialize for Study {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { log, standing, lesson } = self;
        let json = Json {
            course: standing.course.side(),
            lessons: standing.course.lessons().len(),
            known: standing.known.clone(),
            due: standing.due.clone(),
            coverage: standing.coverage,
            text: standing.text(),
            lesson: lesson.clone(),
            is_repeat: lesson.as_ref().is_some_and(|teaching| log.has_met(&teaching.lesson)),
            progress: log.to_text(),
        };
        json.serialize(serializer)
    }
}

crate::schema::same_as!(Study, Json);

/// How far a player has come in a course, and the lesson to drill next.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Study"))]
struct Json {
    /// The side that the course teaches.
    course: Player,
    /// How many lessons it has.
    lessons: usize,
    /// The numbers of the lessons that were passed when last drilled.
    known: Vec<usize>,
    /// The numbers of those that are to be repeated now.
    due: Vec<usize>,
    /// The share of games that the known lessons cover.
    coverage: f64,
    text: Vec<String>,
    /// The one that was asked for, or else the next. Null if none is new or due.
    lesson: Option<Teaching>,
    /// Whether that lesson has been drilled before.
    is_repeat: bool,
    /// The progress file, to be kept and sent with the next request.
    progress: String,
}
