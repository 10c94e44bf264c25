//! `solver completions`: a script that makes a shell complete commands and flags.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(solver completions bash)
  solver completions fish > ~/.config/fish/completions/solver.fish")]
pub(crate) struct Completions {
    /// The shell to write for
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, mut program: Command, called_as: &OsStr) -> anyhow::Result<ExitCode> {
        // The Python package installs the program under both names.
        let name = if called_as == "fourfold" { "fourfold" } else { "solver" };
        // Into memory first, because the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
