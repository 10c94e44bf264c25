//! A match's results, as JSON and as text.

use std::fmt;
use std::num::NonZero;
use std::time::Duration;

use fourfold::Outcome;
use fourfold::connect4::sized::{Accuracy, Size};
use fourfold::play::{Arena, Finish, GameRecord, MatchReport, Seat};
use indicatif::HumanCount;
use serde::Serialize;

use super::GameChoice;
use super::protocol::Protocol;
use crate::review::percent;
use crate::style::BOLD;

/// The text shows this many forfeits, unless it lists every game.
const SHOWN_FORFEITS: usize = 5;

#[derive(Serialize)]
pub(super) struct Summary {
    game: GameChoice,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    games: usize,
    seed: u64,
    alternate: bool,
    wins: usize,
    draws: usize,
    losses: usize,
    score: f64,
    interval: [f64; 2],
    /// The draws that `--max-plies` called.
    cut_short: usize,
    engines: [Side; 2],
    forfeits: Vec<Forfeit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<Listed>>,
}

#[derive(Serialize)]
struct Side {
    name: String,
    moves: u64,
    /// The moves that `perfect` could not prove in time, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<NonZero<u64>>,
    seconds_per_move: Option<f64>,
    max_seconds: f64,
    playouts_per_second: Option<f64>,
    accuracy: Option<Accuracy>,
}

#[derive(Serialize)]
struct Forfeit {
    game: usize,
    engine: &'static str,
    moves: String,
    reason: String,
}

#[derive(Serialize)]
struct Listed {
    game: usize,
    first: &'static str,
    outcome: Outcome,
    ending: &'static str,
    moves: String,
}

const fn seat_name(seat: Seat) -> &'static str {
    ["E1", "E2"][seat as usize]
}

impl Summary {
    pub(super) fn new<P: Protocol>(
        game: GameChoice,
        arena: &Arena<P::Game>,
        report: &MatchReport<P::Game>,
        names: &[String; 2],
        protocol: &P,
        list: bool,
    ) -> Self {
        let side = |seat| {
            let performance = report.performance(seat);
            Side {
                name: names[seat as usize].clone(),
                moves: performance.moves,
                guesses: NonZero::new(performance.guesses),
                seconds_per_move: performance.time_per_move().map(|time| time.as_secs_f64()),
                max_seconds: performance.slowest.as_secs_f64(),
                playouts_per_second: performance.playouts_per_second().map(f64::round),
                accuracy: performance.accuracy,
            }
        };
        let forfeit = |record: &GameRecord<P::Game>| {
            let Finish::Forfeit { by, reason } = &record.finish else { return None };
            let moves = protocol.move_list(&record.moves);
            Some(Forfeit { game: record.number, engine: seat_name(*by), moves, reason: reason.clone() })
        };
        let listed = |record: &GameRecord<P::Game>| Listed {
            game: record.number,
            first: seat_name(record.opener),
            outcome: record.outcome(),
            ending: record.finish.name(),
            moves: protocol.move_list(&record.moves),
        };
        Self {
            game,
            size: protocol.size(),
            games: arena.games,
            seed: arena.seed,
            alternate: arena.alternate,
            wins: report.count(Outcome::Win),
            draws: report.count(Outcome::Draw),
            losses: report.count(Outcome::Loss),
            score: report.score(),
            interval: report.interval(),
            cut_short: report.games.iter().filter(|record| record.finish == Finish::TooLong).count(),
            engines: Seat::BOTH.map(side),
            forfeits: report.games.iter().filter_map(forfeit).collect(),
            list: list.then(|| report.games.iter().map(listed).collect()),
        }
    }

    /// A row for each measure that either side has.
    fn sides(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = |seconds| format!("{:.1?}", Duration::from_secs_f64(seconds));
        let row = |cell: &dyn Fn(&Side) -> Option<String>| self.engines.each_ref().map(cell);
        let graded = |side: &Side| side.accuracy.map(Accuracy::moves);
        let is_partly_graded =
            self.engines.iter().any(|side| graded(side).is_some_and(|graded| graded < side.moves));
        let rows = [
            ("Moves", row(&|side| Some(HumanCount(side.moves).to_string()))),
            ("Unproven guesses", row(&|side| Some(HumanCount(side.guesses?.get()).to_string()))),
            ("Time per move", row(&|side| side.seconds_per_move.map(time))),
            ("Slowest move", row(&|side| side.seconds_per_move.map(|_| time(side.max_seconds)))),
            (
                "Playouts per second",
                row(&|side| Some(HumanCount(side.playouts_per_second? as u64).to_string())),
            ),
            (
                "Last moves graded",
                row(&|side| Some(HumanCount(graded(side).filter(|_| is_partly_graded)?).to_string())),
            ),
            ("Best moves", row(&|side| side.accuracy?.best_share().map(percent))),
            ("Outcome kept", row(&|side| side.accuracy?.kept_share().map(percent))),
        ];
        writeln!(f, "\n{BOLD}{:19}  {:>12}  {:>12}{BOLD:#}", "", "E1", "E2")?;
        for (measure, cells) in rows.into_iter().filter(|(_, cells)| cells.iter().any(Option::is_some)) {
            let [one, two] = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
            writeln!(f, "{measure:19}  {one:>12}  {two:>12}")?;
        }
        Ok(())
    }

    fn list_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.list.is_some() { usize::MAX } else { SHOWN_FORFEITS };
        writeln!(f, "\n{BOLD}Forfeits: {}{BOLD:#}", self.forfeits.len())?;
        for Forfeit { game, engine, moves, reason } in self.forfeits.iter().take(shown) {
            let place = if matches!(moves.as_str(), "" | "-") {
                "at the start".into()
            } else {
                format!("after {moves}")
            };
            writeln!(f, "Game {game}, {place}: {engine} {reason}.")?;
        }
        if self.forfeits.len() > shown {
            writeln!(f, "--list shows the other {}.", self.forfeits.len() - shown)?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, seed, wins, draws, losses, engines: [one, two], .. } = self;
        if let Some(list) = &self.list {
            writeln!(f, "{BOLD}Game  First  For E1  Ending      Moves{BOLD:#}")?;
            for Listed { game, first, outcome, ending, moves } in list {
                writeln!(f, "{game:>4}  {first:5}  {outcome:6}  {ending:10}  {moves}")?;
            }
            writeln!(f)?;
        }
        let order = if self.alternate { "each moving first in turn" } else { "E1 moving first" };
        let board = self.size.map(|size| format!(" on {size}")).unwrap_or_default();
        let plural = if *games == 1 { "" } else { "s" };
        writeln!(
            f,
            "{} (E1) against {} (E2): {games} game{plural}{board}, {order}, seed {seed}",
            one.name, two.name
        )?;
        writeln!(f, "\n{BOLD}E1 won {wins}, drew {draws} and lost {losses}.{BOLD:#}")?;
        let [low, high] = self.interval.map(percent);
        writeln!(f, "It took {} of the points (95% confidence: {low} to {high}).", percent(self.score))?;
        if self.cut_short > 0 {
            writeln!(f, "--max-plies called {} of the draws.", self.cut_short)?;
        }
        self.sides(f)?;
        if self.forfeits.is_empty() { Ok(()) } else { self.list_forfeits(f) }
    }
}
