//! A match's results, as JSON and as text.

use std::fmt;
use std::time::Duration;

use fourfold::connect4::sized::{Accuracy, Rules};
use fourfold::play::{EngineSummary, ForfeitSummary, GameSummary, MatchSummary};
use fourfold_terminal::flags::has_lines_of_four;
use fourfold_terminal::serialize_rules;
use indicatif::HumanCount;
use serde::Serialize;

use super::GameChoice;
use crate::review::percent;
use crate::style::BOLD;

/// The text shows this many forfeits, unless it lists every game.
pub(super) const SHOWN_FORFEITS: usize = 5;

/// `who` gave up the game.
pub(super) fn forfeit_in_words(
    ForfeitSummary { game, moves, reason, .. }: &ForfeitSummary,
    who: &str,
) -> String {
    let place = match moves.as_str() {
        "" | "-" => "at the start".to_owned(),
        _ => format!("after {moves}"),
    };
    format!("Game {game}, {place}: {who} {reason}.")
}

/// `count` games, and their rules unless they are the standard ones.
pub(super) fn games_in_words(count: usize, rules: Rules) -> String {
    let plural = if count == 1 { "" } else { "s" };
    match rules {
        Rules::STANDARD => format!("{count} game{plural}"),
        _ if has_lines_of_four(rules) => format!("{count} game{plural} on {}", rules.size()),
        _ => format!("{count} game{plural} of {rules}"),
    }
}

#[derive(Serialize)]
pub(super) struct Summary {
    pub game: GameChoice,
    #[serde(flatten, serialize_with = "serialize_rules")]
    pub rules: Rules,
    #[serde(flatten)]
    pub figures: MatchSummary,
}

impl Summary {
    /// A row for each measure that either side has.
    fn sides(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = |seconds| format!("{:.1?}", Duration::from_secs_f64(seconds));
        let row = |cell: &dyn Fn(&EngineSummary) -> Option<String>| self.figures.engines.each_ref().map(cell);
        let count = |count| HumanCount(count).to_string();
        let graded = |side: &EngineSummary| side.accuracy.map(Accuracy::moves);
        let is_partly_graded =
            self.figures.engines.iter().any(|side| graded(side).is_some_and(|graded| graded < side.moves));
        let rows = [
            ("Moves", row(&|side| Some(count(side.moves)))),
            ("Unproven guesses", row(&|side| Some(count(side.guesses?.get())))),
            ("Time per move", row(&|side| side.seconds_per_move.map(time))),
            ("Slowest move", row(&|side| side.seconds_per_move.map(|_| time(side.max_seconds)))),
            ("Playouts per second", row(&|side| Some(count(side.playouts_per_second? as u64)))),
            ("Last moves graded", row(&|side| if is_partly_graded { graded(side).map(count) } else { None })),
            ("Best moves", row(&|side| side.accuracy?.best_share().map(percent))),
            ("Outcome kept", row(&|side| side.accuracy?.kept_share().map(percent))),
            ("Critical moves", row(&|side| Some(count(side.accuracy?.critical())))),
            ("Outcome kept in them", row(&|side| side.accuracy?.critical_kept_share().map(percent))),
        ];
        writeln!(f, "\n{BOLD}{:20}  {:>12}  {:>12}{BOLD:#}", "", "E1", "E2")?;
        for (measure, cells) in rows.into_iter().filter(|(_, cells)| cells.iter().any(Option::is_some)) {
            let [one, two] = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
            writeln!(f, "{measure:20}  {one:>12}  {two:>12}")?;
        }
        Ok(())
    }

    /// Who played whom, and on what terms.
    fn terms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchSummary { games, openings, alternate, seed, .. } = self.figures;
        let order = match (openings, alternate) {
            (0, true) => "each moving first in turn".to_owned(),
            (0, false) => "E1 moving first".to_owned(),
            (1, _) => "1 opening from both sides".to_owned(),
            _ => format!("{openings} openings from both sides"),
        };
        let [one, two] = self.figures.engines.each_ref().map(|engine| &engine.name);
        let games = games_in_words(games, self.rules);
        writeln!(f, "{one} (E1) against {two} (E2): {games}, {order}, seed {seed}")
    }

    /// How E1 did, and how sure that is.
    fn result(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchSummary { wins, draws, losses, score, interval, .. } = self.figures;
        writeln!(f, "\n{BOLD}E1 won {wins}, drew {draws} and lost {losses}.{BOLD:#}")?;
        let [low, high] = interval.map(percent);
        writeln!(f, "It took {} of the points (95% confidence: {low} to {high}).", percent(score))?;

        let MatchSummary { games, distinct_games, trials, openings, cut_short, .. } = self.figures;
        let different = format!("Different games: {distinct_games}");
        if openings > 0 {
            writeln!(f, "{different}. The interval counts the different pairs of them: {trials}.")?;
        } else if distinct_games < games {
            writeln!(f, "{different}, and the interval counts only those. --openings varies them.")?;
        }
        if cut_short > 0 {
            writeln!(f, "--max-plies called {cut_short} of the draws.")?;
        }
        Ok(())
    }

    fn list_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.figures.list.is_some() { usize::MAX } else { SHOWN_FORFEITS };
        writeln!(f, "\n{BOLD}Forfeits: {}{BOLD:#}", self.figures.forfeits.len())?;
        for forfeit in self.figures.forfeits.iter().take(shown) {
            writeln!(f, "{}", forfeit_in_words(forfeit, forfeit.engine))?;
        }
        if self.figures.forfeits.len() > shown {
            writeln!(f, "--list shows the other {}.", self.figures.forfeits.len() - shown)?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(list) = &self.figures.list {
            writeln!(f, "{BOLD}Game  First  For E1  Ending      Moves{BOLD:#}")?;
            for GameSummary { game, first, outcome, ending, moves, .. } in list {
                // JSON has one name for a line of any length.
                let ending = if *ending == "four" { self.rules.connect_in_words() } else { ending };
                writeln!(f, "{game:>4}  {first:5}  {outcome:6}  {ending:10}  {moves}")?;
            }
            writeln!(f)?;
        }
        self.terms(f)?;
        self.result(f)?;
        self.sides(f)?;
        if self.figures.forfeits.is_empty() { Ok(()) } else { self.list_forfeits(f) }
    }
}
