//! The page that shows a plan, and lets the visitor follow it or try to beat it.

mod address;
mod card;
mod practice;
mod table;

use std::sync::Arc;

use axum::http::Uri;
use fourfold::connect4::sized::Position;
use minijinja::Value;
use serde::Serialize;

pub(super) use self::address::{Address, Mode};
pub(super) use self::card::PlanCard;
use self::practice::{Next, Practice};
use self::table::Table;
use super::request::read;
use super::shown::wording;
use crate::app::{App, Progress};
use crate::coach;
use crate::pages::link::Link;
use crate::pages::page::{Page, Searched, patience, search_again};
use crate::pages::sitting::Sitting;
use crate::pages::way_back::WayBack;
use crate::recent::Reuse;

#[derive(Serialize)]
struct PlanView {
    #[serde(flatten)]
    table: Table,
    /// Empty until the search has ended.
    text: Vec<String>,
    card: Option<PlanCard>,
    /// Only if the time ran out.
    search_again: Option<Link>,
    back: WayBack,
    help: Link,
}

/// The page on the board as it stands.
pub(super) fn link(sitting: &Sitting<Position>) -> Link {
    Address::of(sitting).link()
}

pub(crate) async fn plan(app: Arc<App>, uri: Uri) -> Page {
    let (query, given, sitting) = read(&uri, app.settings.rules(), &address::PARAMETERS)?;
    let address = Address::read(&query, &sitting)?;
    if let Some(onward) = search_again(&app, &query, &address.link())? {
        return Ok(onward);
    }
    let patience = patience(&query, app.settings.time_limit)?;
    let found = coach::plan(&app, patience, Reuse::AlsoCutShort, given.moves.prefix(address.start)).await?;
    let planning = (found.progress == Progress::Ended).then_some(&found.value);
    let first = planning.and_then(|planning| planning.first.as_ref());
    let asked = address.after(&[]);

    let searched = Searched { progress: found.progress, again: address.link() };
    let (table, searched) = match (first, address.mode) {
        (Some(first), Some(mode)) if first.after.is_empty() => {
            match Practice::new(&address, &first.plan, mode)?.next(&app, &query).await? {
                Next::Moved(link) => return Ok(link.redirect()),
                Next::Shown(table, searched) => (*table, searched),
            }
        }
        (Some(first), _) => (Table::showing(&asked, first), searched),
        (None, _) => (Table::of(&address.sitting), searched),
    };
    let is_cut_short = planning.is_some_and(|planning| !planning.is_complete());
    let view = PlanView {
        table,
        text: planning.map(|planning| planning.text(wording(&sitting))).unwrap_or_default(),
        card: first.map(|first| PlanCard::of(first, &asked.sitting, address.back.as_ref())),
        search_again: is_cut_short.then(|| address.link().with("again", 1)),
        back: WayBack::read(&query).unwrap_or_else(|| WayBack::to_game(asked.sitting.link())),
        help: address.link().help(),
    };
    Ok(searched.render("connect4/plan.html", Value::from_serialize(view)))
}
