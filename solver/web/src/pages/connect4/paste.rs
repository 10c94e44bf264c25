//! The box that a game or a board is pasted into, and what a page says of how it was read.

use fourfold::connect4::sized::{Given, Numbering, Position, Side, Size};
use minijinja::Value;
use serde::Serialize;

use super::board;
use crate::pages::link::Link;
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

/// The form, with what was typed if it sent this request. `read` is the size of the position that was read,
/// or `None` if the text is at fault.
pub(super) fn form(query: &Query, usual_size: Size, read: Option<Size>) -> Value {
    let is_typed = read.is_none() || query.has("pasted");
    let typed = |name| if is_typed { query.text(name).unwrap_or_default() } else { "" };
    let text = typed("moves");
    let usual = usual_size.to_string();
    let size = query.text("size").unwrap_or(&usual);
    let mistake = match position::form(query, usual_size) {
        Ok(form) if read.is_none() => form.mistake_in(text),
        _ => None,
    };
    Value::from_serialize(FormView {
        text,
        marked: mistake.map(|place| [&text[..place.start], &text[place.clone()], &text[place.end..]]),
        size,
        width: size.parse().unwrap_or(usual_size).width(),
        zero_based: is_typed && query.flag("zero_based").unwrap_or_default(),
        turn: typed("turn"),
        notation: typed("notation"),
        arrangement: typed("arrangement"),
    })
}

/// The request again, if the page's own link would lose the text that was pasted or the `notices` about it.
pub(super) fn as_asked(query: &Query, notices: &[Notice]) -> Option<Link> {
    let names = ["moves", "opponent", "you", "hints", "at", "pasted"].iter().chain(&position::FORM);
    let given = names.filter_map(|&name| Some((name, query.text(name)?)));
    let is_needed = !notices.is_empty() || query.has("pasted");
    is_needed.then(|| given.fold(Link::to("/"), |link, (name, text)| link.with_text(name, text)))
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
    if given.assumed_turn.is_some() {
        let (mover, other) = (sitting.colour(position.to_move()), sitting.colour(!position.to_move()));
        let text = format!("Both colours have as many discs, so {mover} is taken to be on move.");
        let link = Link::to("/")
            .with_some("size", sitting.size)
            .with("moves", board::in_letters(sitting, position))
            .with("turn", other.to_lowercase())
            .with("opponent", sitting.rival)
            .with_if(sitting.hints, "hints", "on");
        notices.push(Notice { text, link: Some(link), other });
    }
    notices
}
