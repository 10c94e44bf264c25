//! How a program ends: 0 for success, 1 for bad data or a failed check, 2 for a wrong call.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::remedy::advice_for;

/// An error in how the program was called, rather than in its data.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl fmt::Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Prints the error, if there is one, with its remedy, and picks the exit status. A closed pipe is no error.
pub fn report(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if error.chain().any(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        let red = AnsiColor::Red.on_default().bold();
        let advice = error.chain().find_map(advice_for).unwrap_or_default();
        // With stderr gone too, the exit status is all that is left to say it.
        let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {error:#}{advice}");
        ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
    })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
    let kind = kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
    kind == Some(io::ErrorKind::BrokenPipe)
}
