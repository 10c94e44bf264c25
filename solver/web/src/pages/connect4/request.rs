//! The game in the URL of a Connect Four page.

use axum::http::Uri;
use fourfold::connect4::sized::{Given, Position, Rules, Side};

use super::paste;
use crate::pages::link::NamedRules;
use crate::pages::page::Refusal;
use crate::pages::rival::Rival;
use crate::pages::sitting::{PARAMETERS, Sitting};
use crate::position::{self, Advice, FORM};
use crate::problem::Problem;
use crate::query::Query;

/// Reads a game, on a page that also takes the parameters `more`.
pub(super) fn read<'a>(
    uri: &'a Uri,
    usual: Rules,
    more: &[&str],
) -> Result<(Query<'a>, Given, Sitting<Position>), Refusal> {
    let own = ["set_up", "unproven", "starter", "new_size", "new_connect", "pasted"];
    let query = Query::of_page(uri, &[&PARAMETERS[..], &FORM, &own, more].concat())?;
    if let Some(link) = paste::as_own_link(&query, uri.path(), usual) {
        return Err(Refusal { mended: Some(link), ..Problem::bad("position", "it is a link").into() });
    }
    let given = position::connect4(&query, "moves", usual, Advice::Form).map_err(|problem| Refusal {
        pasted: Some(paste::form(&query, usual, false)),
        mended: paste::with_its_own_rules(&query, uri.path(), usual),
        ..problem.into()
    })?;
    let length = given.moves.columns().len();
    let set_up = query.number("set_up", 0..=length)?.unwrap_or(0);
    let set_up = if given.notation.keeps_order() { set_up } else { length };
    let mut sitting = Sitting::read(&query, given.moves.into(), set_up)?;
    if sitting.rival == Rival::Coach {
        let cause = "the coach is for Connect Crab; in Connect Four, switch on hints";
        return Err(Problem::bad("opponent", cause).into());
    }
    // A game from elsewhere was not played against our engine, so it is not the one who won or erred.
    let is_past = uri.path() != "/" || sitting.history.ending().is_some();
    let is_ours = query.has("you") || sitting.rival.is_by_hand();
    if is_past && !is_ours {
        sitting.rival = Rival::Analysis;
        sitting.hints = true;
    }
    sitting.rules = NamedRules::new(given.moves.rules(), usual);
    sitting.is_swapped = yellow_started(&query, &given)?;
    Ok((query, given, sitting))
}

/// As the board that was `given` shows, or else as the parameter `starter` says.
fn yellow_started(query: &Query, given: &Given) -> Result<bool, Problem> {
    let said = is_starter_yellow(query)?;
    Ok(match given.sides {
        // Whatever the other colour is, the visitor's Red stays Red.
        Some(sides) if sides.contains(&Side::Red) => sides[0] != Side::Red,
        Some(_) => given.is_swapped,
        None => said || given.is_swapped,
    })
}

pub(super) fn is_starter_yellow(query: &Query) -> Result<bool, Problem> {
    let said = query.with("starter", |text| match text {
        "red" | "yellow" => Ok(text == "yellow"),
        _ => Err("it is red or yellow"),
    })?;
    Ok(said.unwrap_or(false))
}
