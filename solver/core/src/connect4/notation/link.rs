//! Links to a position, from other solvers' pages and from our own.

use std::str::FromStr;

use super::error::NotationError;
use super::form::{Form, Given};
use super::kind::Notation;
use super::remedy::Remedy;
use crate::connect4::rules::{Numbering, Rules};

const POSITION_PARAMETERS: [&str; 2] = ["pos", "moves"];

fn parameter(link: &str, names: &[&str]) -> Option<String> {
    let pairs = link.split(['?', '#']).flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    pairs.filter(|(name, _)| names.contains(&&**name)).map(|(_, value)| value.into_owned()).next()
}

fn setting(link: &str, name: &str) -> Option<String> {
    parameter(link, &[name]).filter(|value| !value.is_empty())
}

fn parsed_setting<T: FromStr>(link: &str, name: &str) -> Result<Option<T>, NotationError> {
    let unclear = |_| Notation::Moves.malformed(format!("the link's {name}= makes no sense"));
    setting(link, name).map(|value| value.parse().map_err(unclear)).transpose()
}

/// Whether `text` has the parameter of a position.
pub(in crate::connect4) fn has_position(text: &str) -> bool {
    let is_address =
        |(start, _): (&str, _)| !start.contains(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    text.split_once('=').is_some_and(is_address) && parameter(text, &POSITION_PARAMETERS).is_some()
}

pub(super) fn is_link(text: &str) -> bool {
    text.starts_with("http") || has_position(text)
}

/// The one link to a position among the words of `text`, without the punctuation of its sentence.
pub(super) fn among_words(text: &str) -> Option<&str> {
    let mut links = text.split_whitespace().filter(|word| word.contains("://") && has_position(word));
    let link = links.next().filter(|_| links.next().is_none())?;
    // A board may end in dots, but a list of moves does not.
    let is_board = parameter(link, &POSITION_PARAMETERS).is_some_and(|position| position.contains('/'));
    let link = link.trim_end_matches(|c| matches!(c, ')' | '>' | ',' | '!' | '"') || c == '.' && !is_board);
    // What follows may be more of its moves, after a space.
    let rest = text.split_once(link)?.1;
    (!rest.trim_start().starts_with(|c: char| c.is_ascii_digit())).then_some(link)
}

/// Every site that is known has lines of four unless its link says otherwise, and Pascal Pons's has only 7x6.
fn check_rules(link: &str, wanted: Rules) -> Result<(), NotationError> {
    let only_board = link.contains("gamesolver.org").then_some(Rules::STANDARD);
    let board = parsed_setting::<Rules>(link, "size")?.or(only_board);
    let board = board.unwrap_or(Rules::from(wanted.size()));
    let found = match parsed_setting(link, "connect")? {
        Some(connect) => {
            board.with_connect(connect).map_err(|cause| NotationError::UnknownRules(cause.to_string()))?
        }
        None => board,
    };
    match Remedy::change_of_rules(found, wanted) {
        _ if found == wanted => Ok(()),
        Remedy::OtherSize(_) => Err(Notation::Moves.other_shape(found.size(), wanted.size())),
        _ => Err(NotationError::OtherRules { found, wanted }),
    }
}

/// The position that the page shows. The link says how its own columns count.
pub(super) fn read(link: &str, form: Form) -> Result<Given, NotationError> {
    let link = link.trim_matches(['<', '>']);
    let malformed = |cause: String| Notation::Moves.malformed(cause);
    if link.split('?').next().is_some_and(|address| address.trim_end_matches('/').ends_with("/crab")) {
        return Err(malformed("the link is to a game of Connect Crab".to_owned()));
    }
    let text = parameter(link, &POSITION_PARAMETERS)
        .ok_or_else(|| malformed("the link holds no game, since it has no pos= or moves=".to_owned()))?;
    check_rules(link, form.rules())?;
    let is_zero_based =
        setting(link, "zero_based").is_some_and(|value| !["false", "off", "0", "no"].contains(&&*value));
    let own = Form {
        numbering: if is_zero_based { Numbering::FromZero } else { Numbering::FromOne },
        notation: setting(link, "notation").map(|name| name.parse()).transpose()?,
        turn: parsed_setting(link, "turn")?.or(form.turn),
        arrangement: parsed_setting(link, "arrangement")?.or(form.arrangement),
        ..form
    };
    let given = own.read_unlinked(text.trim()).map_err(|error| match error.remedy() {
        Some(Remedy::NumberFromZero) => {
            malformed(format!("{error}; if the link's count from 0, add &zero_based=true to it"))
        }
        _ => error,
    })?;
    let number = |name| parsed_setting::<usize>(link, name);
    // Our pages mark the moves that only set up a board, and how far the visitor has gone back.
    let notation =
        if number("set_up")?.is_some_and(|plies| plies > 0) { Notation::Grid } else { given.notation };
    let moves = number("at")?.map_or(given.moves, |plies| given.moves.prefix(plies));
    let is_swapped =
        given.is_swapped || (given.sides.is_none() && setting(link, "starter").as_deref() == Some("yellow"));
    Ok(Given { moves, notation, is_swapped, numbering: form.numbering, ..given })
}
