//! `solver explain`: why a position stands as it does, or why a move is right or wrong.

use std::fmt;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use fourfold::connect4::sized::{Account, Topic};
use fourfold_terminal::note;

use crate::analyze::Question;
use crate::board::Board;
use crate::position::note_turn;
use crate::style::{BOLD, DIM};

#[derive(Args)]
#[command(after_help = "\
Every sentence is proven, by a search or by a rule. Rows count from 1 at the bottom.

Examples:
  solver explain 4455
  solver explain 445 --move 5
  solver explain 554665544224426233 --json")]
pub(crate) struct Explain {
    /// Explain this move in the position
    #[arg(long = "move", value_name = "COLUMN")]
    column: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Question,
}

impl Explain {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.question.position.read()?;
        self.question.position.note_unread_input();
        note_turn(&given);
        let (position, time) = (given.moves.position(), self.question.time);
        let column = self.column.as_deref().map(|text| position.legal_column(text, given.numbering));
        let topic = Topic::new(&given.moves, column.transpose().context("bad --move")?)?;
        let solver = self.question.search.solver(position.size())?;
        let explanation = time.search(&solver, position.size()).explain(&topic)?;
        let (mut out, board) = (anstream::stdout().lock(), Board::given(&given));
        if self.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&given.with_turn(explanation.worded(given.numbering.into())))?
            )?;
        } else {
            let wording = board.wording();
            write!(out, "{}", Told { board, account: &explanation.account })?;
            let worse = explanation.alternatives.iter().filter(|_| explanation.column.is_none());
            for (at, account) in worse.flat_map(|each| &each.punishment).enumerate() {
                let heading =
                    if at == 0 { format!("\n{BOLD}The worse columns{BOLD:#}\n") } else { String::new() };
                let line = position.size().write_columns(account.line(), given.numbering);
                writeln!(out, "{heading}{}\n  {DIM}Line: {line}{DIM:#}", account.text(wording).join(" "))?;
            }
        }
        if !explanation.is_complete() {
            note(format_args!(
                "the {} before all was proven; give a longer --time-limit",
                time.ran_out(position.size())
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The board with the cells of an account marked, its sentences, and its line.
pub(crate) struct Told<'a> {
    pub board: Board<'a>,
    pub account: &'a Account,
}

impl fmt::Display for Told<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { board, account }, marks) = (self, self.account.marks());
        writeln!(f, "{}", Board { marks: &marks, ..*board })?;
        if board.position.final_score().is_none() {
            let legend =
                if marks.is_empty() { "" } else { " A small letter marks a cell that matters to that side." };
            writeln!(
                f,
                "{} to move.{DIM}{legend}{DIM:#}",
                board.wording().sides[board.position.to_move() as usize]
            )?;
        }
        account.text(board.wording()).iter().try_for_each(|sentence| writeln!(f, "{sentence}"))?;
        match account.line() {
            [] => Ok(()),
            line => writeln!(f, "Line: {}", board.position.size().write_columns(line, board.numbering)),
        }
    }
}
