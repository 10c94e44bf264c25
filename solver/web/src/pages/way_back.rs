//! The parameter `back`, with which a page leads back to where the visitor came from.

use serde::Serialize;

use super::link::Link;
use crate::query::Query;

#[derive(Clone, Debug, Serialize)]
pub(super) struct WayBack {
    pub link: Link,
    /// What it leads to, as in "Back to the review".
    place: &'static str,
    /// The section of the menu that holds it.
    section: &'static str,
}

impl WayBack {
    /// `None` unless it leads to a page of this site.
    pub(super) fn read(query: &Query) -> Option<Self> {
        let link = query.text("back")?;
        let (place, section) = match link.split(['?', '#']).next()? {
            "/" => ("game", "/"),
            "/review" | "/retry" => ("review", "/"),
            "/explain" => ("reason", "/"),
            "/plan" => ("plan", "/"),
            "/puzzle" => ("puzzle", "/puzzle"),
            "/learn" => ("lesson", "/learn"),
            "/games" => ("list", "/learn"),
            "/crab" => ("game", "/crab"),
            "/help" => ("lesson", "/help"),
            _ => return None,
        };
        Some(Self { link: Link::to(link), place, section })
    }

    pub(super) fn to_review(link: Link) -> Self {
        Self { link, place: "review", section: "/" }
    }

    pub(super) fn to_game(link: Link) -> Self {
        Self { link, place: "game", section: "/" }
    }
}
