//! `solver puzzle`: find the one move that wins, or a move that keeps the win or the draw.

mod attempt;

use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::Args;
use fourfold::connect4::sized::{Form, Moves, SolveError, Solver};
use fourfold::play::{PuzzleError, Puzzler};
use fourfold::{Outcome, Player, Status};
use fourfold_terminal::input::FormFlags;
use fourfold_terminal::{note, print_json};

use self::attempt::{HELP, Task};
use crate::options::{SolverOptions, side_parser};
use crate::play::options::{new_seed, note_new_seed};
use crate::review::require_order;
use crate::time_limit::TimeLimit;

#[derive(Args)]
#[command(mut_arg("time_limit", |limit| limit.help(
    "Give up after this long, such as 250ms or 2s [default: none on a board with an opening book, else 10s]"
)))]
#[command(after_help = format!("{HELP}\n
Examples:
  solver puzzle --win-in 3..4
  solver puzzle --from-game 554665544224426231177
  solver puzzle --from-game 444432565533443637 --player first
  solver puzzle --seed 1 --json"))]
pub(crate) struct Puzzle {
    /// The winner's moves, such as 3 or 2..4 [default: 2..5, or with --from-game any]
    #[arg(long, value_name = "A..B", value_parser = Puzzler::parse_lengths)]
    win_in: Option<RangeInclusive<usize>>,
    /// Make the same puzzle again [default: a new seed, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take it from a turning point of this game
    #[arg(long, value_name = "GAME")]
    from_game: Option<String>,
    /// With --from-game, replay a move of this side's, if possible a mistake: one right move solves it
    #[arg(long, value_name = "SIDE", value_parser = side_parser(), requires = "from_game")]
    #[arg(conflicts_with_all = ["win_in", "seed", "json"])]
    player: Option<Player>,
    /// Find a move that keeps the win or the draw in this position
    #[arg(long, value_name = "POSITION", conflicts_with_all = ["from_game", "win_in", "seed", "json"])]
    position: Option<String>,
    /// Print the puzzle and its solution as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    search: SolverOptions,
}

impl Puzzle {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let form = self.form.get()?;
        let game = self.from_game.as_deref().map(|text| form.read(text)).transpose()?;
        if let Some(given) = &game {
            require_order(given)?;
        }
        let solver = self.search.solver(form.rules())?;
        let start = match (&self.position, game.zip(self.player)) {
            (Some(text), _) => Some(form.read(text)?.moves),
            (_, Some((given, player))) => Some(self.move_to_replay(&given.moves, player, &solver)?),
            _ => None,
        };
        match start {
            Some(start) => self.set_one_move(&start, form, &solver)?,
            None => self.set_win(game.map(|given| given.moves), form, &solver)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The game up to the move that makes the best puzzle for `player`.
    fn move_to_replay(&self, game: &Moves, player: Player, solver: &Solver) -> anyhow::Result<Moves> {
        let review = self.time.search(solver, game.rules()).review(game)?;
        let none = "that game gives no puzzle: in no move that was graded was a win or a draw at stake";
        let chosen = review.puzzle_move(Some(player)).context(none)?;
        let whose = if chosen.player == player { "" } else { ", which was the other side's" };
        note(format_args!("this is move {} of that game{whose}", chosen.ply));
        Ok(game.prefix(chosen.ply - 1))
    }

    fn set_one_move(&self, start: &Moves, form: Form, solver: &Solver) -> anyhow::Result<()> {
        let (position, rules) = (start.position(), start.rules());
        ensure!(position.status() == Status::Playing, "the game is over, so there is no move to find");
        match self.time.search(solver, rules).outcome(position) {
            Err(SolveError::Stopped { .. }) => {
                bail!(self.time.ran_out_before(rules, "the outcome was proven"))
            }
            Ok(Outcome::Loss) => bail!("every move loses there, so there is no puzzle"),
            outcome => attempt::set(*start, Task::Keep(outcome?), solver, form.numbering),
        }
    }

    fn set_win(&self, game: Option<Moves>, form: Form, solver: &Solver) -> anyhow::Result<()> {
        let rules = form.rules();
        let mut puzzler = Puzzler::new(self.seed.unwrap_or_else(new_seed));
        puzzler.win_in.clone_from(&self.win_in);
        let time = self.time.with_default(Puzzler::default_time_limit(rules, solver));
        let mut search = time.search(solver, rules);
        let made = match &game {
            Some(game) => puzzler.take_from(game, &mut search),
            None => puzzler.generate_with_rules(rules, &mut search),
        };
        drop(search);
        let puzzle = match made {
            Err(PuzzleError::Stopped) => bail!(time.ran_out_before(rules, "there was a puzzle")),
            made => made?,
        };
        if game.is_some_and(|game| !game.columns().starts_with(puzzle.moves.columns())) {
            note("the game has no such puzzle, so this one comes from best play after a turning point");
        }
        note_new_seed(self.seed, puzzler.seed);
        if self.json {
            print_json(&puzzle.numbered(form.numbering))
        } else {
            attempt::set(puzzle.moves, Task::WinIn(puzzle.win_in), solver, form.numbering)
        }
    }
}
