//! How long one question may take.

use std::time::Duration;

use clap::Args;
use fourfold::connect4::sized::{Rules, Search, Solver};
use fourfold::parse_time;
use fourfold_terminal::flags::{time_argument, time_limits};

use crate::working::{self, Reminder};

/// `--time-limit`, which a large board has by default.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct TimeLimit {
    /// Stop after this long, such as 250ms or 2s, and say what is proven by then [default: 10s on boards of
    /// over 42 cells, else none]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Takes the place of the board's own default.
    #[arg(skip)]
    default: Option<Duration>,
}

impl TimeLimit {
    pub(crate) fn with_default(self, default: Option<Duration>) -> Self {
        Self { default, ..self }
    }

    /// A search within the limit, which shows that it is working. The clock starts now.
    pub(crate) fn search(self, solver: &Solver, rules: Rules) -> Search<'_> {
        let time = self.for_board(rules);
        let reminder = time.is_none().then_some(Reminder::TimeLimit);
        solver.search(time_limits(time)).on_progress(working::spinner(reminder))
    }

    pub(crate) fn for_board(self, rules: Rules) -> Option<Duration> {
        self.time_limit.or(self.default).or(rules.size().default_time_limit())
    }

    /// `time ran out`, and how long that was if the user did not choose it.
    pub(crate) fn ran_out(self, rules: Rules) -> String {
        match (self.time_limit, self.for_board(rules)) {
            (None, Some(time)) => {
                format!("time ran out ({}, the default on this board)", time_argument(time))
            }
            _ => "time ran out".to_owned(),
        }
    }

    /// Says that the time ran out before `goal`, and what to do about it.
    pub(crate) fn ran_out_before(self, rules: Rules, goal: &str) -> String {
        format!("the {} before {goal}; give a longer --time-limit", self.ran_out(rules))
    }
}
