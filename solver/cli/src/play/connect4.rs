//! `solver play`: Connect Four in the terminal.

use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use fourfold::connect4::sized::{Column, Given, Moves, Numbering, Position, SolveError, Solver, Topic};
use fourfold::play::{History, SizedOracle};
use fourfold::{Limits, Player};
use fourfold_terminal::flags::size_flag;

use super::options::{ENGINES, PlayerOptions};
use super::{HELP, Table};
use crate::board::Board;
use crate::explain::Told;
use crate::options::SolverOptions;
use crate::position::{PositionArgs, note_sides};
use crate::review::Report;
use crate::working::Reminder;

/// The longest wait for a hint or for the review, which only a position beyond the book can use up.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = format!("{ENGINES}\n\n{HELP}\n
Examples:
  solver play --engine level:4
  solver play 4453 --engine montecarlo --move-time 250ms --second
  solver play --size 8x7 --two-players"))]
pub(crate) struct Play {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    players: PlayerOptions,
    #[command(flatten)]
    search: SolverOptions,
}

impl Play {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.position.read()?;
        note_sides(&given);
        let (size, shares) = (given.moves.size(), self.players.shares(self.search.resources.memory, None));
        let solver = self.search.with_memory(shares.solver).solver(size)?;
        let reminder = self.players.effort.reminder(&solver, size);
        let table = Connect4Table { given, solver: &solver, search: &self.search, reminder };
        let oracle = SizedOracle::new(&solver).with_memory(shares.scores);
        super::play(&table, &given.moves.into(), &self.players, oracle, shares.effort)
    }
}

struct Connect4Table<'a> {
    given: Given,
    solver: &'a Solver,
    search: &'a SolverOptions,
    reminder: Option<Reminder>,
}

impl Connect4Table<'_> {
    fn label(&self, column: Column) -> usize {
        self.given.numbering.label(column)
    }

    /// The game as a `POSITION` argument.
    fn arguments(&self, game: &History<Position>) -> String {
        let text = moves(game).to_text(self.given.numbering);
        let flag = if self.given.numbering == Numbering::FromZero { " --zero-based" } else { "" };
        let size = size_flag(self.given.moves.size()).map(|flag| format!(" {flag}")).unwrap_or_default();
        format!("{}{size}{flag}", if text.is_empty() { "-" } else { &text })
    }
}

fn moves(game: &History<Position>) -> Moves {
    game.to_moves().expect("the game began on the empty board")
}

impl Table for Connect4Table<'_> {
    type Game = Position;

    fn instructions(&self) -> String {
        let first = self.label(Column::ALL[0]);
        format!("a column from {first} to {}", first + self.given.moves.size().width() - 1)
    }

    fn side(&self, player: Player) -> String {
        if player == Player::First { "X" } else { "O" }.to_owned()
    }

    fn draw(&self, game: &History<Position>) -> String {
        let last_move = game.moves()[self.set_up_moves()..].last().copied();
        Board { last_move, ..Board::of(&moves(game), self.given.numbering) }.to_string()
    }

    fn read_move(&self, position: Position, line: &str) -> Result<Column, String> {
        let Some(column) = position.size().column_named(line, self.given.numbering) else {
            return Err(format!(
                "\"{line}\" is not a move or a command. Type {}, or help.",
                self.instructions()
            ));
        };
        position.try_play(column).map(|_| column).map_err(|_| {
            let open: Vec<_> = position.legal_columns().map(|open| self.label(open).to_string()).collect();
            format!("Column {} is full. There is room in {}.", self.label(column), open.join(", "))
        })
    }

    fn describe(&self, _: Position, column: Column) -> String {
        format!("column {}", self.label(column))
    }

    fn hint(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let (position, mut search) = (game.position(), self.solver.search(limits.with_time(PATIENCE)));
        let best = match search.best_move(position) {
            Err(SolveError::Stopped { best_guess: Some(guess), .. }) => {
                return Ok(format!(
                    "Hint: column {} is an unproven guess; the search was cut short.",
                    self.label(guess)
                ));
            }
            best => self.label(best?),
        };
        let hint = match search.score(position) {
            Err(SolveError::Stopped { .. }) => return Ok(format!("Hint: column {best} is best.")),
            score => format!("Hint: column {best} is best, and {}.", position.column_verdict(score?)),
        };
        let wording = Board::of(&moves(game), self.given.numbering).wording();
        let chance = match search.hardest_columns(position) {
            Err(SolveError::Stopped { .. }) => None,
            hardest => wording.advice(position, &hardest?),
        };
        Ok(chance.into_iter().fold(hint, |hint, chance| hint + "\n" + &chance))
    }

    fn why(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let moves = moves(game);
        let explanation =
            self.solver.search(limits.with_time(PATIENCE)).explain(&Topic::new(&moves, None)?)?;
        let last_move = game.moves()[self.set_up_moves()..].last().copied();
        let board = Board { last_move, ..Board::of(&moves, self.given.numbering) };
        Ok(Told { board, account: &explanation.account }.to_string().trim_end().to_owned())
    }

    fn summary(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let (moves, numbering, skipped) = (moves(game), self.given.numbering, self.set_up_moves());
        let mut search = self.solver.search(limits.with_time(PATIENCE));
        let review =
            search.review_after(&moves, skipped).and_then(|review| search.explain_mistakes(review))?;
        let note = match skipped {
            0 => String::new(),
            _ => format!(" (the first {skipped} are one way to reach the board given)"),
        };
        let rest = if review.is_exact() {
            String::new()
        } else {
            format!("To grade every move: solver review {}\n", self.arguments(game))
        };
        Ok(format!(
            "Moves: {}{note}\n\n{}{rest}",
            moves.to_text(numbering),
            Report { review: &review, numbering }
        ))
    }

    fn command(&self, game: &History<Position>) -> String {
        self.search
            .flags()
            .fold(format!("solver play {}", self.arguments(game)), |all, flag| all + " " + &flag)
    }

    fn reminder(&self) -> Option<Reminder> {
        self.reminder
    }

    fn set_up_moves(&self) -> usize {
        if self.given.notation.keeps_order() { 0 } else { self.given.moves.columns().len() }
    }
}
