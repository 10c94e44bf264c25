//! The argument of every command that reads one Connect Four position.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::Args;
use fourfold::connect4::sized::Given;
use fourfold_terminal::input::{FormFlags, assumption};
use fourfold_terminal::{FileKind, note};

/// An optional `POSITION`, with the flags for how it is written.
#[derive(Args, Clone, Debug)]
pub(crate) struct PositionArgs {
    /// The columns played, from 1 or from a, such as 4453 or ddec; or a board or a link
    /// [default: the empty board]
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
    #[command(flatten)]
    form: FormFlags,
}

impl PositionArgs {
    pub(crate) fn read(&self) -> anyhow::Result<Given> {
        let mut form = self.form.get()?;
        if self.words.is_empty() {
            form.notation = None;
        }
        // Several words are spaced moves that were typed without quotes.
        Ok(form.read(&self.words.join(" "))?)
    }

    /// The same, with a note if a position may be waiting on the standard input, which is not read.
    pub(crate) fn read_for_question(&self) -> anyhow::Result<Given> {
        let given = self.read()?;
        if self.words.is_empty() && !io::stdin().is_terminal() && FileKind::of_stdin() != FileKind::Device {
            note(
                "no POSITION was given, so this is for the empty board; \
                 `solver batch` reads positions from the standard input",
            );
        }
        Ok(given)
    }
}

/// Says whose move it was taken to be, where the board leaves that open.
pub(crate) fn note_turn(given: &Given) {
    if let Some(side) = given.assumed_turn {
        note(assumption(side));
    }
}

/// The same for a board that a game goes on from. A game always shows the first player as X.
pub(crate) fn note_sides(given: &Given) {
    note_turn(given);
    if given.is_swapped
        && let Some([first, second]) = given.sides
    {
        note(format_args!("{first} moved first on that board, and is X from here on; {second} is O"));
    }
}

/// Puts a space before a board whose first cell is `-` or `-1`, so that it is not taken for a flag.
pub(crate) fn escape_board(word: OsString) -> OsString {
    let is_board = |text: &&str| {
        text.starts_with('-')
            && text.len() >= 4
            && text.chars().all(|c| !c.is_alphabetic() || "xorybXORYB".contains(c))
    };
    word.to_str().filter(is_board).map(|board| format!(" {board}").into()).unwrap_or(word)
}
