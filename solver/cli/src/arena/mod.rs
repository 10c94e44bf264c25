//! `solver arena`: engine against engine. `solver rate` has its contestants too.

mod entrant;
mod openings;
mod program;
mod protocol;
mod rate;
mod report;

use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use fourfold::Limits;
use fourfold::connect4::sized::{Accuracy, Form, Moves};
use fourfold::play::{self, Contestant, CrabOracle, EngineError, History, Opponent, Oracle, SizedOracle};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{CrabTableFlag, Resources};
use fourfold_terminal::input::{FileFlags, FormFlags};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::entrant::{Entrant, PROGRAM, StartupTime};
use self::openings::Openings;
use self::program::Program;
use self::protocol::{Connect4Protocol, CrabProtocol, Protocol};
pub(crate) use self::rate::Rate;
use self::report::Summary;
use crate::crab::CrabSolverOptions;
use crate::options::SolverOptions;
use crate::play::memory::Shares;
use crate::play::options::{ENGINES, EffortOptions, crab_depth};
use crate::position::note_sides;
use crate::working::{Reminder, with_reminder};

const MAX_GAMES: usize = 1_000_000;

#[derive(Args)]
#[command(after_help = format!("{ENGINES}
{PROGRAM}
               In Connect Crab it reads a board and red or blue, and prints a move like 4L.

Examples:
  solver arena montecarlo greedy --move-time 50ms
  solver arena perfect:75 perfect:50 --games 200 --alternate --seed 1
  solver arena \"cmd:python3 agent.py\" blocker --openings 4 --list
  solver arena perfect greedy --game crab --depth 7"))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Arena {
    /// The engine for which results are counted. It moves first
    #[arg(value_name = "E1")]
    one: Entrant,
    /// Its opponent
    #[arg(value_name = "E2")]
    two: Entrant,
    /// Which game they play
    #[arg(long, value_enum, default_value = "connect4")]
    game: GameChoice,
    /// How many games, up to a million [default: 100, or two for each opening in a file]
    #[arg(long, value_name = "N", value_parser = count(MAX_GAMES as u64))]
    games: Option<usize>,
    /// Start from varied positions, each played from both sides: N random plies deep, or those in FILE
    #[arg(long, value_name = "N|FILE")]
    openings: Option<Openings>,
    #[command(flatten)]
    layout: FileFlags,
    /// Let E2 move first in every second game
    #[arg(long)]
    alternate: bool,
    /// Start every game here: a position; in Connect Crab, moves, or a board and red or blue
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    effort: EffortOptions,
    /// Give perfect in Connect Crab this many plies a move instead of a time and the tables
    #[arg(long, value_name = "PLIES", value_parser = crab_depth())]
    depth: Option<usize>,
    #[command(flatten)]
    startup: StartupTime,
    /// Call a game a draw after this many plies, up to 10000
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = count(10_000))]
    max_plies: usize,
    /// Do not grade the moves of Connect Four, which takes exact search. Where perfect may guess, a game is
    /// graded from its end for --move-time
    #[arg(long)]
    no_grade: bool,
    /// Also list every game with its moves
    #[arg(long)]
    list: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SolverOptions,
    #[command(flatten)]
    crab_table: CrabTableFlag,
}

#[derive(Clone, Copy, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum GameChoice {
    Connect4,
    Crab,
}

fn count(max: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=max)
}

fn threads(search: &SolverOptions) -> usize {
    search.resources.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// It is wiped when it is dropped.
fn games_bar(games: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(games as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

impl Arena {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        match self.game {
            GameChoice::Connect4 => self.connect4(),
            GameChoice::Crab => self.crab(),
        }
    }

    fn connect4(&self) -> anyhow::Result<ExitCode> {
        let crab_only = |flag| WrongCall(format!("{flag} is for --game crab; leave it out"));
        ensure!(self.depth.is_none(), crab_only("--depth"));
        ensure!(self.crab_table.path.is_none(), crab_only("--crab-table"));
        let form = self.form.get()?;
        let (rules, numbering) = (form.rules(), form.numbering);
        let given = self.from.as_deref().map(|text| form.read(text)).transpose().context("bad --from")?;
        if let Some(given) = &given {
            note_sides(given);
        }
        let start = History::from(given.map_or(Moves::start(rules), |given| given.moves));
        let shares = self.shares();
        let solver = self.search.with_memory(shares.solver).solver(rules)?;
        // A lone game leaves the other cores to its searches.
        let oracle = SizedOracle::new(&solver).with_memory(shares.scores);
        let oracle = if self.games == Some(1) { oracle } else { oracle.single_threaded() };
        let grade = |game: &_, skipped| {
            let accuracy = || oracle.accuracy_with_effort(game, skipped, shares.effort, &Limits::none());
            (!self.no_grade).then(accuracy).transpose()
        };
        let openings =
            self.openings_file()?.map(|path| openings::read(path, &self.layout, form)).transpose()?;
        let reminder = self.effort.reminder(&solver, rules);
        self.run_match(start, openings, &Connect4Protocol(rules, numbering), &oracle, grade, reminder)
    }

    fn crab(&self) -> anyhow::Result<ExitCode> {
        let connect4_only = !self.search.books.paths.is_empty()
            || self.form.rules.is_given()
            || self.form.get()? != Form::default();
        let advice = "--size, --connect, --book, and the flags for how a position is written are for \
                      Connect Four; leave them out";
        ensure!(!connect4_only, WrongCall(advice.into()));
        let start = CrabProtocol::start(self.from.as_deref().unwrap_or_default()).context("bad --from")?;
        let solver =
            CrabSolverOptions::shared(&self.crab_table, self.search.books.no_book, self.shares().solver)
                .solver(self.depth)?;
        let openings = self.openings_file()?.map(openings::read_crab).transpose()?;
        self.run_match(start, openings, &CrabProtocol, &CrabOracle::new(&solver), |_, _| Ok(None), None)
    }

    fn shares(&self) -> Shares {
        let Resources { memory, .. } = self.search.resources;
        let games_at_once = threads(&self.search).min(self.games.unwrap_or(MAX_GAMES));
        let engines = [&self.one, &self.two].into_iter().filter_map(Entrant::engine);
        Shares::new(memory, &engines.collect::<Vec<_>>(), self.effort.effort(self.depth), games_at_once)
    }

    fn openings_file(&self) -> anyhow::Result<Option<&Path>> {
        let Some(Openings::File(path)) = &self.openings else { return Ok(None) };
        ensure!(
            self.from.is_none(),
            WrongCall("the file of --openings says where games start; leave --from out".into())
        );
        Ok(Some(path))
    }

    fn run_match<P: Protocol>(
        &self,
        start: History<P::Game>,
        openings: Option<Vec<History<P::Game>>>,
        protocol: &P,
        oracle: &(impl Oracle<Game = P::Game> + Clone + Sync),
        grade: impl Fn(&History<P::Game>, usize) -> Result<Option<[Accuracy; 2]>, EngineError> + Sync,
        reminder: Option<Reminder>,
    ) -> anyhow::Result<ExitCode> {
        ensure!(start.ending().is_none(), "bad --from: that game is over; give an earlier position");
        let mut arena = play::Arena::new(start);
        arena.games = self.games.or(openings.as_ref().map(|all| 2 * all.len())).unwrap_or(arena.games);
        arena.alternate = self.alternate;
        arena.max_plies = self.max_plies;
        arena.seed = self.effort.seed();
        arena.openings = openings.unwrap_or_default();
        if let Some(Openings::Random(plies)) = self.openings {
            ensure!(
                arena.open_at_random(plies) > 0,
                WrongCall(format!("no random game lasts {plies} plies; give fewer --openings"))
            );
        }
        let Shares { effort, games_at_once, .. } = self.shares();
        arena.threads = games_at_once;

        let entrants = [&self.one, &self.two];
        let contestant = |seat| -> Box<dyn Contestant<P::Game>> {
            match entrants[seat as usize] {
                Entrant::Engine(engine) => {
                    Box::new(Opponent::new(*engine, oracle.clone(), 0).with_effort(effort))
                }
                Entrant::Program(line) => {
                    Box::new(Program::new(line, protocol, effort.time, self.startup.time))
                }
            }
        };
        let bar = games_bar(arena.games)?;
        let played = with_reminder(reminder, &bar, || arena.run_graded(contestant, grade, |_| bar.inc(1)));
        drop(bar);

        let names = entrants.map(Entrant::to_string);
        let figures = played?.summary(&arena, names, |moves| protocol.move_list(moves), self.list);
        let summary = Summary { game: self.game, rules: protocol.rules(), figures };
        let text = if self.json { serde_json::to_string(&summary)? + "\n" } else { summary.to_string() };
        anstream::stdout().write_all(text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
