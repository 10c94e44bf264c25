//! `solver move`: the column that an engine plays.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use fourfold::Limits;
use fourfold::play::{Engine, History, Opponent, SizedOracle};
use fourfold_terminal::{note, print_json};
use fourfold_web::answers;

use crate::options::SolverOptions;
use crate::play::memory::Shares;
use crate::play::options::{ENGINES, EffortOptions};
use crate::position::{PositionArgs, note_turn};
use crate::working::with_spinner;

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("Repeat the same random choices [default: a new seed]")))]
#[command(after_help = format!("{ENGINES}

Examples:
  solver move 4453 --engine level:3
  solver move 3342 --zero-based --engine montecarlo --playouts 1000 --seed 1"))]
pub(crate) struct Move {
    #[command(flatten)]
    position: PositionArgs,
    /// Who moves
    #[arg(long, value_name = "E", default_value = "perfect")]
    engine: Engine,
    #[command(flatten)]
    effort: EffortOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SolverOptions,
}

impl Move {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.position.read_for_question()?;
        note_turn(&given);
        let rules = given.moves.rules();
        let shares = Shares::new(self.search.resources.memory, &[self.engine], self.effort.effort(None), 1);
        let solver = self.search.with_memory(shares.solver).solver(rules)?;
        let oracle = SizedOracle::new(&solver).with_memory(shares.scores);
        let mut opponent = Opponent::new(self.engine, oracle, self.effort.seed()).with_effort(shares.effort);
        let choose = || opponent.choose(&History::from(given.moves), &Limits::none());
        let column = with_spinner("Thinking. Ctrl-C stops.", self.effort.reminder(&solver, rules), choose)?;
        if opponent.guessed() {
            note("this move is an unproven guess, because the time ran out; a longer --move-time may help");
        }
        if self.json {
            print_json(&given.with_turn(answers::Move::new(&given, column, opponent.guessed())?))?;
        } else {
            writeln!(io::stdout(), "{}", given.numbering.label(column))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
