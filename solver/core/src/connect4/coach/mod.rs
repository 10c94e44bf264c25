//! Teaching: the review of a game, the reasons for a score, and plans that reach it.

mod assessment;
mod explain;
mod leaks;
mod mark;
mod oversight;
mod packed_key;
mod plan;
mod review;
mod review_json;
pub(super) mod strategy;
mod wording;

pub use self::assessment::{Assessment, ReviewedMove};
pub use self::explain::{Account, Alternative, Explanation, Hint, Reason, Topic, Trial};
pub use self::leaks::{Games, GamesError, Leak, PositionReview};
pub use self::mark::Mark;
pub use self::oversight::Oversight;
pub use self::plan::{Goal, Plan, PlanAhead, PlanMark, Planning, Rank, Ties};
#[cfg(feature = "learn")]
pub(crate) use self::plan::{PlanJson, Ranks};
pub use self::review::Review;
pub use self::wording::Wording;
