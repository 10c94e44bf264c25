//! Which side of a game a player had, by the fields of its row.

use std::collections::BTreeSet;

use thiserror::Error;

use super::error::excerpt;
use super::names::plain_name;
use super::record::Record;
use crate::Player;

/// The fields that name the first player and the second.
const PAIRS: [[&str; 2]; 11] = [
    ["first", "second"],
    ["firstname", "secondname"],
    ["firstplayer", "secondplayer"],
    ["player1", "player2"],
    ["playerone", "playertwo"],
    ["p1", "p2"],
    ["red", "yellow"],
    ["redplayer", "yellowplayer"],
    ["white", "black"],
    ["red", "black"],
    ["x", "o"],
];
/// The fields that say who began, by a player's name, their number or the name of their field.
const STARTERS: [&str; 8] =
    ["starter", "started", "starts", "startingplayer", "wentfirst", "firstmover", "first", "firstplayer"];
/// An error lists so many names.
const MOST_LISTED: usize = 12;

/// Looks for one player in the rows of a file.
#[derive(Clone, Debug)]
pub struct PlayerFinder {
    name: String,
    is_found: bool,
    /// The first few others.
    others: BTreeSet<String>,
}

/// No game of a file is that player's.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("no game has a player named {}; {}", excerpt(name), advice(others))]
pub struct UnknownPlayer {
    name: String,
    others: BTreeSet<String>,
}

fn advice(others: &BTreeSet<String>) -> String {
    if others.is_empty() {
        return "name the players in columns such as red and yellow, or give first or second for a side"
            .to_owned();
    }
    let names: Vec<_> = others.iter().map(|name| excerpt(name)).collect();
    format!("the players {} {}", if names.len() < MOST_LISTED { "are" } else { "include" }, names.join(", "))
}

impl PlayerFinder {
    /// Letter case does not matter in `name`. `first`, `second`, `red` and `yellow` also stand for a side.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().to_owned(), is_found: false, others: BTreeSet::new() }
    }

    /// The sides that the player had in the game of `record`: none, one, or against themselves both.
    pub fn sides<M>(&mut self, record: &Record<'_, M>) -> Vec<Player> {
        let (seats, wanted) = (seats(record), self.name.to_lowercase());
        let having = |is_it: &dyn Fn(&Seat<'_>) -> bool| {
            let has = |side: &Player| seats.iter().any(|seat| seat.side == *side && is_it(seat));
            [Player::First, Player::Second].into_iter().filter(has).collect::<Vec<_>>()
        };
        let mut sides = having(&|seat| seat.player.to_lowercase() == wanted);
        if sides.is_empty() {
            sides = having(&|seat| seat.field == wanted);
        }
        if sides.is_empty() {
            let red = if record.is_swapped { Player::Second } else { Player::First };
            let words =
                [("first", Player::First), ("second", Player::Second), ("red", red), ("yellow", !red)];
            sides.extend(words.into_iter().filter_map(|(word, side)| (word == wanted).then_some(side)));
        }
        self.is_found |= !sides.is_empty();
        for seat in seats.iter().filter(|seat| !seat.player.is_empty()) {
            if self.others.len() < MOST_LISTED {
                self.others.insert(seat.player.to_owned());
            }
        }
        sides
    }

    /// An error unless some row has had the player.
    pub fn finish(self) -> Result<(), UnknownPlayer> {
        if self.is_found { Ok(()) } else { Err(UnknownPlayer { name: self.name, others: self.others }) }
    }
}

/// A field that names a player.
struct Seat<'a> {
    side: Player,
    field: &'static str,
    player: &'a str,
}

fn seats<'a, M>(record: &'a Record<'_, M>) -> Vec<Seat<'a>> {
    let fields =
        record.fields.iter().filter_map(|field| Some((plain_name(field.name.as_deref()?), &*field.value)));
    let fields: Vec<_> = fields.collect();
    let value = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value);
    let mut seats = Vec::new();
    for pair in PAIRS {
        let [Some(one), Some(other)] = pair.map(value) else { continue };
        let starter = STARTERS.into_iter().filter(|name| !pair.contains(name)).find_map(value);
        let is_swapped =
            starter.is_some_and(|said| [pair[1], other, "2"].iter().any(|it| it.eq_ignore_ascii_case(said)));
        let is_swapped = is_swapped || (record.is_swapped && matches!(pair[0], "red" | "x"));
        let side = if is_swapped && one != other { Player::Second } else { Player::First };
        seats.push(Seat { side, field: pair[0], player: one });
        seats.push(Seat { side: !side, field: pair[1], player: other });
    }
    seats
}
