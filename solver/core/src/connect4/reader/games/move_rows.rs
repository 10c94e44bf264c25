//! Tables and JSON Lines with a row for each move.

use std::collections::{HashMap, VecDeque};

use serde_json::{Map, Value};

use super::Game;
use crate::connect4::reader::delimiter::Delimiter;
use crate::connect4::reader::json;
use crate::connect4::reader::lines::Line;
use crate::connect4::reader::names::{USUAL_NAMES, find_plain_name};
use crate::connect4::rules::Size;

// In each list the earlier name wins. Beside a `column`, a `move` is the number of the move.
const MOVE_NAMES: [&str; 4] = ["column", "col", "action", "move"];
const PLY_NAMES: [&str; 8] = ["ply", "movenumber", "movenum", "moveno", "moveindex", "step", "move", "turn"];
const GAME_NAMES: [&str; 6] = ["gameid", "game", "matchid", "match", "episodeid", "episode"];
const PLAYER_NAMES: [&str; 5] = ["player", "playername", "side", "colour", "color"];
/// The header is among so many lines.
const MOST_TITLES: usize = 5;
/// The length of a square with a mark, such as `a10?`.
const LONGEST_MOVE: usize = 4;

/// Where such a file has what.
pub(super) struct MoveRows {
    /// The number of the line that has the names. In JSON Lines it is also the first row.
    header: u64,
    /// `None` for JSON Lines.
    delimiter: Option<Delimiter>,
    names: Vec<String>,
    column: usize,
    ply: Option<usize>,
    game: Option<usize>,
    player: Option<usize>,
}

/// The number of a line, and its value for each of the names.
type Row = (u64, Vec<String>);

impl MoveRows {
    /// For a file that starts with `lines`, if its names are those of such a file.
    pub(super) fn of(lines: &VecDeque<Line>, column: Option<&str>) -> Option<Self> {
        let mut first_lines = lines.iter().filter(|line| !line.is_blank()).take(MOST_TITLES);
        let mut found = first_lines.find_map(|line| Self::under(line, column))?;
        let rows = found.rows(lines);
        let numbers = |at: usize| rows.iter().map(move |(_, values)| number(&values[at]));
        // A `turn` may be a side's name or its number.
        let counts_up = |&at: &usize| {
            numbers(at).next() != Some(None)
                && (rows.len() <= 4 || numbers(at).max() > Some(Some(2)) || found.game.is_none())
        };
        found.ply = found.ply.filter(|at| !found.names[*at].eq_ignore_ascii_case("turn") || counts_up(at));
        let single = rows.iter().filter(|(_, values)| is_one_move(&values[found.column])).count();
        (4 * single >= 3 * rows.len()).then_some(found)
    }

    fn under(header: &Line, column: Option<&str>) -> Option<Self> {
        let text = header.trimmed();
        let delimiter = (!text.starts_with('{')).then(|| Delimiter::of(&[text]));
        let names: Vec<String> = match delimiter {
            Some(delimiter) => delimiter.fields(text).into_iter().map(From::from).collect(),
            None => {
                json::fields(text).ok()?.into_iter().filter_map(|field| field.name).map(From::from).collect()
            }
        };
        let column = match column {
            Some(name) => find_plain_name(&names, &[name])
                .or_else(|| name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len()))?,
            // These may be a disc's place as well as a whole game.
            None if find_plain_name(&names, &USUAL_NAMES).is_some() => {
                find_plain_name(&names, &["position", "pos"])?
            }
            None => find_plain_name(&names, &MOVE_NAMES)?,
        };
        let other = |wanted: &[&str]| {
            wanted.iter().find_map(|name| find_plain_name(&names, &[name]).filter(|&at| at != column))
        };
        let (ply, game, player) = (other(&PLY_NAMES), other(&GAME_NAMES), other(&PLAYER_NAMES));
        ply.or(game).and(Some(Self { header: header.number, delimiter, names, column, ply, game, player }))
    }

    fn rows(&self, lines: &VecDeque<Line>) -> Vec<Row> {
        let is_data = |line: &&Line| line.number >= self.header && !line.is_blank();
        let rows = lines.iter().filter(is_data).filter_map(|line| {
            let (text, values) = (line.trimmed(), self.values(line.trimmed()));
            let is_comment = text.starts_with(['#', '`']) && !is_one_move(&values[self.column]);
            (!is_comment).then_some((line.number, values))
        });
        rows.filter(|(_, values)| *values != self.names).collect()
    }

    fn values(&self, text: &str) -> Vec<String> {
        let mut values: Vec<String> = if let Some(delimiter) = self.delimiter {
            delimiter.fields(text).into_iter().map(From::from).collect()
        } else {
            let fields = json::fields(text).unwrap_or_default();
            let field = |name: &str| fields.iter().find(|field| field.name.as_deref() == Some(name));
            self.names
                .iter()
                .map(|name| field(name).map_or_else(String::new, |it| it.value.to_string()))
                .collect()
        };
        values.resize(self.names.len(), String::new());
        values
    }

    /// `None` unless some game has more than one row, and its moves are more than a count of them.
    pub(super) fn games(&self, lines: &VecDeque<Line>) -> Option<Vec<Game>> {
        let (mut games, mut places) = (Vec::<Vec<Row>>::new(), HashMap::new());
        for row in self.rows(lines) {
            // With no ids, a game ends where the count starts again.
            let goes_on = |game: &Vec<Row>| game.last().is_some_and(|last| self.ply(last) <= self.ply(&row));
            let place = match self.game.map(|at| &row.1[at]).filter(|id| !id.is_empty()) {
                Some(id) => *places.entry(id.clone()).or_insert(games.len()),
                None => games.len() - usize::from(games.last().is_some_and(goes_on)),
            };
            games.resize_with(games.len().max(place + 1), Vec::new);
            games[place].push(row);
        }
        let counts_rows = |rows: &Vec<Row>| {
            rows.iter()
                .map(|(_, values)| number(&values[self.column]))
                .is_sorted_by(|a, b| a.map(|a| a + 1) == *b && b.is_some())
        };
        (!games.iter().all(counts_rows)).then(|| games.into_iter().map(|rows| self.game(rows)).collect())
    }

    fn ply(&self, (_, values): &Row) -> Option<usize> {
        number(&values[self.ply?])
    }

    fn game(&self, mut rows: Vec<Row>) -> Game {
        let line = rows[0].0;
        rows.sort_by_key(|row| self.ply(row));
        let column = |at: usize| rows.iter().map(move |(_, values)| values[at].as_str());
        let is_constant = |&at: &usize| {
            ![Some(self.column), self.ply, self.player].contains(&Some(at))
                && column(at).all(|value| value == rows[0].1[at])
        };
        let constants = (0..self.names.len()).filter(is_constant);
        let mut fields: Map<_, _> =
            constants.map(|at| (self.names[at].clone(), Value::from(rows[0].1[at].as_str()))).collect();
        let players = ["first", "second"].into_iter().zip(self.player.into_iter().flat_map(column));
        fields.extend(players.map(|(side, name)| (side.to_owned(), name.into())));
        let moves: Vec<_> = column(self.column).map(|text| text.strip_suffix(".0").unwrap_or(text)).collect();
        fields.insert("moves".to_owned(), moves.join(" ").into());
        Game { line, fields, fault: self.fault(&rows) }
    }

    /// What shows that the `rows` of a game are not its moves, one each.
    fn fault(&self, rows: &[Row]) -> Option<String> {
        let start = self.ply(&rows[0]).unwrap_or(0).min(1);
        // The numbers may count each move, or each turn of both sides.
        let moves_per_number = 1 + usize::from(rows.get(1).is_some_and(|row| self.ply(row) == Some(start)));
        rows.iter().enumerate().find_map(|(before, row @ (line, values))| {
            let due = start + before / moves_per_number;
            let moves_twice = |at: usize| before > 0 && values[at] == rows[before - 1].1[at];
            if self.ply.is_some() && self.ply(row) != Some(due) {
                Some(format!("line {line} should have move {due} of this game; a row is missing or repeated"))
            } else if self.player.is_some_and(moves_twice) {
                Some(format!("on line {line} a player moves twice in a row; a row is missing or repeated"))
            } else if !is_one_move(&values[self.column]) {
                Some(format!("line {line} should have one move of this game"))
            } else {
                None
            }
        })
    }
}

fn is_one_move(text: &str) -> bool {
    number(text).map_or((1..=LONGEST_MOVE).contains(&text.len()), |column| column <= Size::MAX_WIDTH)
}

/// A table of numbers may have stored 5 as 5.0.
fn number(text: &str) -> Option<usize> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
