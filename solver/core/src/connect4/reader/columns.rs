//! Which of a file's columns hold its positions, as far as their names and first values tell.

use std::iter;

use super::error::excerpt;
use super::layout::Layout;
use super::names::{STEMS, USUAL_NAMES, find_name, is_numeric};
use super::record::Parsed;
use super::weight::{self, LIKELY, NOT_A_COUNT, NOT_A_SCORE, SURE};

/// Numbers of fewer digits that are no positions are taken for ids, and not for mistyped moves.
const LONG_ID: usize = 6;

/// A column of a file, as its first rows show it.
pub(super) struct FileColumn<'a> {
    pub name: &'a str,
    values: Vec<&'a str>,
    /// The greatest of its values' weights, or 0 if most are no positions.
    weight: usize,
}

impl<'a> FileColumn<'a> {
    /// The columns that most of `records` have. In a list, the position is one of them.
    pub(super) fn all(records: &'a [Parsed<'_>], layout: &Layout) -> Vec<Self> {
        let rows: Vec<_> = records.iter().map(named_values).collect();
        let is_common = |at: usize| 2 * rows.iter().filter(|row| row.len() > at).count() > rows.len();
        let widest = rows.iter().max_by_key(|row| row.len()).filter(|row| row[0].0.is_empty());
        let names = widest.unwrap_or(&rows[0]).iter().map(|&(name, _)| name).enumerate();
        let column = |(at, name)| {
            let values = rows.iter().filter_map(|row| value_in(row, at, name));
            Self::new(name, values.filter(|value| !value.is_empty()).collect(), layout)
        };
        names.filter(|&(at, name)| !name.is_empty() || is_common(at)).map(column).collect()
    }

    fn new(name: &'a str, values: Vec<&'a str>, layout: &Layout) -> Self {
        let weights = values.iter().map(|value| weight::of(value, layout)).filter(|&weight| weight > 0);
        let (count, most) = weights.fold((0, 0), |(count, most), weight| (count + 1, weight.max(most)));
        Self { name, weight: if 2 * count >= values.len() { most } else { 0 }, values }
    }

    fn numbers(&self) -> Option<Vec<usize>> {
        self.values.iter().map(|value| value.parse().ok()).collect()
    }

    fn counts_rows(&self) -> bool {
        self.numbers().is_some_and(|numbers| {
            numbers.len() > 1 && numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1))
        })
    }

    /// Its greatest value, if they could all be lengths of games.
    fn longest_game(&self, layout: &Layout) -> Option<usize> {
        self.numbers()?.into_iter().max().filter(|&most| most <= layout.form.size.cells())
    }

    fn has_stem(&self) -> bool {
        STEMS.iter().any(|stem| self.name.to_lowercase().contains(stem))
    }

    /// Whether neither its name nor its values rule it out.
    fn is_possible(&self) -> bool {
        self.weight >= SURE || self.weight > 0 && !is_numeric(self.name) && !self.counts_rows()
    }

    fn is_probable(&self) -> bool {
        self.is_possible() && self.weight >= NOT_A_COUNT
    }
}

/// The name and value of each field up to a comment. A list starts with its position, and has no names.
fn named_values<'a>(record: &'a Parsed<'_>) -> Vec<(&'a str, &'a str)> {
    let is_list = !record.fields.iter().any(|field| field.is_position || field.json.is_some());
    let fields = record.fields.iter().take_while(|field| field.name.is_some() || field.value != "#");
    if is_list {
        iter::once(&record.text).chain(fields.map(|field| &field.value)).map(|value| ("", &**value)).collect()
    } else {
        fields.map(|field| (field.name.as_deref().unwrap_or_default(), &*field.value)).collect()
    }
}

fn value_in<'a>(row: &[(&str, &'a str)], at: usize, name: &str) -> Option<&'a str> {
    match row.get(at) {
        Some(&(found, value)) if found == name => Some(value),
        _ if name.is_empty() => None,
        // The keys of JSON objects may come in any order.
        _ => row.iter().find(|&&(found, _)| found == name).map(|&(_, value)| value),
    }
}

/// The column of positions in a table with names, or why that is unclear.
pub(super) fn choose(columns: &[FileColumn<'_>], layout: &Layout) -> Result<usize, String> {
    let names: Vec<_> = columns.iter().map(|column| column.name).collect();
    let usual: Vec<_> = USUAL_NAMES.iter().filter_map(|name| find_name(&names, name)).collect();
    let Some(&first) = usual.first() else { return choose_by_values(columns, &names, layout) };
    let column = &columns[first];
    let is_rank =
        !column.name.eq_ignore_ascii_case("moves") && column.counts_rows() && column.values[0].len() == 1;
    let longest = column.longest_game(layout);
    let position = |at: usize| Some(layout.read(columns[at].values.first()?).ok()?.moves.position());
    let is_alternative =
        |&at: &usize| at != first && columns[at].is_probable() && position(at) != position(first);
    if let Some(other) = (0..columns.len()).find(is_alternative) {
        let is_doubtful = longest.is_some() || column.weight == 0;
        if is_doubtful && usual.contains(&other) && columns[other].weight >= LIKELY {
            return Ok(other);
        }
        if longest.is_some() || is_rank {
            return Err(either_of(column, &columns[other]));
        }
    }
    // Alone or beside their scores, small numbers are openings.
    let are_openings = columns.len() == 1 || columns.len() == 2 && find_name(&names, "score").is_some();
    if !are_openings && (is_rank || column.values.len() > 1 && longest > Some(layout.form.size.width())) {
        let name = excerpt(column.name);
        return Err(format!("{name} holds only small numbers, which may be counts and not moves"));
    }
    Ok(first)
}

/// As [`choose`], where no column has one of the usual names.
fn choose_by_values(columns: &[FileColumn<'_>], names: &[&str], layout: &Layout) -> Result<usize, String> {
    let unclear =
        || format!("no name in the header {} says that it holds positions", excerpt(&names.join(",")));
    let is_hinted = |&at: &usize| {
        columns[at].is_possible() && (columns[at].has_stem() || columns[at].weight >= NOT_A_SCORE)
    };
    let probable = (0..columns.len()).filter(|&at| columns[at].is_probable());
    let mut candidates = probable.chain((0..columns.len()).filter(is_hinted));
    let best = candidates.next().ok_or_else(unclear)?;
    let column = &columns[best];
    match candidates.find(|&other| other != best && (column.weight < LIKELY || columns[other].is_probable()))
    {
        Some(other) => Err(either_of(column, &columns[other])),
        // What was taken for the header may be a row.
        None if weight::of(column.name, layout) > 0 => Err(unclear()),
        None if column.weight >= LIKELY || column.has_stem() && column.longest_game(layout).is_none() => {
            Ok(best)
        }
        None => Err(unclear()),
    }
}

fn either_of(one: &FileColumn<'_>, other: &FileColumn<'_>) -> String {
    format!("both {} and {} could hold the positions", excerpt(one.name), excerpt(other.name))
}

/// Makes sure that of these columns, which have no names, only the first could hold the positions.
/// Returns whether scores are not all that follow it.
pub(super) fn check_first(
    columns: &[FileColumn<'_>],
    is_spaced: bool,
    layout: &Layout,
) -> Result<bool, String> {
    let Some((first, rest)) = columns.split_first() else { return Ok(false) };
    let scores =
        rest.iter().take_while(|column| column.values.iter().all(|value| layout.is_score(value))).count();
    let others = &rest[scores..];
    // `pons --stats` writes the nodes and the time after the scores.
    if let [nodes, time] = others
        && is_spaced
        && scores > 0
        && nodes.numbers().and(time.numbers()).is_some()
        && !(first.counts_rows() && nodes.weight >= NOT_A_COUNT)
    {
        return Ok(false);
    }
    let is_number = first.numbers().is_some()
        && first.values.len() > 1
        && (first.counts_rows()
            || first.longest_game(layout).is_some()
            || first.weight == 0 && first.values[0].len() < LONG_ID);
    let least = match first.weight {
        0 => NOT_A_COUNT,
        SURE.. => LIKELY,
        _ => NOT_A_SCORE,
    };
    match rest.iter().position(|other| other.weight >= least) {
        Some(other) => Err(format!(
            "there is no header to tell whether column 1 or column {} holds the positions",
            other + 2
        )),
        None if is_number && !others.is_empty() => {
            Err("there is no header, and column 1 may hold ids or counts, not moves".to_owned())
        }
        None => Ok(!others.is_empty()),
    }
}
