//! The URLs that pages lead to.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use axum::response::{IntoResponse, Redirect, Response};
use fourfold::connect4::sized::Rules;
use serde::Serialize;

/// A path and its parameters. Values are printed from parsed types, and none of their characters needs
/// encoding, so links stay readable. Any other value goes through [`Link::with_text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Link(String);

/// The rules of a Connect Four game, as far as links have to name them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NamedRules {
    board: Option<Rules>,
    connect: Option<usize>,
}

impl NamedRules {
    /// A link leaves out only what is both standard and `usual` on this server. Unless that is all of the
    /// rules, it names the board too, which may be another on the server where it is opened.
    pub(super) fn new(rules: Rules, usual: Rules) -> Self {
        let both = [rules, usual];
        let has_fours = both.map(Rules::connect) == [Rules::STANDARD.connect(); 2];
        Self {
            board: (both != [Rules::STANDARD; 2]).then_some(rules),
            connect: (!has_fours).then_some(rules.connect()),
        }
    }
}

impl Link {
    pub(super) fn to(path: &str) -> Self {
        Self(path.to_owned())
    }

    pub(super) fn with(mut self, name: &str, value: impl Display) -> Self {
        let joint = if self.0.contains('?') { '&' } else { '?' };
        let _ = write!(self.0, "{joint}{name}={value}");
        self
    }

    pub(super) fn with_if(self, wanted: bool, name: &str, value: impl Display) -> Self {
        if wanted { self.with(name, value) } else { self }
    }

    pub(super) fn with_some(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    pub(super) fn with_rules(self, named: NamedRules) -> Self {
        self.with_some("size", named.board.map(Rules::board_name)).with_some("connect", named.connect)
    }

    /// With a list of move numbers, unless it is empty.
    pub(super) fn with_plies(self, name: &str, plies: &[usize]) -> Self {
        self.with_some(name, list_of_plies(plies))
    }

    /// The help page, with a way back to here.
    pub(super) fn help(&self) -> Self {
        Self::to("/help").leading_back_to(self)
    }

    pub(super) fn leading_back_to(self, origin: &Self) -> Self {
        self.with_text("back", &origin.0)
    }

    pub(super) fn leading_back_to_any(self, origin: Option<&Self>) -> Self {
        match origin {
            Some(origin) => self.leading_back_to(origin),
            None => self,
        }
    }

    /// After a click on a page that may be scrolled down, it brings the board into view.
    pub(super) fn at_the_board(&self) -> Self {
        Self(format!("{}#board", self.0))
    }

    pub(super) fn with_text(self, name: &str, text: &str) -> Self {
        self.with(name, form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>())
    }

    pub(super) fn redirect(&self) -> Response {
        Redirect::to(&self.0).into_response()
    }
}

/// The links of the buttons that step through a line of moves.
#[derive(Debug, Serialize)]
pub(super) struct Steps {
    first: Option<Link>,
    previous: Option<Link>,
    next: Option<Link>,
    last: Option<Link>,
}

impl Steps {
    pub(super) fn new(at: usize, range: RangeInclusive<usize>, link: impl Fn(usize) -> Link) -> Self {
        let (start, end) = range.into_inner();
        Self {
            first: (at > start).then(|| link(start)),
            previous: (at > start).then(|| link(at - 1)),
            next: (at < end).then(|| link(at + 1)),
            last: (at < end).then(|| link(end)),
        }
    }
}

/// Move numbers as a parameter has them, such as `7,9`. `None` if there are none.
fn list_of_plies(plies: &[usize]) -> Option<String> {
    (!plies.is_empty()).then(|| plies.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
}
