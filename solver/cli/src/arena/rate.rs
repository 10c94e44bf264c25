//! `solver rate`: an engine's or a program's Elo rating.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use fourfold::Limits;
use fourfold::connect4::sized::{Numbering, Rules};
use fourfold::play::{Rater, Rating, RungSummary};
use fourfold_terminal::flags::RulesFlags;
use fourfold_terminal::print_json;

use super::entrant::{Entrant, PROGRAM, StartupTime};
use super::program::Program;
use super::protocol::Connect4Protocol;
use super::report::{SHOWN_FORFEITS, forfeit_in_words, games_in_words};
use super::{count, games_bar, threads};
use crate::options::SolverOptions;
use crate::play::memory::Shares;
use crate::play::options::{ENGINES, EffortOptions};
use crate::review::percent;
use crate::style::BOLD;
use crate::working::{spinner, with_reminder};

#[derive(Args)]
#[command(after_help = format!("\
Random play is 0. The opponents never change, so ratings with the same ladder and rules can be compared.

{ENGINES}
{PROGRAM}

Examples:
  solver rate level:4
  solver rate \"cmd:python3 agent.py\" --games 1000 --seed 1 --json
  solver rate greedy --size 5x4"))]
pub(crate) struct Rate {
    /// Who is rated
    #[arg(value_name = "ENGINE")]
    entrant: Entrant,
    /// How many games, up to 100000. Four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = Rater::USUAL_GAMES)]
    #[arg(value_parser = count(*Rater::GAMES.end() as u64))]
    games: usize,
    #[command(flatten)]
    rules: RulesFlags,
    /// Number the columns from 0, in what a program reads and prints
    #[arg(long)]
    zero_based: bool,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    startup: StartupTime,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SolverOptions,
}

impl Rate {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let rules = self.rules.get()?;
        let rating = self.play(rules)?;
        if self.json {
            print_json(&rating)?;
        } else {
            self.write(&mut anstream::stdout(), &rating, rules)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn play(&self, rules: Rules) -> anyhow::Result<Rating> {
        let (memory, engine) = (self.search.resources.memory, self.entrant.engine());
        let Shares { solver, effort, games_at_once, .. } =
            Shares::new(memory, engine.as_slice(), self.effort.effort(None), threads(&self.search));
        let solver = self.search.with_memory(solver).solver(rules)?;
        let mut rater = Rater::new(rules, &mut solver.search(Limits::none()).on_progress(spinner(None)))?;
        (rater.games, rater.seed, rater.threads) = (self.games, self.effort.seed(), games_at_once);

        let numbering = if self.zero_based { Numbering::FromZero } else { Numbering::FromOne };
        let protocol = Connect4Protocol(rules, numbering);
        let bar = games_bar(rater.games_to_play())?;
        let (limits, finished) = (Limits::none(), || bar.inc(1));
        let rate = || match &self.entrant {
            Entrant::Engine(engine) => rater.rate_engine(*engine, effort, &solver, &limits, &finished),
            Entrant::Program(line) => {
                let program = || Program::new(line, &protocol, effort.time, self.startup.time);
                rater.rate(&|| Box::new(program()), &solver, &limits, &finished)
            }
        };
        Ok(with_reminder(engine.and(self.effort.reminder(&solver, rules)), &bar, rate)?)
    }

    fn write(&self, out: &mut impl Write, rating: &Rating, rules: Rules) -> io::Result<()> {
        let Rating { elo, interval: [low, high], ladder, seed, forfeits, .. } = rating;
        writeln!(out, "{BOLD}{} is rated {elo}{BOLD:#} (95% confidence: {low} to {high}).", self.entrant)?;
        writeln!(out, "Ladder {ladder}, {}, seed {seed}.", games_in_words(rating.games, rules))?;
        if let Some(guesses) = rating.guesses {
            writeln!(out, "Unproven guesses: {guesses}. They depend on the speed of this machine.")?;
        }
        writeln!(out, "\n{BOLD}Rung  Rating    Won  Drawn   Lost  Points{BOLD:#}")?;
        for RungSummary { rung, elo, wins, draws, losses, score, .. } in &rating.opponents {
            writeln!(out, "{rung:4}  {elo:6}  {wins:5}  {draws:5}  {losses:5}  {:>6}", percent(*score))?;
        }
        if !forfeits.is_empty() {
            writeln!(out, "\n{BOLD}Forfeits: {}{BOLD:#}", forfeits.len())?;
        }
        for forfeit in forfeits.iter().take(SHOWN_FORFEITS) {
            writeln!(out, "{}", forfeit_in_words(forfeit, "it"))?;
        }
        if forfeits.len() > SHOWN_FORFEITS {
            writeln!(out, "--json lists the other {}.", forfeits.len() - SHOWN_FORFEITS)?;
        }
        Ok(())
    }
}
