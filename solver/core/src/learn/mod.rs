//! The trainer: two courses for the standard board, drills of their lessons, and a log of what a player
//! knows.
//!
//! ```
//! use fourfold::connect4::sized::{Solver, Wording};
//! use fourfold::learn::{Course, Drill, Response, StudyLog};
//! use fourfold::play::Dice;
//! use fourfold::{Limits, Player};
//!
//! let (course, mut log, now) = (Course::of(Player::First), StudyLog::default(), 1_800_000_000);
//! let lesson = log.standing(course, now).next.ok_or("nothing to learn")?;
//!
//! let solver = Solver::builder().build()?;
//! let mut search = solver.search(Limits::none());
//! let mut drill = Drill::new(lesson, &mut search)?;
//! let centre = lesson.column().ok_or("it is a plan")?;
//! let response = drill.play(centre, Wording::default(), &mut search, &mut Dice::new(1))?;
//! assert!(response == Some(Response::Right) && drill.is_over());
//!
//! log.pass(&lesson, now);
//! assert_eq!(log.standing(course, now).known, [1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod course;
mod drill;
mod lesson;
mod log;
mod script;
mod standing;

pub use self::course::Course;
pub use self::drill::{Drill, Response};
pub use self::lesson::{Lesson, Teaching};
pub use self::log::{LogError, StudyLog};
pub use self::standing::{Standing, Study};
