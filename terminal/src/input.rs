//! The flags that say how positions, and files of them, are written.

use std::io::Read;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourfold::connect4::reader::{Encoding, Reader};
use fourfold::connect4::sized::{Arrangement, Form, Notation, Numbering, Remedy, Side};

use crate::advice;
use crate::exit::WrongCall;
use crate::flags::RulesFlags;

/// The rules that positions have, and how they are written.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct FormFlags {
    /// `--size` and `--connect`.
    #[command(flatten)]
    pub rules: RulesFlags,
    /// The notation of the input, where its form does not tell
    #[arg(long, value_name = "NOTATION", value_parser = notation_parser())]
    notation: Option<Notation>,
    /// Number the columns from 0, in input and output
    #[arg(long)]
    zero_based: bool,
    /// Whose move it is on a board, by that side's symbol, such as y, o, 2 or -1
    #[arg(long, value_name = "SYMBOL", allow_negative_numbers = true)]
    turn: Option<Side>,
    /// The order of a board's cells, where gravity does not tell
    #[arg(long, value_name = "ORDER", value_parser = arrangement_parser())]
    arrangement: Option<Arrangement>,
}

impl FormFlags {
    /// What they say.
    pub fn get(self) -> Result<Form, WrongCall> {
        let mut form = Form::default().with_rules(self.rules.get()?);
        form.notation = self.notation;
        form.turn = self.turn;
        form.arrangement = self.arrangement;
        form.numbering = if self.zero_based { Numbering::FromZero } else { Numbering::FromOne };
        Ok(form)
    }
}

/// Takes the name of a notation.
pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|each| each.name())).try_map(|name| name.parse())
}

fn arrangement_parser() -> impl TypedValueParser<Value = Arrangement> {
    PossibleValuesParser::new(Arrangement::ALL.iter().map(|each| each.name())).try_map(|name| name.parse())
}

/// Where a file has its positions, and how its text is stored.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct FileFlags {
    /// The column or JSON key that holds the positions, or the column's number from 1; FIRST..LAST for a
    /// column to each cell
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// The file's encoding, such as windows-1252 [default: UTF-8, or what its byte-order mark says]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as windows-1252, shift_jis or utf-16le")
}

impl FileFlags {
    /// A reader of positions in `form`.
    pub fn reader<R: Read>(&self, input: R, form: Form) -> Reader<R> {
        let reader = Reader::new(input).form(form).column(self.column.as_deref());
        if let Some(encoding) = self.encoding { reader.encoding(encoding) } else { reader }
    }
}

/// The note that `reader` has just given, with what to type if it is wrong.
pub fn advised<R: Read>(note: &str, reader: &Reader<R>) -> String {
    reader.remedy().and_then(advice).map_or_else(|| note.to_owned(), |advice| format!("{note}; {advice}"))
}

/// Says that a board's discs do not tell whose move it is, and that `side` was taken.
pub fn assumption(side: Side) -> String {
    let other = if side == Side::Red { Side::Yellow } else { Side::Red };
    let advice = advice(Remedy::SayTurn(other)).unwrap_or_default();
    format!("both colours have as many discs, so {side} is taken to be on move; {advice}")
}
