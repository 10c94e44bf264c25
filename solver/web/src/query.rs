//! The parameters of a request. One that is misspelt or repeated is an error, never passed over.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use axum::http::Uri;
use fourfold::Player;

use crate::problem::Problem;

const MAX_QUERY_BYTES: usize = 8 << 10;
/// How much of a bad value an error quotes.
const QUOTED_CHARACTERS: usize = 40;

#[derive(Debug)]
pub(crate) struct Query<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Query<'a> {
    /// Reads the parameters of a route that takes those in `known`.
    pub(crate) fn read(uri: &'a Uri, known: &[&str]) -> Result<Self, Problem> {
        Self::read_without(uri, known, is_added_by_others)
    }

    /// The same for a page. Any site may add to a link that people share, so a name is an error only if it
    /// seems meant for us.
    pub(crate) fn of_page(uri: &'a Uri, known: &[&str]) -> Result<Self, Problem> {
        Self::read_without(uri, known, |name| !known.contains(&name) && is_foreign(name, known))
    }

    /// Only the parameters in `wanted`, from a link that has others too.
    pub(crate) fn part_of(uri: &'a Uri, wanted: &[&str]) -> Result<Self, Problem> {
        Self::read_without(uri, wanted, |name| !wanted.contains(&name))
    }

    fn read_without(
        uri: &'a Uri,
        known: &[&str],
        is_ignored: impl Fn(&str) -> bool,
    ) -> Result<Self, Problem> {
        let text = uri.query().unwrap_or_default();
        if text.len() > MAX_QUERY_BYTES {
            let length = text.len();
            return Err(Problem::bad(
                "query",
                format!("it has {length} bytes, and the most is {MAX_QUERY_BYTES}"),
            ));
        }
        Self::parse(uri, text, known, is_ignored)
    }

    /// The fields of a form that was posted to `uri` as `body`.
    pub(crate) fn of_form(uri: &Uri, body: &'a str, known: &[&str]) -> Result<Self, Problem> {
        Self::parse(uri, body, known, |_| false)
    }

    fn parse(
        uri: &Uri,
        text: &'a str,
        known: &[&str],
        is_ignored: impl Fn(&str) -> bool,
    ) -> Result<Self, Problem> {
        let mut query = Self(Vec::new());
        for (name, value) in form_urlencoded::parse(text.as_bytes()).filter(|(name, _)| !is_ignored(name)) {
            if !known.contains(&&*name) {
                let (name, path, known) = (quoted(&name), uri.path(), known.join(", "));
                return Err(Problem::BadInput(format!("{name} is not a parameter; {path} takes {known}")));
            }
            if query.has(&name) {
                return Err(Problem::bad(&name, "it is given twice; keep one"));
            }
            query.0.push((name, value));
        }
        Ok(query)
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| &**value)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    /// An empty value, which is what a form sends for a field left alone, counts as absent.
    pub(crate) fn with<T, E: Display>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Problem> {
        let text = self.text(name).filter(|text| !text.is_empty());
        text.map(read).transpose().map_err(|cause| Problem::bad(name, cause))
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Problem> {
        self.with(name, str::parse)
    }

    /// A name with no value is true.
    pub(crate) fn flag(&self, name: &str) -> Result<bool, Problem> {
        match self.text(name).map(str::to_ascii_lowercase).as_deref() {
            None | Some("false" | "0" | "off") => Ok(false),
            Some("true" | "1" | "on" | "") => Ok(true),
            Some(other) => Err(Problem::bad(name, format!("{} is neither true nor false", quoted(other)))),
        }
    }

    pub(crate) fn player(&self, name: &str) -> Result<Option<Player>, Problem> {
        self.with(name, |text| match text {
            "first" => Ok(Player::First),
            "second" => Ok(Player::Second),
            _ => Err(format!("{} is neither first nor second", quoted(text))),
        })
    }

    pub(crate) fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Problem>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.with(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!("{} is not a whole number from {} to {}", quoted(text), range.start(), range.end())
            })
        })
    }

    pub(crate) fn time(&self, name: &str, longest: Duration) -> Result<Option<Duration>, Problem> {
        self.with(name, |text| match fourfold::parse_time(text) {
            Ok(time) if time <= longest => Ok(time),
            Ok(_) => Err(format!("a search here takes at most {}", humantime::format_duration(longest))),
            Err(_) => Err(format!("{} is not a time such as 250ms or 2s", quoted(text))),
        })
    }
}

/// Sites add trackers to the links that people share, and jQuery adds `_` to get past caches.
fn is_added_by_others(name: &str) -> bool {
    name == "_" || name.starts_with("utm_") || name.ends_with("clid")
}

fn is_foreign(name: &str, known: &[&str]) -> bool {
    const MEANT_FOR_US: [&str; 6] = ["moves", "pos", "position", "board", "game", "inarow"];
    // One typo in every three letters, and two at most, still looks like a name of ours.
    let typos = (name.len() / 3).min(2);
    let name = name.to_ascii_lowercase();
    // Other sites add `content`, `context` and `consent`, which are two letters from `connect`.
    let allowed = |own: &str| if own == "connect" { typos.min(1) } else { typos };
    let is_like = |own: &&str| strsim::osa_distance(&name, own) <= allowed(own);
    let is_a_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    is_a_name && !known.iter().any(is_like) && !MEANT_FOR_US.contains(&&*name)
}

pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARACTERS).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
