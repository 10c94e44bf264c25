//! What the names of a file's columns tell about them.

use std::borrow::Cow;

/// The columns and keys that hold the position unless the user names another. The earlier name wins.
pub(super) const USUAL_NAMES: [&str; 7] =
    ["moves", "position", "pos", "board", "grid", "sequence", "observation"];
/// Parts of other names for it.
pub(super) const STEMS: [&str; 10] =
    ["move", "pos", "board", "seq", "open", "state", "input", "action", "start", "game"];
/// Words in the names of columns of ordinary numbers.
const NUMERIC_WORDS: &str = "id no nr n num number index idx count len length elo rating rank year time \
                             timestamp date sec ms nodes seed ply plies total score points age";

/// One of every few columns is enough to meet each group of cells.
const STEM_STEP: usize = 4;
/// Trying a stem takes a pass over all names, so a very wide header is not tried to its end.
const MOST_STEMS: usize = 200;

pub(super) fn is_numeric(name: &str) -> bool {
    let is_listed = |word: &str| NUMERIC_WORDS.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
    name.split(|c: char| !c.is_alphabetic()).any(is_listed) || name.ends_with("Id") || name.ends_with("ID")
}

/// `name` in small letters, with nothing between its words.
pub(super) fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The index of the first of `wanted` that is among `names`, however its words are joined.
pub(super) fn find_plain_name(names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| plain_name(name) == plain_name(wanted)))
}

/// The index of the name `wanted`, in its own letter case or else in any.
pub(super) fn find_name(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let exact = names.iter().position(|name| name.as_ref() == wanted);
    exact.or_else(|| {
        names.iter().position(|name| name.as_ref().trim().to_lowercase() == wanted.to_lowercase())
    })
}

/// The columns whose names number a board's cells, as `pos_01` or `a1` do, in the order of those numbers.
pub(super) fn cell_columns(names: &[Cow<'_, str>], cells: usize) -> Option<Vec<usize>> {
    if names.len() < cells {
        return None;
    }
    let stem = |name: &str| name.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    let stems: Vec<_> = names.iter().map(|name| stem(name)).collect();
    let numbers =
        |name: &str| name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect::<Vec<u32>>();
    let group = |belongs: &dyn Fn(&String) -> bool| {
        let members = (0..stems.len()).filter(|&at| belongs(&stems[at]) && !numbers(&names[at]).is_empty());
        let mut members: Vec<_> = members.map(|at| ((&stems[at], numbers(&names[at])), at)).collect();
        members.sort();
        let is_board =
            (1..=3).any(|planes| members.len() == planes * cells) && members.is_sorted_by(|a, b| a.0 < b.0);
        is_board.then(|| members.into_iter().map(|(_, at)| at).collect())
    };
    let by_stem =
        stems.iter().step_by(STEM_STEP).take(MOST_STEMS).find_map(|wanted| group(&|stem| stem == wanted));
    by_stem.or_else(|| group(&|stem| matches!(stem.as_bytes(), [b'a'..=b'l'])))
}
