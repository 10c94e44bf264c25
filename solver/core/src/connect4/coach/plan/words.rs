//! A plan in sentences, and the reason for each of its moves.

use super::Planning;
use super::proven::{Plan, PlanAhead};
use super::ranks::{Goal, Rank, Ties};
use crate::connect4::coach::wording::{Wording, all_of, parity, sentence};
use crate::connect4::rules::{Column, Position, verdict};

impl Planning {
    /// Who wins, and by which plan.
    pub fn text(&self, wording: Wording<'_>) -> Vec<String> {
        let position = self.analysis.moves.position();
        let mut text = vec![sentence(&verdict(self.analysis.bounds, position, wording.sides))];
        match &self.first {
            Some(first) if first.after.is_empty() => text.extend(first.plan.text(wording)),
            Some(first) => {
                text.push(sentence("no plan was found for this position, but best play leads to one"));
                text.extend(first.text(wording));
            }
            None if self.is_complete() => {}
            None => text.push(sentence("the time ran out before a plan was found")),
        }
        text
    }
}

impl PlanAhead {
    /// The plan's sentences, the first of which names the moves that lead to it.
    pub(in crate::connect4::coach) fn text(&self, wording: Wording<'_>) -> Vec<String> {
        let labels = all_of(self.after.iter().map(|&column| wording.numbering.label(column)));
        let lead = match self.after[..] {
            [] => "in the position as it stands, ".to_owned(),
            [column] => format!("after {}, ", wording.column(column)),
            _ => format!("after the moves {labels}, "),
        };
        self.plan.sentences(wording, &lead)
    }
}

impl Plan {
    /// How to follow it, in two sentences, and a third if it has marks.
    pub fn text(&self, wording: Wording<'_>) -> Vec<String> {
        self.sentences(wording, "")
    }

    fn sentences(&self, wording: Wording<'_>, lead: &str) -> Vec<String> {
        let (follower, defender) = wording.names(self.side());
        let reaches = if self.goal() == Goal::Win { "wins" } else { "holds the draw" };
        let mut text = vec![
            format!(
                "{lead}{follower} {reaches} by this plan: win at once if you can, block if you must, and never \
                 play just under a threat of {defender}'s"
            ),
            format!(
                "otherwise play in an {} row if you can, which mostly means on top of {defender}'s last disc, \
                 and keep near the centre, {} before {}",
                self.rank_name(Rank::High),
                side_name(self.ties()),
                side_name(if self.ties() == Ties::Left { Ties::Right } else { Ties::Left }),
            ),
        ];
        let exceptions: Vec<_> =
            Rank::ALL.into_iter().rev().filter_map(|rank| self.exception(rank, wording)).collect();
        if !exceptions.is_empty() {
            text.push(format!("but {}", exceptions.join("; ")));
        }
        text.iter().map(|each| sentence(each)).collect()
    }

    /// What to do with the cells that are marked with `rank`, if there are any.
    fn exception(&self, rank: Rank, wording: Wording<'_>) -> Option<String> {
        let marks: Vec<_> = self.marks().into_iter().filter(|mark| mark.rank == rank).collect();
        let cells = marks.chunk_by(|one, other| one.column == other.column).map(|column| {
            let rows = all_of(column.iter().map(|mark| mark.row + 1));
            let plural = if column.len() > 1 { "s" } else { "" };
            format!("row{plural} {rows} of {}", wording.column(column[0].column))
        });
        (!marks.is_empty()).then(|| self.instruction(rank, &all_of(cells)))
    }

    fn instruction(&self, rank: Rank, cells: &str) -> String {
        match rank {
            Rank::First => format!("take {cells} before any other cell"),
            Rank::High | Rank::Low => format!("count {cells} as {}", self.rank_name(rank)),
            Rank::Last => format!("leave {cells} until nothing else is left"),
        }
    }

    /// A word for `rank`: `first`, `last`, or for the two between them the rows that usually have it, `even`
    /// or `odd`.
    pub fn rank_name(&self, rank: Rank) -> &'static str {
        let is_top_row_odd = self.start().size().height() % 2 == 1;
        match rank {
            Rank::First => "first",
            Rank::High => parity(is_top_row_odd),
            Rank::Low => parity(!is_top_row_odd),
            Rank::Last => "last",
        }
    }

    /// What each rank means that its marks have, from the highest.
    pub fn legend(&self) -> Vec<(Rank, String)> {
        let marks = self.marks();
        let used = Rank::ALL.into_iter().rev().filter(|&rank| marks.iter().any(|mark| mark.rank == rank));
        used.map(|rank| (rank, sentence(&self.instruction(rank, "this cell")))).collect()
    }

    /// A sentence on its [move](Self::choose) in `position`, which says which part of the plan chose it.
    pub fn reason(&self, position: Position, wording: Wording<'_>) -> Option<String> {
        let column = self.choose(position)?;
        let (cell, open) = (position.landing(column), position.safe_cells());
        let why = if position.can_win_at_once() {
            format!("it makes {} in a row", position.rules().connect_in_words())
        } else if position.open_threats_of(!self.side()) != 0 {
            "it blocks a threat".to_owned()
        } else if cell == position.playable() {
            "no other column is open".to_owned()
        } else if cell == open {
            "every other move is just under a threat".to_owned()
        } else {
            let tie = self.tie_break(cell, self.ranks.highest(open));
            format!("{}{tie}", self.merit(cell))
        };
        Some(sentence(&format!("{} plays {}: {why}", wording.names(self.side()).0, wording.column(column))))
    }

    /// Why no open cell has a higher rank than `cell`.
    fn merit(&self, cell: u128) -> String {
        let high = self.rank_name(Rank::High);
        match (self.ranks.of(cell), self.ranks.marked() & cell != 0) {
            (Rank::First, _) => "its cell is marked to be taken first".to_owned(),
            (Rank::High, true) => format!("its cell is marked to count as {high}"),
            (Rank::High, false) => format!("its cell is in an {high} row"),
            (Rank::Low, _) => format!("no safe cell counts as {high}"),
            (Rank::Last, _) => "only cells that are marked to be left are safe".to_owned(),
        }
    }

    /// Why `cell` comes first among its `equals`, if it has any.
    fn tie_break(&self, cell: u128, equals: u128) -> String {
        let size = self.start().size();
        let columns_across = |cells| self.start().columns_of(cells).map(Column::index);
        let has_twin = columns_across(cell)
            .any(|own| columns_across(equals & !cell).any(|other| own + other + 1 == size.width()));
        if equals == cell {
            String::new()
        } else if has_twin {
            format!(", and of the two nearest the centre it is on the {}", side_name(self.ties()))
        } else {
            ", and of its equals it is nearest the centre".to_owned()
        }
    }
}

fn side_name(ties: Ties) -> &'static str {
    if ties == Ties::Left { "left" } else { "right" }
}
