//! `solver play`: Connect Four in the terminal.

use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use fourfold::connect4::sized::{Column, Given, Moves, Numbering, Position, SolveError, Solver, Topic};
use fourfold::play::{History, SizedOracle};
use fourfold::{Limits, Player};
use fourfold_terminal::flags::{has_lines_of_four, rules_flags};

use super::options::{ENGINES, PlayerOptions};
use super::{GameView, HELP};
use crate::board::{Board, winning_line};
use crate::explain::AccountView;
use crate::options::{SolverOptions, with_flags};
use crate::position::{PositionArgs, note_sides};
use crate::prompt::not_a_move;
use crate::review::Report;
use crate::working::Reminder;

/// The longest wait for a hint or for the review, which only a position beyond the book can use up.
const ADVICE_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = format!("{ENGINES}\n\n{HELP}\n
Examples:
  solver play --engine level:4
  solver play 4453 --engine montecarlo --move-time 250ms --second
  solver play --size 8x7 --two-players
  solver play --size five-in-a-row --engine level:4"))]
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
        let rules = given.moves.rules();
        let shares = self.players.shares(self.search.resources.memory, None);
        let solver = self.search.with_memory(shares.solver).solver(rules)?;
        let reminder = self.players.effort.reminder(&solver, rules);
        let view = Connect4View { given, solver: &solver, search: &self.search, reminder };
        let oracle = SizedOracle::new(&solver).with_memory(shares.scores);
        super::play(&view, &given.moves.into(), &self.players, oracle, shares.effort)
    }
}

struct Connect4View<'a> {
    given: Given,
    solver: &'a Solver,
    search: &'a SolverOptions,
    reminder: Option<Reminder>,
}

impl Connect4View<'_> {
    fn label(&self, column: Column) -> usize {
        self.given.numbering.label(column)
    }

    fn board(&self, game: &History<Position>) -> Board<'static> {
        let last_move = game.moves()[self.set_up_moves()..].last().copied();
        Board { last_move, ..Board::of(&moves(game), self.given.numbering) }
    }

    /// The game as a `POSITION` argument.
    fn arguments(&self, game: &History<Position>) -> String {
        let text = moves(game).to_text(self.given.numbering);
        let numbering = (self.given.numbering == Numbering::FromZero).then(|| "--zero-based".to_owned());
        let flags = rules_flags(self.given.moves.rules()).chain(numbering);
        with_flags(if text.is_empty() { "-" } else { &text }, flags)
    }
}

fn moves(game: &History<Position>) -> Moves {
    game.to_moves().expect("the game began with no moves played")
}

impl GameView for Connect4View<'_> {
    type Game = Position;

    fn instructions(&self) -> String {
        let open: Vec<_> = Position::start(self.given.moves.rules()).legal_columns().collect();
        format!("a column from {} to {}", self.label(open[0]), self.label(open[open.len() - 1]))
    }

    fn unusual_line(&self) -> Option<String> {
        let rules = self.given.moves.rules();
        (!has_lines_of_four(rules)).then(|| winning_line(rules))
    }

    fn side(&self, player: Player) -> String {
        if player == Player::First { "X" } else { "O" }.to_owned()
    }

    fn draw(&self, game: &History<Position>) -> String {
        self.board(game).to_string()
    }

    fn read_move(&self, position: Position, line: &str) -> Result<Column, String> {
        let column = position.size().column_named(line, self.given.numbering);
        let column = column.ok_or_else(|| not_a_move(line, &self.instructions()))?;
        position.try_play(column).map(|_| column).map_err(|_| {
            let open: Vec<_> = position.legal_columns().map(|open| self.label(open).to_string()).collect();
            format!("Column {} is full. There is room in {}.", self.label(column), open.join(", "))
        })
    }

    fn describe(&self, _: Position, column: Column) -> String {
        format!("column {}", self.label(column))
    }

    fn hint(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let position = game.position();
        let mut search = self.solver.search(limits.with_time(ADVICE_TIME_LIMIT));
        let best = match search.best_move(position) {
            Err(SolveError::Stopped { best_guess: Some(guess), .. }) => {
                let guess = self.label(guess);
                return Ok(format!("Hint: column {guess} is an unproven guess; the search was cut short."));
            }
            best => self.label(best?),
        };
        let hint = match search.score(position) {
            Err(SolveError::Stopped { .. }) => return Ok(format!("Hint: column {best} is best.")),
            score => format!("Hint: column {best} is best, and {}.", position.column_verdict(score?)),
        };
        let advice = match search.hardest_columns(position) {
            Err(SolveError::Stopped { .. }) => None,
            hardest => self.board(game).wording().advice(position, &hardest?),
        };
        Ok(if let Some(advice) = advice { format!("{hint}\n{advice}") } else { hint })
    }

    fn why(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let topic = Topic::new(&moves(game), None)?;
        let account = &self.solver.search(limits.with_time(ADVICE_TIME_LIMIT)).explain(&topic)?.account;
        Ok(AccountView { board: self.board(game), account }.to_string().trim_end().to_owned())
    }

    fn summary(&self, game: &History<Position>, limits: Limits) -> anyhow::Result<String> {
        let (moves, numbering, skipped) = (moves(game), self.given.numbering, self.set_up_moves());
        let mut search = self.solver.search(limits.with_time(ADVICE_TIME_LIMIT));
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
        let report = Report { review: &review, numbering };
        Ok(format!("Moves: {}{note}\n\n{report}{rest}", moves.to_text(numbering)))
    }

    fn command(&self, game: &History<Position>) -> String {
        with_flags(&format!("solver play {}", self.arguments(game)), self.search.flags())
    }

    fn reminder(&self) -> Option<Reminder> {
        self.reminder
    }

    fn set_up_moves(&self) -> usize {
        if self.given.notation.keeps_order() { 0 } else { self.given.moves.columns().len() }
    }
}
