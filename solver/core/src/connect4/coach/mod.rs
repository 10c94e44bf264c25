//! Teaching: the review of a game, and the reasons for a score.

mod assessment;
mod explain;
mod review;

pub use self::assessment::{Assessment, ReviewedMove};
pub use self::explain::{Account, Alternative, Explanation, Hint, Mark, Reason, Topic, Trial, Wording};
pub use self::review::Review;
