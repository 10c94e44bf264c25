//! `solver analyze`: the board, who wins, and the score of every column.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use fourfold::Status;
use fourfold::connect4::sized::{Analysis, Bounds, Given, Rules, Side};
use fourfold_terminal::input::assumption;
use fourfold_terminal::{note, print_json};

use crate::board::{Board, Disc};
use crate::options::SolverOptions;
use crate::position::PositionArgs;
use crate::style::{BOLD, DIM, outcome_style};
use crate::time_limit::TimeLimit;

pub(crate) const ESTIMATE_IN_WORDS: &str =
    "An estimate is the share of the points to expect after the move. It is an opinion, and may be wrong.";

/// A position, and the means to answer a question about it.
#[derive(Args)]
pub(crate) struct Question {
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub time: TimeLimit,
    #[command(flatten)]
    pub search: SolverOptions,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  solver analyze 4453
  solver analyze 4453 --json --line
  solver analyze 33 --size 5x4 --connect 3
  solver analyze ffgg --size 12x4 --time-limit 2s
  solver analyze ......./......./......./......./...o.../..oxx..")]
pub(crate) struct Analyze {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Add best play to the end of the game
    #[arg(long)]
    line: bool,
    #[command(flatten)]
    question: Question,
}

impl Analyze {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.question.position.read_for_question()?;
        let (rules, time) = (given.moves.rules(), self.question.time);
        let solver = self.question.search.solver(rules)?;
        let analysis = {
            let mut search = time.search(&solver, rules);
            if self.line { search.analyze_with_line(&given.moves) } else { search.analyze(&given.moves) }?
        };
        if self.json {
            print_json(&given.with_turn(analysis.numbered(given.numbering)))?;
        } else {
            describe(&mut anstream::stdout().lock(), &analysis, &given, &time.ran_out(rules))?;
        }
        if self.line && analysis.line.is_none() {
            note(time.ran_out_before(rules, "the line was found"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(out: &mut impl Write, analysis: &Analysis, given: &Given, ran_out: &str) -> io::Result<()> {
    let (position, numbering) = (given.moves.position(), given.numbering);
    writeln!(out, "{}", Board::given(given))?;
    let (mover, score) = (position.to_move(), score_text(analysis.bounds));
    let disc = Disc(if given.is_swapped { !mover } else { mover });
    let verdict = format!("{BOLD}{}{BOLD:#}", analysis.verdict());
    if position.status() != Status::Playing {
        return writeln!(out, "{verdict}. The score is {score} for the {mover} player ({disc}).");
    }
    let own_name = given.turn().filter(|side| !matches!(side, Side::X | Side::O));
    let own_name = own_name.map(|side| format!("{side}, ")).unwrap_or_default();
    writeln!(out, "{disc} to move ({own_name}{mover} player).\n{verdict} (score {score}).\n")?;
    if let Some(side) = given.assumed_turn {
        writeln!(out, "Note: {}.\n", assumption(side))?;
    }
    list_columns(out, analysis, given)?;
    if let Some(line) = &analysis.line {
        write!(out, "\nBest play:")?;
        line.iter().try_for_each(|&column| write!(out, " {}", numbering.label(column)))?;
        writeln!(out)?;
    }
    if !analysis.is_exact() {
        writeln!(out, "\nThe {ran_out}: a range is all that is proven. A longer --time-limit narrows it.")?;
    }
    if analysis.has_unproven_estimates() {
        writeln!(out, "{ESTIMATE_IN_WORDS}")?;
    }
    writeln!(
        out,
        "\n{DIM}Scores are for the side to move: above 0 wins, 0 draws, below 0 loses.\n\
         A win scores {}, so a sooner win scores more.{DIM:#}",
        worth_of_a_win(position.rules())
    )
}

fn worth_of_a_win(rules: Rules) -> String {
    if rules.longest_game().is_multiple_of(2) {
        let discs = if rules.variant().is_some() { "moves" } else { "discs" };
        format!("{} minus the winner's {discs} at the end", rules.longest_game() / 2 + 1)
    } else {
        "1 plus half of the cells left empty, rounded down".to_owned()
    }
}

fn list_columns(out: &mut impl Write, analysis: &Analysis, given: &Given) -> io::Result<()> {
    let columns = given.moves.size().columns();
    let scores: Vec<_> = analysis
        .column_bounds
        .iter()
        .map(|bounds| bounds.map_or_else(|| "-".to_owned(), score_text))
        .collect();
    let verdicts: Vec<_> = columns.clone().map(|column| analysis.column_verdict(column)).collect();
    let widest = |texts: &[String]| texts.iter().map(String::len).max().unwrap_or(0);
    let (score_width, verdict_width) = (widest(&scores).max("Score".len()), widest(&verdicts));
    let best = analysis.best();
    let guess = if best.is_empty() { analysis.best_guess() } else { None };
    // Only a table with estimates has room for them.
    let in_room =
        |text: &str| if analysis.has_unproven_estimates() { format!("{text:>8}  ") } else { String::new() };
    writeln!(out, "{BOLD}Column  {:>score_width$}  {}Result{BOLD:#}", "Score", in_room("Estimate"))?;
    for ((column, score), verdict) in columns.zip(scores).zip(verdicts) {
        let style = outcome_style(analysis.column_bounds[column.index()].and_then(Bounds::outcome));
        write!(out, "{:>6}  {style}{score:>score_width$}{style:#}  ", given.numbering.label(column))?;
        let estimate = analysis.unproven_estimate(column).map(|percent| format!("{percent}%"));
        write!(out, "{}", in_room(&estimate.unwrap_or_default()))?;
        if best.contains(&column) {
            writeln!(out, "{BOLD}{verdict:verdict_width$}  <- best{BOLD:#}")?;
        } else if guess == Some(column) {
            writeln!(out, "{verdict:verdict_width$}  <- unproven guess")?;
        } else {
            writeln!(out, "{verdict}")?;
        }
    }
    Ok(())
}

fn score_text(bounds: Bounds) -> String {
    bounds.score().map_or_else(|| format!("{} to {}", bounds.low, bounds.high), |score| score.to_string())
}
