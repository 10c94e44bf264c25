//! The library's remedies, as flags and commands.

use std::error::Error;

use fourfold::connect4::reader::{ReadError, RowError};
use fourfold::connect4::sized::{BookError, MovesError, NotationError, Remedy, SolveError};
use fourfold::play::EngineError;

/// What to type, as the last clause of a message.
pub fn advice(remedy: Remedy) -> Option<String> {
    let text = match remedy {
        Remedy::NumberFromZero => "for columns numbered from 0, use --zero-based",
        Remedy::OtherSize(Some(size)) => &format!("for that board, use --size {size}"),
        Remedy::OtherSize(None) => "for another board, use --size",
        Remedy::OtherRules(rules) => {
            &format!("for that game, use --size {} --connect {}", rules.board_name(), rules.connect())
        }
        Remedy::LongerLine => "if it takes a longer line to win, use --connect",
        Remedy::ReadAs(notation) => &format!("you may want --notation {notation}"),
        Remedy::NameColumn => {
            "name the column of positions with --column NAME or --column NUMBER, \
             or those of the cells with --column FIRST..LAST"
        }
        Remedy::NameKey => "name the key of the position with --column",
        Remedy::NameCells => "name the columns of the cells with --column FIRST..LAST, as in --column 2..43",
        Remedy::SayTurn(side) => &format!("if it is {side}'s move, use --turn {}", side.symbol()),
        Remedy::NameArrangement => "say which with --arrangement",
        Remedy::NameEncoding => "for text that is not UTF-8, use --encoding, as in --encoding windows-1252",
        Remedy::BuildBook => "`tablegen build` makes a new book",
        Remedy::VerifyBook => "check it with `tablegen verify`",
        _ => return None,
    };
    Some(text.to_owned())
}

/// The error's message, and what to type if it is one of the library's that has a remedy.
pub fn with_remedy(error: &(dyn Error + 'static)) -> String {
    format!("{error}{}", advice_for(error).unwrap_or_default())
}

/// The clause that follows the error's message, with its semicolon.
pub(crate) fn advice_for(error: &(dyn Error + 'static)) -> Option<String> {
    if let Some(EngineError::Failed(cause)) = error.downcast_ref() {
        return advice_for(&**cause);
    }
    let remedy = error
        .downcast_ref()
        .and_then(MovesError::remedy)
        .or_else(|| error.downcast_ref().and_then(NotationError::remedy))
        .or_else(|| error.downcast_ref().and_then(RowError::remedy))
        .or_else(|| error.downcast_ref().and_then(ReadError::remedy))
        .or_else(|| error.downcast_ref().and_then(BookError::remedy))
        .or_else(|| error.downcast_ref().and_then(SolveError::remedy));
    advice(remedy?).map(|advice| format!("; {advice}"))
}
