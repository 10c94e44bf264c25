//! A reader who believes nothing: it takes each sentence at its word, and checks it on a [`Grid`].

use crate::follower::Follower;
use crate::grid::{Grid, Minimax, Side, winners_moves};

pub(crate) struct Reader<'a> {
    pub minimax: &'a mut Minimax,
    pub start: Grid,
    /// The column that the first sentence is about.
    pub asked: usize,
    /// After the moves that the sentences have named.
    pub now: Grid,
    /// The plan that the sentences give, with the position where it starts.
    pub plan: Option<(Follower, Grid)>,
}

/// One sentence, which calls the sides X and O.
pub(crate) struct Said<'a> {
    text: &'a str,
    numbers: Vec<usize>,
    sides: Vec<Side>,
}

type Check = fn(&mut Reader<'_>, &Said<'_>) -> bool;

/// A phrase of each kind of sentence, and its check. The first that fits counts.
pub(crate) const KINDS: [(&str, Check); 29] = [
    ("by this plan", |reader, said| {
        let Some((follower, start)) = &reader.plan else { return false };
        let named = said.numbers.iter().fold(reader.start.clone(), |grid, label| grid.play(label - 1));
        named == *start
            && said.sides[0] == follower.side
            && said.text.contains(" wins by") == follower.must_win
            && follower.holds(start)
    }),
    ("Otherwise play in an ", |reader, said| {
        let ties = |follower: &Follower| if follower.ties_go_left { "left before" } else { "right before" };
        said.has_parity(reader.start.height - 1)
            && reader.plan.as_ref().is_some_and(|(follower, _)| said.text.contains(ties(follower)))
    }),
    ("But ", |reader, said| {
        let Some((follower, start)) = &reader.plan else { return false };
        (0..start.height).all(|from_the_top| {
            follower.ranks[from_the_top].iter().enumerate().all(|(column, rank)| {
                let row = start.height - 1 - from_the_top;
                rank.is_none_or(|rank| rank == said.rank_of(column, row, start.height))
            })
        })
    }),
    ("'s then ", |reader, said| reader.are_right_replies(&reader.now.open(), said)),
    (" replies then ", |reader, said| {
        let [count, open, labels @ ..] = &said.numbers[..] else { return false };
        let named: Vec<_> = labels.iter().map(|label| label - 1).collect();
        [*count, *open] == [named.len(), reader.now.open().len()] && reader.are_right_replies(&named, said)
    }),
    ("would have been better", |reader, said| {
        let columns = said.columns_before(":");
        let is_better =
            reader.minimax.value(&reader.start) > reader.minimax.of_column(&reader.start, reader.asked);
        is_better && columns.iter().all(|&column| reader.is_best(column) && reader.leads_to(column, said))
    }),
    (" a trap", |reader, said| {
        let (start, columns) = (reader.start.clone(), said.columns_before(" sets"));
        let outcome = reader.minimax.value(&start).signum();
        let right = if said.text.contains("only one") { 1 } else { said.numbers[columns.len()] };
        outcome == -i32::from(said.text.ends_with("win."))
            && columns.iter().all(|&column| {
                let next = start.play(column);
                let kept =
                    next.children().filter(|reply| reader.minimax.value(reply).signum() == outcome).count();
                reader.minimax.of_column(&start, column).signum() == outcome && kept == right
            })
    }),
    ("A best move is", |reader, said| {
        reader.now = reader.start.play(said.index(0));
        reader.is_best(said.index(0))
    }),
    ("holds the draw", |reader, said| {
        reader.now = reader.start.play(said.index(0));
        reader.minimax.value(&reader.start) == 0
            && reader.minimax.best(&reader.start) == said.columns_before(" holds")
    }),
    ("Every open column draws", |reader, _| {
        reader.now = reader.start.play(reader.start.open()[0]);
        reader.minimax.value(&reader.start) == 0 && reader.minimax.best(&reader.start) == reader.start.open()
    }),
    ("Column ", |reader, said| {
        reader.asked = said.index(0);
        reader.leads_to(reader.asked, said)
    }),
    ("Draw with best play", |reader, _| reader.minimax.value(&reader.start) == 0),
    (" wins in ", |reader, said| {
        let value = reader.minimax.value(&reader.start);
        value != 0
            && (value > 0) == (said.sides[0] == reader.start.mover)
            && winners_moves(&reader.start, value) == said.numbers[0]
    }),
    ("answers in", |reader, said| {
        let is_right =
            said.sides[0] == reader.now.mover && reader.minimax.best(&reader.now).contains(&said.index(0));
        reader.now = reader.now.play(said.index(0));
        is_right
    }),
    ("threatens to win at once", |reader, said| {
        let start = &reader.start;
        said.sides[0] == start.mover
            && start.wins(start.mover).is_empty()
            && start.wins(!start.mover) == [said.index(0)]
    }),
    ("does not block", |reader, said| {
        [&reader.start, &reader.now].iter().all(|grid| grid.wins(said.sides[0]).contains(&said.index(0)))
    }),
    ("win on top of it", |reader, said| {
        let column = reader.asked;
        reader.now.wins(said.sides[0]).contains(&column) && reader.now.columns[column].len() == said.index(0)
    }),
    ("block on top of it", |reader, said| {
        let (column, mover) = (reader.asked, said.sides[1]);
        let without = Grid { struck: Some((mover, column, said.index(0))), ..reader.start.clone() };
        reader.now.wins(mover) == [column]
            && reader.minimax.value(&reader.start) > 0
            && reader.minimax.value(&without) <= 0
    }),
    ("That makes", |reader, _| reader.now.is_won),
    ("can block only one", |reader, said| {
        let wins = reader.now.wins(said.sides[0]);
        reader.is_lost_by(said.sides[1])
            && said.index(0) != said.index(1)
            && (0..2).all(|nth| wins.contains(&said.index(nth)))
    }),
    ("the upper wins", |reader, said| {
        let (winner, column) = (said.sides[0], said.index(0));
        reader.is_lost_by(!winner)
            && [reader.now.clone(), reader.now.play(column)]
                .iter()
                .all(|grid| grid.wins(winner).contains(&column))
    }),
    ("fill that column", |reader, said| {
        let (winner, row, column) = (said.sides[0], said.index(0), said.index(1));
        let fills =
            |before: &Grid, played, _: &Grid| played == column || before.wins(!winner).contains(&played);
        reader.is_lost_by(!winner)
            && (row..row + 2).all(|row| reader.now.is_threat(winner, column, row))
            && loses_to(&reader.now, 0, &fills)
    }),
    ("has no safe move", |reader, said| {
        let now = &reader.now;
        said.sides[0] == now.mover
            && now.open().into_iter().all(|column| now.play(column).wins(said.sides[1]).contains(&column))
    }),
    ("forced: ", |reader, said| {
        (0..said.numbers.len()).step_by(2).all(|step| {
            let is_forced =
                reader.is_lost_by(said.sides[0]) && reader.now.wins(said.sides[1]) == [said.index(step)];
            reader.now = reader.now.play(said.index(step)).play(said.index(step + 1));
            is_forced
        })
    }),
    ("Whatever ", |reader, said| {
        let quiet = ["one quiet", "two quiet"]
            .iter()
            .position(|count| said.text.contains(count))
            .map_or(0, |at| at + 1);
        let forces = |_: &Grid, _, after: &Grid| {
            !after.wins(!after.mover).is_empty()
                || after.children().all(|next| !next.wins(next.mover).is_empty())
        };
        said.sides[0] == reader.now.mover && loses_to(&reader.now, quiet, &forces)
    }),
    ("with one on top of it", |reader, said| {
        let answers_odd = said.text.contains("disc in an odd row");
        let is_answered =
            |column, row: usize| (row.is_multiple_of(2) == answers_odd) != (said.numbers == [column + 1]);
        said.sides[0] != reader.now.mover && never_wins(&reader.now, &is_answered)
    }),
    ("That way ", |reader, said| {
        let is_there = |cell| reader.now.is_threat(!said.sides[0], said.index(cell + 1), said.index(cell));
        (0..said.numbers.len()).step_by(2).all(is_there) && reader.is_lost_by(said.sides[0])
    }),
    ("cells won that way", |reader, said| reader.is_lost_by(!said.sides[0])),
    ("and needs it", |reader, said| {
        let (winner, row, column) = (said.sides[0], said.index(0), said.index(1));
        let without = Grid { struck: Some((winner, column, row)), ..reader.now.clone() };
        reader.is_lost_by(!winner)
            && said.has_parity(row)
            && reader.now.is_threat(winner, column, row)
            && reader.minimax.value(&without) >= 0
    }),
];

impl Reader<'_> {
    /// Returns the phrase of its kind.
    pub(crate) fn check(&mut self, text: &str) -> Result<&'static str, &'static str> {
        let words = || text.split(|c: char| !c.is_alphanumeric());
        let sides = words().filter(|word| ["X", "O"].contains(word)).map(|word| word == "X").collect();
        let said = Said { text, numbers: words().flat_map(str::parse).collect(), sides };
        match KINDS.iter().find(|(phrase, _)| text.contains(phrase)) {
            Some((phrase, check)) if check(self, &said) => Ok(phrase),
            None if text.starts_with("Neither side has room")
                && !self.start.has_room(true)
                && !self.start.has_room(false) =>
            {
                Ok("no room")
            }
            _ => Err("it is false, or of no known kind"),
        }
    }

    fn is_best(&mut self, column: usize) -> bool {
        self.minimax.best(&self.start).contains(&column)
    }

    /// Whether the `named` columns, and no others, keep the outcome that is `said`.
    fn are_right_replies(&mut self, named: &[usize], said: &Said<'_>) -> bool {
        let (now, outcome) = (&self.now, i32::from(!said.text.contains("the draw")));
        let keeps = |&column: &usize| self.minimax.of_column(now, column).signum() == outcome;
        now.open().into_iter().filter(keeps).eq(named.iter().copied())
            && said.sides[0] == now.mover
            && self.minimax.value(now).signum() == outcome
    }

    fn is_lost_by(&mut self, side: Side) -> bool {
        self.now.mover == side && self.minimax.value(&self.now) < 0
    }

    fn leads_to(&mut self, column: usize, said: &Said<'_>) -> bool {
        let value = self.minimax.of_column(&self.start, column);
        self.now = self.start.play(column);
        let moves = winners_moves(&self.start, value);
        let count = format!("in {moves} move{}.", if moves == 1 { "" } else { "s" });
        said.text.ends_with(&match value {
            0 => "draws.".to_owned(),
            _ if self.now.is_won => "wins now.".to_owned(),
            1.. => format!("wins {count}"),
            _ => format!("loses {count}"),
        })
    }
}

impl Said<'_> {
    fn index(&self, nth: usize) -> usize {
        self.numbers[nth] - 1
    }

    fn columns_before(&self, end: &str) -> Vec<usize> {
        self.text
            .split(end)
            .next()
            .unwrap()
            .split([' ', ','])
            .flat_map(str::parse::<usize>)
            .map(|label| label - 1)
            .collect()
    }

    /// The rank that a plan's sentence of exceptions gives a cell, on a board of `height`.
    fn rank_of(&self, column: usize, row: usize, height: usize) -> u64 {
        let usual = |is_odd: bool| if is_odd == (height % 2 == 1) { 2 } else { 1 };
        let names_the_cell = |clause: &&str| {
            // Each piece is `rows 1 and 3 of column 2`, without its first letters.
            clause.split(" row").skip(1).any(|piece| {
                let numbers: Vec<usize> = piece.split([' ', ',']).flat_map(str::parse).collect();
                numbers
                    .split_last()
                    .is_some_and(|(&label, rows)| label == column + 1 && rows.contains(&(row + 1)))
            })
        };
        match self.text.trim_end_matches('.').split(';').find(names_the_cell) {
            Some(clause) if clause.ends_with("before any other cell") => 3,
            Some(clause) if clause.ends_with("nothing else is left") => 0,
            Some(clause) => usual(clause.ends_with("as odd")),
            None => usual(row.is_multiple_of(2)),
        }
    }

    fn has_parity(&self, row: usize) -> bool {
        self.text.contains(if row.is_multiple_of(2) { "an odd row" } else { "an even row" })
    }
}

/// Whether the side to move loses although the other plays only moves that are `allowed`, and so many
/// `others`.
fn loses_to(grid: &Grid, others: usize, allowed: &impl Fn(&Grid, usize, &Grid) -> bool) -> bool {
    let is_answered = |next: Grid| {
        let wins_with = |column| {
            let after = next.play(column);
            others
                .checked_sub(usize::from(!allowed(&next, column, &after)))
                .is_some_and(|others| loses_to(&after, others, allowed))
        };
        !next.wins(next.mover).is_empty() || next.open().into_iter().any(wins_with)
    };
    grid.empty_cells() > 0 && grid.wins(grid.mover).is_empty() && grid.children().all(is_answered)
}

/// Whether the side to move never makes a line when each disc that `is_answered` gets one on top, and any other
/// is met with another that is not.
fn never_wins(grid: &Grid, is_answered: &impl Fn(usize, usize) -> bool) -> bool {
    grid.open().into_iter().all(|column| {
        let next = grid.play(column);
        let is_single = |&column: &usize| !is_answered(column, next.columns[column].len());
        let answer = if is_answered(column, grid.columns[column].len()) {
            Some(column)
        } else {
            next.open().into_iter().find(is_single)
        };
        !next.is_won && answer.is_some_and(|answer| never_wins(&next.play(answer), is_answered))
    })
}
