//! How much work a server takes on.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use fourfold::connect4::sized::{Rules, Size};

/// The limits of a [`Server`](crate::Server). Its solvers bring their own memory and threads.
#[derive(Clone, Copy, Debug, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many searches run at a time. One for each core by default.
    pub searches: NonZero<usize>,
    /// How many more may wait for their turn; the next gets a 503 at once. 16 by default.
    pub queue: usize,
    /// The longest search, and the longest wait in the queue. 10 s by default.
    pub time_limit: Duration,
    /// The time for a move of an engine that plays on time, within `time_limit`. 1 s by default.
    pub move_time: Duration,
    /// Whether `move_time` [is strict](fourfold::play::Effort::is_time_strict), as a request's own always is.
    /// Not by default.
    pub is_move_time_strict: bool,
    /// The bytes that all Monte Carlo searches share. 32 MiB by default.
    pub monte_carlo_memory: u64,
    /// The Connect Four board of a request that names none. 7x6 by default.
    pub size: Size,
    /// They hold but for their size, since `size` may have been set since.
    rules: Rules,
}

impl Settings {
    /// The Connect Four rules of a request that names none. Four in a row on 7x6 by default.
    pub fn rules(&self) -> Rules {
        self.rules.with_size(self.size)
    }

    /// Sets those rules, and so `size`.
    pub fn set_rules(&mut self, rules: Rules) {
        (self.size, self.rules) = (rules.size(), rules);
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| {
            let times = (it.time_limit, it.move_time, it.is_move_time_strict);
            (it.searches, it.queue, times, it.monte_carlo_memory, it.rules())
        };
        parts(self) == parts(other)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            searches: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            queue: 16,
            time_limit: Duration::from_secs(10),
            move_time: Duration::from_secs(1),
            is_move_time_strict: false,
            monte_carlo_memory: 32 << 20,
            size: Size::STANDARD,
            rules: Rules::STANDARD,
        }
    }
}
