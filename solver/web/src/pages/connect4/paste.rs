//! The box that a game or a board is pasted into, and what a page says of how it was read.

use fourfold::connect4::sized::{Given, Notation, NotationError, Numbering, Position, Remedy, Rules, Side};
use minijinja::Value;
use serde::Serialize;

use super::board;
use super::shown::{RulesOption, lengths};
use crate::pages::link::{Link, NamedRules};
use crate::pages::sitting::Sitting;
use crate::position;
use crate::query::Query;

#[derive(Serialize)]
struct FormView<'a> {
    text: &'a str,
    /// The text before, in and after its mistake.
    marked: Option<[&'a str; 3]>,
    size: &'a str,
    width: usize,
    lengths: Vec<RulesOption>,
    zero_based: bool,
    turn: &'a str,
    notation: &'a str,
    arrangement: &'a str,
}

/// Something that had to be assumed or changed to show a position.
#[derive(Debug, Default, Serialize)]
pub(super) struct Notice {
    text: String,
    /// The same board with the `other` colour to move.
    link: Option<Link>,
    other: &'static str,
}

/// The form, with what was typed if it sent this request. Unless it `was_read`, the text is at fault.
pub(super) fn form(query: &Query, usual: Rules, was_read: bool) -> Value {
    let is_typed = !was_read || query.has("pasted");
    let typed = |name| if is_typed { query.text(name).unwrap_or_default() } else { "" };
    let text = typed("moves");
    let usual_board = usual.board_name();
    let size = query.text("size").unwrap_or(&usual_board);
    // One of the two may be at fault, and the other is then still kept.
    let connect = query.number("connect", Rules::CONNECT).ok().flatten();
    let connect = connect.unwrap_or_else(|| position::rules(query, usual).unwrap_or(usual).connect());
    let mistake = match position::form(query, usual) {
        Ok(form) if !was_read => form.mistake_in(text),
        _ => None,
    };
    Value::from_serialize(FormView {
        text,
        marked: mistake.map(|place| [&text[..place.start], &text[place.clone()], &text[place.end..]]),
        size,
        width: size.parse().unwrap_or(usual).size().width(),
        lengths: lengths(connect),
        zero_based: is_typed && query.flag("zero_based").unwrap_or_default(),
        turn: typed("turn"),
        notation: typed("notation"),
        arrangement: typed("arrangement"),
    })
}

/// The request again, if the page's own link would lose the text that was pasted or the `notices` about it.
pub(super) fn as_asked(query: &Query, notices: &[Notice]) -> Option<Link> {
    let is_needed = !notices.is_empty() || query.has("pasted");
    is_needed.then(|| repeated(query, Link::to("/"), &[]))
}

/// `page` with the parameters that brought a position, other than those `left_out`.
fn repeated(query: &Query, page: Link, left_out: &[&str]) -> Link {
    let names = ["moves", "opponent", "you", "hints", "at", "pasted"].iter().chain(&position::FORM);
    let kept = names.filter(|name| !left_out.contains(name));
    let given = kept.filter_map(|&name| Some((name, query.text(name)?)));
    given.fold(page, |link, (name, text)| link.with_text(name, text))
}

/// The request with the rules that its text states, if that is a link or an object of another game.
/// The shape of a bare board states nothing, since a row may be missing.
pub(super) fn with_stated_rules(query: &Query, path: &str, usual: Rules) -> Option<Link> {
    let (form, text) = (position::form(query, usual).ok()?, query.text("moves")?);
    let stated = match form.read(text).err()? {
        NotationError::OtherRules { found, .. } => found,
        NotationError::Malformed {
            notation: Notation::Moves,
            remedy: Some(Remedy::OtherSize(Some(size))),
            ..
        } => form.rules().with_size(size),
        _ => return None,
    };
    // `stated` has this page's board if the text names none, but such a text is of the standard board.
    let on_standard_board = stated.with_size(Rules::STANDARD.size());
    let rules = [on_standard_board, stated].into_iter().find(|&it| form.with_rules(it).read(text).is_ok())?;
    Some(repeated(query, Link::to(path).with_rules(NamedRules::new(rules, usual)), &["size", "connect"]))
}

pub(super) fn notices(given: &Given, sitting: &Sitting<Position>) -> Vec<Notice> {
    let mut notices = Vec::new();
    let position = given.moves.position();
    if given.numbering == Numbering::FromZero {
        let last = position.size().width();
        let text =
            format!("Your columns were read as 0 to {}. This page numbers them 1 to {last}.", last - 1);
        notices.push(Notice { text, ..Notice::default() });
    }
    if given.sides.is_some_and(|sides| sides.contains(&Side::Blue)) {
        notices.push(Notice { text: "Your Blue is drawn as Yellow.".to_owned(), ..Notice::default() });
    }
    // Filled sides show who moved first.
    if given.assumed_turn.is_some() && position.rules().variant().is_none() {
        let (mover, other) = (sitting.colour(position.to_move()), sitting.colour(!position.to_move()));
        let text = format!("Both colours have as many discs, so {mover} is taken to be on move.");
        let link = Link::to("/")
            .with_rules(sitting.rules)
            .with("moves", board::in_letters(sitting, position))
            .with("turn", other.to_lowercase())
            .with("opponent", sitting.rival)
            .with_if(sitting.hints, "hints", "on");
        notices.push(Notice { text, link: Some(link), other });
    }
    notices
}
