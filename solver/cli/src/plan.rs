//! `solver plan`: a rule that wins, or holds the draw, against every defence.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use fourfold::connect4::sized::{self, Given, Numbering, PlanAhead, Planning};
use fourfold_terminal::{note, print_json};

use crate::analyze::Question;
use crate::board::{Board, sign};
use crate::position::note_turn;
use crate::style::BOLD;

#[derive(Args)]
#[command(after_help = "\
The plan is for the side that wins, or in a draw for the side to move. It has been played against every defence.
Where none is found, best play is followed until one is. Rows count from 1 at the bottom.

Examples:
  solver plan 444444655535
  solver plan 4453
  solver plan 33 --size 5x4 --json")]
pub(crate) struct Plan {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Question,
}

impl Plan {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.question.position.read_for_question()?;
        note_turn(&given);
        let (rules, time) = (given.moves.rules(), self.question.time);
        let solver = self.question.search.solver(rules)?;
        let planning = time.search(&solver, rules).plan(&given.moves)?;
        if self.json {
            print_json(&given.with_turn(planning.worded(given.numbering.into())))?;
        } else {
            describe(&mut anstream::stdout().lock(), &planning, &given)?;
        }
        if !planning.is_complete() {
            note(time.ran_out_before(rules, "all was proven"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(out: &mut impl Write, planning: &Planning, given: &Given) -> io::Result<()> {
    let board = Board::given(given);
    match &planning.first {
        Some(ahead) => writeln!(out, "{}", PlanView { board, ahead })?,
        None => writeln!(out, "{board}")?,
    }
    planning.text(board.wording()).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))
}

/// The board on which a plan starts, with its marks and their legend.
pub(crate) struct PlanView<'a> {
    /// The position that was asked about.
    pub board: Board<'a>,
    pub ahead: &'a PlanAhead,
}

impl fmt::Display for PlanView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, ahead: PlanAhead { after, plan, .. } } = self;
        let position = plan.start();
        let written = |moves| position.size().write_columns(moves, board.numbering);
        let [follower, mover] =
            [plan.side(), position.to_move()].map(|player| board.wording().sides[player as usize]);
        let when = if after.is_empty() { String::new() } else { format!(" after {}", written(after)) };
        writeln!(f, "{BOLD}{follower}'s plan{when}, with {mover} to move{BOLD:#}")?;

        let last_move = after.last().copied().or(board.last_move);
        writeln!(f, "{}", Board { position, last_move, plan: Some(plan), has_row_numbers: true, ..*board })?;
        write!(f, "{}", Legend { plan, numbering: board.numbering })
    }
}

/// What the signs on a plan's board mean.
pub(crate) struct Legend<'a> {
    pub plan: &'a sized::Plan,
    pub numbering: Numbering,
}

impl fmt::Display for Legend<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, position) = (self.plan, self.plan.start());
        for (rank, meaning) in plan.legend() {
            writeln!(f, " {BOLD}{}{BOLD:#}  {meaning}", sign(rank))?;
        }
        if !plan.line().is_empty() {
            let length = position.rules().connect_in_words();
            writeln!(
                f,
                "[ ] The {length} that it makes against the longest defence: {}",
                position.size().write_columns(plan.line(), self.numbering)
            )?;
        }
        Ok(())
    }
}
