//! Connect Four on a board of any [`Size`] and with lines of three to six, chosen at run time.
//!
//! A position carries its [`Rules`], and one [`Solver`] answers for all of them. Text that is parsed with no
//! size is on the standard board, which gets the search that is tuned for it.
//!
//! ```
//! use fourfold::connect4::sized::{Moves, Numbering, Size, Solver};
//!
//! let solver = Solver::builder().build()?;
//! assert_eq!(solver.analyze(&"55466554422442623".parse()?)?.verdict(), "Draw with best play");
//!
//! let size: Size = "6x5".parse()?;
//! let moves = Moves::parse("dfdccfcccf", size, Numbering::FromOne)?;
//! assert_eq!(solver.analyze(&moves)?.verdict(), "First player wins in 8 moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use super::coach::{
    Account, Alternative, Explanation, Games, GamesError, Goal, Hint, Leak, Mark, Oversight, Plan, PlanAhead,
    PlanMark, Planning, PositionReview, Rank, Reason, Review, Ties, Topic, Trial, Wording,
};
pub use super::notation::{Arrays, Form, Given};
pub use super::opening_book::{Book, Download};
pub use super::rules::{Moves, PerColumn, Position, Rules, RulesError, RulesFields};
pub use super::solver::{Analysis, Feed, Guess, Resistance, Search, Solver, SolverBuilder, Stream};
#[doc(no_inline)]
pub use super::{
    Accuracy, Arrangement, Assessment, BookError, Bounds, Column, ColumnError, Grade, IllegalMove, Kernel,
    MovesError, Notation, NotationError, Numbering, Progress, Remedy, ReviewedMove, Score, SetupError, Side,
    Size, SizeError, SolveError, Source, Unreachable,
};

pub mod book {
    //! The opening book: reading one, and making one.

    pub use crate::connect4::opening_book::{
        Book, Download, Draft, Estimate, Job, Part, PartError, Selection, Shard,
    };
}

pub mod strategy {
    //! A whole win as moves and plans: reading one, proving it, and making one.

    pub use crate::connect4::coach::strategy::{
        Answer, Entry, Flaw, MakingError, Stage, Strategy, StrategyError, Work, WorkProgress,
    };
}
