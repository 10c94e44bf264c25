//! The flags of every command that searches Connect Four.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourfold::Player;
use fourfold::connect4::sized::{Rules, Solver};
use fourfold_terminal::flags::{Books, KernelFlag, Resources};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SolverOptions {
    #[command(flatten)]
    pub books: Books,

    #[command(flatten)]
    pub resources: Resources,

    #[command(flatten)]
    pub kernel: KernelFlag,
}

/// Takes `first` or `second`, or their colours.
pub(crate) fn side_parser() -> impl TypedValueParser<Value = Player> {
    let side = |name: String| if matches!(&*name, "first" | "red") { Player::First } else { Player::Second };
    PossibleValuesParser::new(["first", "second", "red", "yellow"]).map(side)
}

/// A command line to show to the user.
pub(crate) fn with_flags(command: &str, flags: impl Iterator<Item = String>) -> String {
    flags.fold(command.to_owned(), |line, flag| line + " " + &flag)
}

impl SolverOptions {
    pub(crate) fn solver(&self, rules: Rules) -> anyhow::Result<Solver> {
        self.resources.solver(rules, self.kernel, self.books.open(rules, fourfold_tables::BOOKS)?)
    }

    /// The same with only a share of the memory.
    pub(crate) fn with_memory(&self, memory: Option<u64>) -> Self {
        Self { resources: Resources { memory, ..self.resources }, ..self.clone() }
    }

    /// The flags that give the same solver again, quoted for a shell.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        self.books.flags().chain(self.kernel.flag()).chain(self.resources.flags())
    }
}
