//! `solver explain`: why a position stands as it does, or why a move is right or wrong.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use fourfold::connect4::sized::{Account, Explanation, Given, Topic};
use fourfold_terminal::{note, print_json};

use crate::analyze::Question;
use crate::board::Board;
use crate::plan::PlanView;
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
        let given = self.question.position.read_for_question()?;
        note_turn(&given);
        let (position, time) = (given.moves.position(), self.question.time);
        let column = self.column.as_deref().map(|text| position.legal_column(text, given.numbering));
        let topic = Topic::new(&given.moves, column.transpose().context("bad --move")?)?;
        let solver = self.question.search.solver(position.rules())?;
        let explanation = time.search(&solver, position.rules()).explain(&topic)?;
        if self.json {
            print_json(&given.with_turn(explanation.worded(given.numbering.into())))?;
        } else {
            describe(&mut anstream::stdout().lock(), &explanation, &given)?;
        }
        if !explanation.is_complete() {
            note(time.ran_out_before(position.rules(), "all was proven"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(out: &mut impl Write, explanation: &Explanation, given: &Given) -> io::Result<()> {
    let board = Board::given(given);
    let wording = board.wording();
    write!(out, "{}", AccountView { board, account: &explanation.account })?;
    let mut worse = explanation.alternatives.iter().flat_map(|each| &each.punishment).peekable();
    if explanation.column.is_none() && worse.peek().is_some() {
        writeln!(out, "\n{BOLD}The worse columns{BOLD:#}")?;
        for account in worse {
            let line = given.moves.size().write_columns(account.line(), given.numbering);
            writeln!(out, "{}\n  {DIM}Line: {line}{DIM:#}", account.text(wording).join(" "))?;
        }
    }
    Ok(())
}

/// The board with the cells of an account marked, its sentences, its lines and its plan.
pub(crate) struct AccountView<'a> {
    pub board: Board<'a>,
    pub account: &'a Account,
}

impl fmt::Display for AccountView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, account } = self;
        let marks = account.marks_without_plan();
        writeln!(f, "{}", Board { marks: &marks, has_row_numbers: true, ..*board })?;
        if board.position.final_score().is_none() {
            let legend =
                if marks.is_empty() { "" } else { " A small letter marks a cell that matters to that side." };
            let side = board.wording().sides[board.position.to_move() as usize];
            writeln!(f, "{side} to move.{DIM}{legend}{DIM:#}")?;
        }
        account.text(board.wording()).iter().try_for_each(|sentence| writeln!(f, "{sentence}"))?;
        let lines = match (account.move_line(), account.better_line()) {
            (Some(own), Some(better)) => {
                vec![("Line after this move", own), ("Line after a better one", better)]
            }
            _ => vec![("Line", account.line())],
        };
        for (label, line) in lines.into_iter().filter(|(_, line)| !line.is_empty()) {
            writeln!(f, "{label}: {}", board.position.size().write_columns(line, board.numbering))?;
        }
        account.plan().map_or(Ok(()), |ahead| write!(f, "\n{}", PlanView { board: *board, ahead }))
    }
}
