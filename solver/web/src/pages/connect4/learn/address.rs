//! All that the URL of a lesson holds. It names the lesson by its position, which no release renumbers.

use fourfold::connect4::sized::{Column, Moves, Numbering, Size};
use fourfold::learn::{Drill, Lesson};

use crate::learn;
use crate::pages::link::Link;
use crate::problem::Problem;
use crate::query::Query;

pub(super) const PARAMETERS: [&str; 9] =
    ["course", "lesson", "drill", "moves", "try", "tell", "missed", "wait", "seed"];

/// What the visitor asks of a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// To be shown its move or its plan.
    Show,
    /// A new drill of it.
    Start {
        was_just_shown: bool,
    },
    /// To see the drill as it stands.
    Look,
    Try(Column),
    /// To be told the move, which counts as a miss.
    Tell,
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub lesson: Lesson,
    /// `None` at the start of the drill.
    pub game: Option<Moves>,
    pub action: Action,
    /// The lesson was missed earlier in this drill.
    pub was_missed: bool,
}

impl Address {
    pub(super) fn of(lesson: Lesson, action: Action) -> Self {
        Self { lesson, game: None, action, was_missed: false }
    }

    pub(super) fn read(query: &Query, lesson: Lesson) -> Result<Self, Problem> {
        let column = |text: &str| Size::STANDARD.column_named(text, Numbering::FromOne).ok_or("it is 1 to 7");
        let action = match (query.with("try", column)?, query.text("drill")) {
            (Some(column), _) => Action::Try(column),
            _ if query.flag("tell")? => Action::Tell,
            (_, None) => Action::Show,
            (_, Some("on")) => Action::Look,
            (_, Some("new")) => Action::Start { was_just_shown: true },
            (_, Some("repeat")) => Action::Start { was_just_shown: false },
            (_, Some(_)) => return Err(Problem::bad("drill", "it is new, repeat or on")),
        };
        Ok(Self { lesson, game: query.parsed("moves")?, action, was_missed: query.flag("missed")? })
    }

    /// The same drill once it has come as far as `drill`.
    pub(super) fn after(&self, drill: &Drill) -> Self {
        Self { lesson: *drill.lesson(), game: Some(*drill.game()), action: Action::Look, ..*self }
    }

    pub(super) fn link(&self) -> Link {
        let lesson = Link::to("/learn").with("lesson", learn::name(&self.lesson));
        let drill = lesson.clone().with("drill", "on").with_some("moves", self.game);
        let drill = drill.with_if(self.was_missed, "missed", 1);
        match self.action {
            Action::Show => lesson,
            Action::Start { was_just_shown } => {
                lesson.with("drill", if was_just_shown { "new" } else { "repeat" })
            }
            Action::Look => drill,
            Action::Try(column) => drill.with("try", column),
            Action::Tell => drill.with("tell", 1),
        }
    }
}
