//! `solver sample`: different positions, spread over the plies.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use fourfold::Limits;
use fourfold::connect4::sized::{Notation, Numbering, RulesFields};
use fourfold::play::{Engine, SampleError, Sampler};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::RulesFlags;
use fourfold_terminal::note;

use crate::options::SolverOptions;
use crate::play::memory::Shares;
use crate::play::options::{ENGINES, EffortOptions, note_new_seed};
use crate::working::with_spinner;

#[derive(Args)]
#[command(mut_arg("move_time", |time| time.help(
    "The time for a move, for the engines that use one [default: 2s, but 1,000 playouts for montecarlo]"
)))]
#[command(after_help = format!("\
Mirror images count as one position. A ply that has less than its share gives all that can be found, and the
others make up for it. If they cannot, the exit status is 1.

{ENGINES}

Examples:
  solver sample --count 1000 --plies 8..20 --seed 1
  solver sample --count 100000 --seed 1 | solver batch --all --output labels.csv"))]
pub(crate) struct Sample {
    /// How many positions, up to ten million
    #[arg(long, value_name = "N")]
    count: usize,
    /// The numbers of discs played, with both ends, or one number [default: all]
    #[arg(long, value_name = "A..B", value_parser = plies)]
    plies: Option<RangeInclusive<usize>>,
    /// Who plays the games
    #[arg(long, value_name = "E", default_value = "random")]
    engine: Engine,
    /// Keep the positions in which the side to move can win at once
    #[arg(long)]
    keep_trivial: bool,
    /// Print an object for each position, with its moves and ply
    #[arg(long)]
    json: bool,
    /// Number the columns from 0
    #[arg(long)]
    zero_based: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    search: SolverOptions,
}

fn plies(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let [first, last] =
        [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u8>().ok().map(usize::from));
    let range = first.zip(last).map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or("give the fewest discs and the most, as in 8..20")
}

impl Sample {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let rules = self.rules.get()?;
        let mut sampler = Sampler::with_rules(rules, self.count);
        sampler.engine = self.engine;
        sampler.keeps_trivial = self.keep_trivial;
        sampler.seed = self.effort.seed();
        if let Some(plies) = self.plies.clone() {
            sampler.plies = plies.collect();
        }
        let effort = self.effort.given().unwrap_or(sampler.effort);
        let shares = Shares::new(self.search.resources.memory, &[self.engine], effort, 1);
        sampler.effort = shares.effort;
        if self.engine != Engine::MonteCarlo {
            sampler.effort.memory = shares.scores;
        }
        let solver = self.search.with_memory(shares.solver).solver(rules)?;
        let searches = matches!(self.engine, Engine::Perfect | Engine::PartlyPerfect(_) | Engine::Level(_));
        let reminder = if searches { self.effort.reminder(&solver, rules) } else { None };
        let run = || sampler.run(&solver, &Limits::none());
        let sample = match with_spinner("Playing games. Ctrl-C stops.", reminder, run) {
            Err(wrong @ (SampleError::TooMany | SampleError::Plies(_))) => {
                bail!(WrongCall(wrong.to_string()))
            }
            sample => sample?,
        };

        let numbering = if self.zero_based { Numbering::FromZero } else { Numbering::FromOne };
        let mut out = BufWriter::new(io::stdout().lock());
        for game in sample.games() {
            if self.json {
                let (moves, ply) = (game.to_text(numbering), game.position().ply());
                let line = Line { rules: rules.fields(), moves, ply };
                writeln!(out, "{}", serde_json::to_string(&line)?)?;
            } else {
                writeln!(out, "{}", game.write(Notation::Moves, numbering)?)?;
            }
        }
        out.flush()?;
        note_new_seed(self.effort.seed, sampler.seed);
        if let Some(shortfall) = sample.shortfall() {
            bail!("{shortfall}; ask for fewer, or for more --plies");
        }
        let shortages: Vec<_> =
            sample.shortages().map(|(ply, count)| format!("{count} at ply {ply}")).collect();
        if !shortages.is_empty() {
            note(format_args!("only {} could be found, so the other plies have more", shortages.join(", ")));
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(serde::Serialize)]
struct Line {
    #[serde(flatten)]
    rules: RulesFields,
    moves: String,
    ply: usize,
}
