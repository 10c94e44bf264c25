//! The pages. Each is shown at once; one that needs a long search then loads itself again with `wait`.

pub(crate) mod connect4;
pub(crate) mod crab;
mod help;
mod link;
mod page;
mod panel;
mod players;
mod rival;
mod sitting;
mod tally;
mod templates;
mod way_back;

pub(crate) use self::help::help;
pub(crate) use self::page::Refusal;
