//! The help page.

use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Response;
use fourfold::connect4::sized::Rules;
use humantime::format_duration;
use minijinja::context;

use super::templates::render;
use super::way_back::WayBack;
use super::{connect4, crab};
use crate::app::App;
use crate::position;
use crate::query::Query;

pub(crate) async fn help(app: Arc<App>, uri: Uri) -> Response {
    let query = Query::of_page(&uri, &["back"]).ok();
    let back = query.as_ref().and_then(|query| query.text("back"));
    let usual = app.settings.rules();
    let rules = back.and_then(|link| rules_of(link, usual)).unwrap_or(usual);
    let page = context! {
        line => rules.connect_in_words(),
        time_limit => format_duration(app.settings.time_limit).to_string(),
        move_time => format_duration(app.settings.move_time).to_string(),
        examples => context! { connect4 => connect4::example(rules), crab => crab::example() },
        rows_lesson => connect4::rows_lesson(usual),
        way_back => query.as_ref().and_then(WayBack::read),
    };
    render("help.html", StatusCode::OK, &page)
}

/// The rules of the game that the visitor came from.
fn rules_of(link: &str, usual: Rules) -> Option<Rules> {
    let uri = link.parse().ok()?;
    position::rules(&Query::part_of(&uri, &["size", "connect"]).ok()?, usual).ok()
}
