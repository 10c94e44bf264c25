//! The help page.

use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Response;
use humantime::format_duration;
use minijinja::{Value, context};

use super::templates::render;
use super::{connect4, crab};
use crate::app::App;
use crate::query::Query;

pub(crate) async fn help(app: Arc<App>, uri: Uri) -> Response {
    let page = context! {
        time_limit => format_duration(app.settings.time_limit).to_string(),
        move_time => format_duration(app.settings.move_time).to_string(),
        examples => context! { connect4 => connect4::example(), crab => crab::example() },
        way_back => way_back(&uri),
    };
    render("help.html", StatusCode::OK, &page)
}

/// The link in `back` with its section of the menu, but only if it leads to a game on this site.
fn way_back(uri: &Uri) -> Option<Value> {
    let query = Query::of_page(uri, &["back"]).ok()?;
    let link = query.text("back")?;
    let section = match link.split_once('?')?.0 {
        "/" | "/review" | "/explain" => "/",
        "/puzzle" => "/puzzle",
        "/crab" => "/crab",
        _ => return None,
    };
    Some(context! { link, section })
}
