//! The games of a match, as the arena lists them in text or in JSON.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Game;
use crate::connect4::reader::lines::Line;
use crate::connect4::rules::Rules;

const HEADER: [&str; 6] = ["Game", "First", "For", "E1", "Ending", "Moves"];
const SEATS: [&str; 2] = ["E1", "E2"];

#[derive(Default, Deserialize)]
struct Match {
    size: Option<String>,
    variant: Option<String>,
    connect: Option<usize>,
    engines: Vec<Engine>,
    list: Vec<Listed>,
}

#[derive(Deserialize)]
struct Engine {
    name: String,
}

#[derive(Deserialize)]
struct Listed {
    #[serde(skip)]
    line: u64,
    game: u64,
    /// The seat that moved first after the opening.
    first: String,
    /// For E1.
    outcome: String,
    ending: String,
    moves: String,
    #[serde(default)]
    opening_plies: usize,
}

pub(super) fn starts_list(text: &str) -> bool {
    let is_json = text.starts_with('{') && text.contains("\"engines\"") && text.contains("\"list\"");
    is_json || text.split_whitespace().eq(HEADER)
}

/// The games of every match in `lines`. `None` if some JSON is not a match.
pub(super) fn games(lines: &VecDeque<Line>) -> Option<Vec<Game>> {
    let (mut matches, mut is_in_list) = (Vec::<Match>::new(), false);
    for line in lines {
        let text = line.trimmed();
        if text.starts_with('{') {
            let mut whole: Match = serde_json::from_str(text).ok()?;
            whole.list.iter_mut().for_each(|listed| listed.line = line.number);
            matches.push(whole);
        } else if starts_list(text) {
            matches.push(Match::default());
            is_in_list = true;
        } else if let Some(current) = matches.last_mut() {
            is_in_list &= !line.is_blank();
            if is_in_list {
                current.list.push(Listed::read(line));
            } else {
                current.read_terms(text);
            }
        }
    }
    Some(matches.iter().flat_map(Match::games).collect())
}

impl Listed {
    /// What a damaged line lacks is left empty, so that it becomes a bad row.
    fn read(line: &Line) -> Self {
        let words: Vec<_> = line.trimmed().split_whitespace().collect();
        let word = |at: usize| words.get(at).copied().unwrap_or_default().to_owned();
        let (game, moves) = (word(0).parse().unwrap_or(0), word(words.len().max(5) - 1));
        Self {
            line: line.number,
            game,
            first: word(1),
            outcome: word(2),
            ending: word(3),
            moves,
            opening_plies: 0,
        }
    }

    fn opener(&self) -> usize {
        usize::from(self.first == SEATS[1])
    }

    /// The seat that made the first move of all, if the game ended in a line of discs.
    fn starter(&self) -> Option<usize> {
        let winner = ["win", "loss"].iter().position(|&outcome| outcome == self.outcome)?;
        (self.ending != "forfeit").then_some((winner + self.moves.len() + 1) % 2)
    }
}

impl Match {
    /// Takes the names and the rules from `perfect (E1) against level:5 (E2): 2 games on 6x5, …`.
    fn read_terms(&mut self, text: &str) {
        let Some((one, rest)) = text.split_once(" (E1) against ") else { return };
        let Some((two, terms)) = rest.split_once(" (E2): ") else { return };
        self.engines = [one, two].map(|name| Engine { name: name.to_owned() }).into();
        let board = terms.split(',').next().unwrap_or_default();
        self.size = board.split_whitespace().find(|word| word.parse::<Rules>().is_ok()).map(str::to_owned);
        let lengths = Rules::CONNECT.filter_map(|connect| Rules::STANDARD.with_connect(connect).ok());
        let is_named = |rules: &Rules| board.contains(&format!("{} in a row", rules.connect_in_words()));
        self.connect = lengths.into_iter().find(is_named).map(Rules::connect);
        self.variant = board.contains("filled sides").then(|| Rules::FIVE_IN_A_ROW.board_name());
    }

    fn games(&self) -> impl Iterator<Item = Game> {
        // After an opening of an odd length, the seat that moves first is the second player.
        let shift = self.list.iter().find_map(|listed| Some(listed.starter()? ^ listed.opener()));
        self.list.iter().map(move |listed| {
            let starter = listed.starter().unwrap_or(listed.opener() ^ shift.unwrap_or(0));
            let name = |seat: usize| self.engines.get(seat).map(|engine| engine.name.as_str());
            let fields: [(&str, Value); 10] = [
                ("opening_plies", Some(listed.opening_plies).filter(|&plies| plies > 0).into()),
                ("moves", Some(listed.moves.as_str()).filter(|moves| !moves.is_empty()).into()),
                ("game", listed.game.into()),
                ("first", SEATS[starter].into()),
                ("second", SEATS[1 - starter].into()),
                ("first_name", name(starter).into()),
                ("second_name", name(1 - starter).into()),
                ("size", self.size.as_deref().into()),
                ("variant", self.variant.as_deref().into()),
                ("connect", self.connect.into()),
            ];
            let known = fields.into_iter().filter(|(_, value)| !value.is_null());
            let fields: Map<_, _> = known.map(|(name, value)| (name.to_owned(), value)).collect();
            Game { line: listed.line, fields, fault: None }
        })
    }
}
