//! `solver puzzle`: find the one move that wins.

use std::io::Write;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use clap::Args;
use fourfold::Limits;
use fourfold::connect4::sized::{Column, Moves, Numbering, Search, SolveError, Solver, Trial};
use fourfold::crab::Count;
use fourfold::play::{self, PuzzleError, Puzzler};
use fourfold_terminal::input::FormFlags;
use fourfold_terminal::{note, print_json};

use crate::board::{Board, winning_line};
use crate::explain::AccountView;
use crate::options::SolverOptions;
use crate::play::options::{new_seed, note_new_seed};
use crate::prompt::{Common, Input, Prompt};
use crate::review::require_order;
use crate::style::BOLD;
use crate::time_limit::TimeLimit;

/// The longest wait for why a move is wrong, which only a large board can use up.
const ANSWER_TIME_LIMIT: Duration = Duration::from_secs(3);

const HELP: &str = "\
At the prompt, type a column or one of these:
  hint       a little help, and more each time
  solution   give up, and see why the answer wins
  show       draw the board again
  restart    start the puzzle again
  quit       leave";

#[derive(Args)]
#[command(mut_arg("time_limit", |limit| limit.help(
    "Give up after this long, such as 250ms or 2s [default: none on a board with an opening book, else 10s]"
)))]
#[command(after_help = format!("{HELP}\n
Examples:
  solver puzzle --win-in 3..4
  solver puzzle --from-game 554665544224426231177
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
        let rules = form.rules();
        let solver = self.search.solver(rules)?;
        let mut puzzler = Puzzler::new(self.seed.unwrap_or_else(new_seed));
        puzzler.win_in.clone_from(&self.win_in);
        let time = self.time.with_default(Puzzler::default_time_limit(rules, &solver));
        let mut search = time.search(&solver, rules);
        let made = match &game {
            Some(given) => puzzler.take_from(&given.moves, &mut search),
            None => puzzler.generate_with_rules(rules, &mut search),
        };
        drop(search);
        let puzzle = match made {
            Err(PuzzleError::Stopped) => bail!(time.ran_out_before(rules, "there was a puzzle")),
            made => made?,
        };
        if game.is_some_and(|given| !given.moves.columns().starts_with(puzzle.moves.columns())) {
            note("the game has no such puzzle, so this one comes from best play after a turning point");
        }
        note_new_seed(self.seed, puzzler.seed);
        if self.json {
            print_json(&puzzle.numbered(form.numbering))?;
        } else {
            let (prompt, numbering) = (Prompt::new()?, form.numbering);
            Attempt { puzzle, game: puzzle.moves, hints: 0, solver: &solver, numbering, prompt }.talk()?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

struct Attempt<'a> {
    puzzle: play::Puzzle,
    /// With the right moves so far, and the defences to them.
    game: Moves,
    /// How many were given for this move.
    hints: usize,
    solver: &'a Solver,
    numbering: Numbering,
    prompt: Prompt,
}

impl<'a> Attempt<'a> {
    fn talk(&mut self) -> anyhow::Result<()> {
        let mut out = anstream::stdout();
        writeln!(out, "{}\nType a column, or hint, solution or quit.", self.task())?;
        while let Input::Line(line) = self.prompt.read("Your move> ")? {
            match self.answer(&line.to_lowercase()) {
                Ok(Next::Ask(text)) => writeln!(out, "{text}")?,
                Ok(Next::End(text)) => return Ok(write!(out, "{text}")?),
                Err(SolveError::Stopped { .. }) => writeln!(out, "The search was cut short.")?,
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(())
    }

    fn board(&self) -> Board<'static> {
        Board::of(&self.game, self.numbering)
    }

    fn search(&self) -> Search<'a> {
        self.solver.search(Limits::none().with_cancel(self.prompt.interrupt()).with_time(ANSWER_TIME_LIMIT))
    }

    fn moves_left(&self) -> Count {
        Count::Moves(self.puzzle.win_in - (self.game.columns().len() - self.puzzle.moves.columns().len()) / 2)
    }

    fn task(&self) -> String {
        let side = self.board().wording().sides[self.puzzle.side() as usize];
        format!("\n{}\n{BOLD}{side} to move, and win in {}.{BOLD:#}", self.board(), self.moves_left())
    }

    fn answer(&mut self, line: &str) -> Result<Next, SolveError> {
        let (position, mut search) = (self.game.position(), self.search());
        let column = match (position.legal_column(line, self.numbering), Common::parse(line), line) {
            (Ok(column), ..) => column,
            (_, Some(Ok(Common::Quit)), _) => return Ok(Next::End(String::new())),
            (_, Some(Ok(Common::Help)), _) => return Ok(Next::Ask(HELP.to_owned())),
            (_, Some(Ok(Common::Restart)), _) => {
                (self.game, self.hints) = (self.puzzle.moves, 0);
                return Ok(Next::Ask(self.task()));
            }
            (.., "" | "show" | "board") => return Ok(Next::Ask(self.task())),
            (.., "hint") => {
                let hints = search.hints(position, self.board().wording())?;
                let hint = &hints[self.hints.min(hints.len() - 1)];
                self.hints += 1;
                let board = (!hint.marks.is_empty())
                    .then(|| format!("\n{}\n", Board { marks: &hint.marks, ..self.board() }));
                return Ok(Next::Ask(format!("{}Hint: {}", board.unwrap_or_default(), hint.text)));
            }
            (.., "solution") => {
                let account = &search.solution(position)?;
                return Ok(Next::End(format!("\n{}", AccountView { board: self.board(), account })));
            }
            (Err(cause), ..) => {
                return Ok(Next::Ask(format!("That cannot be played: {cause}. Type help for the commands.")));
            }
        };
        Ok(match search.try_move(position, column)?.ok_or(SolveError::GameOver)? {
            Trial::Wrong(account) => Next::Ask(format!(
                "\n{}{BOLD}That does not win in {}. Try again.{BOLD:#}",
                AccountView { board: self.board(), account: &account },
                self.moves_left()
            )),
            Trial::Right(reply) => {
                self.play(&[column, reply]);
                let reply = self.numbering.label(reply);
                Next::Ask(format!("Right. The defence is column {reply}.\n{}", self.task()))
            }
            Trial::Solved => {
                self.play(&[column]);
                let line = winning_line(position.rules());
                Next::End(format!("\n{}\n{BOLD}{line}. Solved!{BOLD:#}\n", self.board()))
            }
        })
    }

    fn play(&mut self, columns: &[Column]) {
        self.hints = 0;
        for &column in columns {
            self.game.try_push(column).expect("the move was tried");
        }
    }
}

/// What to say to a typed line, and whether another follows.
enum Next {
    Ask(String),
    End(String),
}
