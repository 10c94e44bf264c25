//! The arguments of every command that reads a Connect Four position.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourfold::connect4::sized::{Column, Moves, Notation, Numbering, Size};
use fourfold_terminal::flags::SizeFlag;

/// The board that positions are on, and how they are written.
#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct NotationArgs {
    #[command(flatten)]
    pub size: SizeFlag,
    /// The notation of the input, where its form does not tell
    #[arg(long, value_name = "NOTATION", value_parser = notation_parser())]
    pub notation: Option<Notation>,
    /// Number the columns from 0, in input and output
    #[arg(long)]
    pub zero_based: bool,
}

impl NotationArgs {
    pub(crate) fn size(self) -> Size {
        self.size.get()
    }

    pub(crate) fn numbering(self) -> Numbering {
        if self.zero_based { Numbering::FromZero } else { Numbering::FromOne }
    }

    pub(crate) fn read(self, text: &str) -> anyhow::Result<Given> {
        let notation = self.notation.unwrap_or_else(|| Notation::detect_on(text, self.size()));
        let moves = Moves::read(text, self.size(), Some(notation), self.numbering())?;
        Ok(Given { moves, notation, numbering: self.numbering() })
    }
}

/// An optional `POSITION`, with `--size`, `--notation` and `--zero-based`.
#[derive(Args, Clone, Debug)]
pub(crate) struct PositionArgs {
    /// The columns played, from 1 or from a, such as 4453 or ddec; or a board in another notation [default: the empty board]
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
    #[command(flatten)]
    form: NotationArgs,
}

impl PositionArgs {
    pub(crate) fn read(&self) -> anyhow::Result<Given> {
        if self.words.is_empty() {
            return NotationArgs { notation: None, ..self.form }.read("");
        }
        // Several words are spaced moves that were typed without quotes.
        self.form.read(&self.words.join(" "))
    }
}

/// A position, and how the user wrote it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    /// Unless the notation [keeps the order](Notation::keeps_order), one of the games that reach the board.
    pub moves: Moves,
    pub notation: Notation,
    pub numbering: Numbering,
}

impl Given {
    /// The last move, if the notation tells.
    pub(crate) fn last_move(&self) -> Option<Column> {
        self.moves.columns().last().copied().filter(|_| self.notation.keeps_order())
    }
}

pub(crate) fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse())
}
