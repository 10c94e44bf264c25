//! `solver crab analyze`: the best move and what is proven.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use fourfold::Cancel;
use fourfold::crab::{Analysis, Colour, Verdict, Voice};
use fourfold_terminal::print_json;
use indicatif::ProgressBar;

use super::board::Drawing;
use super::options::{GameOptions, SearchOptions};
use super::verdicts::list_verdicts;
use crate::style::BOLD;
use crate::working::with_reminder;

#[derive(Args)]
#[command(after_help = "\
Examples:
  solver crab analyze --moves \"1D 4R\"
  solver crab analyze --board B..RBR/.....B/.....B/....BR/RB..../R.R... --turn red --json
  solver crab analyze --all --depth 15")]
pub(crate) struct Analyze {
    #[command(flatten)]
    game: GameOptions,
    /// Give every move's verdict
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl Analyze {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let (_, game) = self.game.read()?;
        let solver = self.search.solver()?;
        let search = self.search.search(&solver, Cancel::new()).earlier(game.earlier);
        let search = if self.all { search.every_move() } else { search };
        let analysis = with_reminder(self.search.reminder(), &ProgressBar::hidden(), || {
            search.try_analyze(&game.board)
        })?;
        if self.json {
            print_json(&analysis)?;
        } else {
            describe(&mut anstream::stdout().lock(), &analysis)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn name(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "Red (Ψ)",
        Colour::Blue => "Blue (Θ)",
    }
}

fn describe(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let (board, mover) = (analysis.board, analysis.board.to_move());
    write!(out, "{}", Drawing { board, slide: analysis.best })?;
    let Some(best) = analysis.best else {
        return match board.winner() {
            Some(winner) => writeln!(out, "{BOLD}{} has won{BOLD:#} with four in a row.", name(winner)),
            None => writeln!(out, "{BOLD}The game is drawn:{BOLD:#} {} has no move.", name(mover)),
        };
    };
    let label = match analysis.verdict {
        Verdict::Win { .. } => "Fastest win",
        Verdict::Loss { .. } => "Longest defence",
        Verdict::Undecided { .. } if !analysis.endless => "Suggested move",
        Verdict::Draw { .. } | Verdict::Undecided { .. } => "Best move",
    };
    let verdict = analysis.sentence(Voice::default().with_plies());
    writeln!(out, "{} to move.\n{BOLD}{verdict}{BOLD:#}", name(mover))?;
    writeln!(out, "{label}: {BOLD}{best}{BOLD:#} ({}).", best.as_move())?;
    if let Some(caveat) = analysis.caveat {
        writeln!(out, "{caveat}")?;
    }
    if analysis.verdicts.is_some() {
        writeln!(out)?;
    }
    list_verdicts(out, analysis, None, "")
}
