//! The box that a game or a board is pasted into, and what a page says of how it was read.

use fourfold::Status;
use fourfold::connect4::sized::{Form, Given, NotationError, Numbering, Position, Remedy, Rules, Side};
use minijinja::Value;
use serde::Serialize;

use super::board;
use super::shown::{RulesOption, lengths};
use crate::pages::link::{Link, NamedRules};
use crate::pages::rival::Rival;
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
    has_failed: bool,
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
    // Once a text is read, what was said about it is not to bear on the next.
    let of_this_text = |name| if was_read { "" } else { typed(name) };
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
        has_failed: !was_read,
        turn: of_this_text("turn"),
        notation: of_this_text("notation"),
        arrangement: of_this_text("arrangement"),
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

/// For a text that is a link to one of our own games: that game in analysis, on the page at `path`.
pub(super) fn as_own_link(query: &Query, path: &str, usual: Rules) -> Option<Link> {
    const OF_THE_GAME: [&str; 4] = ["moves", "at", "set_up", "starter"];
    let (_, parameters) = query.text("moves")?.trim().trim_matches(['<', '>']).split_once('?')?;
    let uri = format!("/?{}", parameters.split('#').next()?).parse().ok()?;
    let names = [&OF_THE_GAME[..], &position::FORM].concat();
    let inner = Query::part_of(&uri, &names).ok().filter(|inner| inner.has("moves"))?;
    // What such a link does not name is standard.
    let rules = NamedRules::new(position::rules(&inner, Rules::STANDARD).ok()?, usual);
    let kept = names.iter().filter(|name| !["size", "connect"].contains(name));
    let given = kept.filter_map(|&name| Some((name, inner.text(name)?)));
    let link = given.fold(Link::to(path).with_rules(rules), |link, (name, text)| link.with_text(name, text));
    Some(link.with("opponent", Rival::Analysis))
}

/// The request with other rules, if its text states those or is a whole board that has them. More rows alone
/// show no other board than the standard one, since one may be too many.
pub(super) fn with_its_own_rules(query: &Query, path: &str, usual: Rules) -> Option<Link> {
    let (form, text) = (position::form(query, usual).ok()?, query.text("moves")?);
    let error = form.read(text).err()?;
    let (stated, is_said) = match (&error, error.remedy()) {
        (NotationError::OtherRules { found, .. }, _) => (*found, true),
        (NotationError::Malformed { notation, .. }, Some(Remedy::OtherSize(Some(size))))
            if notation.keeps_order() || size.width() != form.size.width() =>
        {
            (form.rules().with_size(size), true)
        }
        _ => (form.rules(), false),
    };
    // `stated` has this page's board if the text names none, but such a text is of the standard board.
    let candidates = [stated.with_size(Rules::STANDARD.size()), stated, Rules::STANDARD];
    let fits = |&rules: &Rules| {
        form.with_rules(rules).read(text).is_ok_and(|given| is_said || !given.notation.keeps_order())
    };
    let rules = candidates.into_iter().find(fits)?;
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
    notices.extend(given.assumed_turn.and_then(|_| whose_move(sitting, position)));
    notices
}

/// For a board with as many discs of each colour: the question, if a game reaches it either way.
fn whose_move(sitting: &Sitting<Position>, position: Position) -> Option<Notice> {
    let (mover, other) = (sitting.colour(position.to_move()), sitting.colour(!position.to_move()));
    let (grid, turn) = (board::in_letters(sitting, position), other.to_lowercase());
    let mut form = Form::default().with_rules(position.rules());
    form.turn = turn.parse().ok();
    let link = Link::to("/").with_rules(sitting.rules).with("moves", &grid).with("turn", turn);
    (position.status() == Status::Playing && form.read(&grid).is_ok()).then(|| Notice {
        text: format!("Is it {mover}’s move? The board does not tell."),
        link: Some(link.with("opponent", sitting.rival).with_if(sitting.hints, "hints", "on")),
        other,
    })
}
