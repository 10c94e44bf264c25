//! A sentence for each point.

use super::account::Account;
use super::point::{Pairing, Point, Why};
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::wording::{Wording, parity, sentence};
use crate::connect4::rules::{Bounds, Column, Position, column_verdict, verdict};
use crate::connect4::solver::Resistance;
use crate::{Outcome, Player};

impl Account {
    /// Its sentences.
    pub fn text(&self, wording: Wording<'_>) -> Vec<String> {
        self.points.iter().flat_map(|point| wording.point(point, self.position)).collect()
    }
}

impl Wording<'_> {
    fn cell_and_parity(self, mark: Mark) -> String {
        format!("{}, an {} row", self.cell(mark), parity(mark.row.is_multiple_of(2)))
    }

    fn point(self, point: &Point, position: Position) -> Vec<String> {
        let (mover, other) = self.names(position.to_move());
        let length = position.rules().connect_in_words();
        let text = match point {
            Point::Plan(ahead) => return ahead.text(self),
            Point::Verdict(bounds) => verdict(*bounds, position, self.sides),
            Point::Result(column, bounds) => {
                let is = if column_verdict(*bounds, position).starts_with("not") { "is " } else { "" };
                format!("{} {is}{}", self.column(*column), column_verdict(*bounds, position))
            }
            Point::Best(columns, bounds) => self.best(columns, *bounds, position),
            Point::Better(columns, bounds) => {
                format!(
                    "{} would have been better: it {}",
                    self.columns(columns),
                    column_verdict(*bounds, position)
                )
            }
            Point::Reply(column) => format!("{other} answers in {}", self.column(*column)),
            Point::Replies { right, open, outcome } => self.replies(right, *open, *outcome, other),
            Point::MustBlock(threat) => {
                format!(
                    "{mover} has to block {}, where {other} threatens to win at once",
                    self.column(threat.column)
                )
            }
            Point::Unblocked(threat) => {
                format!(
                    "it does not block the threat in {}, and {other} wins there",
                    self.column(threat.column)
                )
            }
            Point::UnderThreat(threat) => {
                format!("it lets {other} win on top of it, in row {}", threat.row + 1)
            }
            Point::Spent(threat) => format!(
                "it lets {other} block on top of it, in row {}, the very threat that {mover} needs for the \
                 win",
                threat.row + 1
            ),
            Point::Wins { winner, is_later, why } => {
                self.why(why, *winner, if *is_later { " then" } else { "" }, length)
            }
            Point::Holds(pairing) => self.pairing(*pairing, position.to_move(), " then", length),
            Point::NoRoom => format!("neither side has room left for {length} in a row"),
            Point::Hardest(hardest) => self.hardest(hardest, other),
            Point::OutOfTime => "the time ran out before more was proven".to_owned(),
        };
        vec![sentence(&text)]
    }

    fn replies(self, right: &[Column], open: usize, outcome: Outcome, other: &str) -> String {
        let [one_does, many_do] =
            if outcome == Outcome::Win { ["wins", "win"] } else { ["holds the draw", "hold the draw"] };
        match right.len() {
            count if count == open => format!("every reply of {other}'s then {one_does}"),
            1 => format!("only 1 of {other}'s {open} replies then {one_does}: {}", self.columns(right)),
            count => format!("{count} of {other}'s {open} replies then {many_do}: {}", self.columns(right)),
        }
    }

    fn best(self, columns: &[Column], bounds: Bounds, position: Position) -> String {
        match bounds.outcome() {
            Some(Outcome::Draw) if columns.len() == position.legal_columns().count() => {
                "every open column draws".to_owned()
            }
            Some(Outcome::Draw) => format!("{} holds the draw", self.columns(columns)),
            _ => format!("a best move is {}", self.columns(columns)),
        }
    }

    /// A sentence on the [hardest columns](crate::connect4::sized::Search::hardest_columns) of `position`, if
    /// it has any.
    pub fn advice(self, position: Position, hardest: &[Resistance]) -> Option<String> {
        (!hardest.is_empty()).then(|| sentence(&self.hardest(hardest, self.names(position.to_move()).1)))
    }

    fn hardest(self, hardest: &[Resistance], other: &str) -> String {
        let columns: Vec<_> = hardest.iter().map(|each| each.column).collect();
        let Resistance { right, outcome, .. } = hardest[0];
        let replies = if right == 1 { "one reply keeps".to_owned() } else { format!("{right} replies keep") };
        format!("{} sets {other} a trap: only {replies} the {}", self.columns(&columns), -outcome)
    }

    /// `length` is that of a winning line, as a word.
    fn why(self, why: &Why, player: Player, then: &str, length: &str) -> String {
        let (attacker, defender) = self.names(player);
        match why {
            Why::Line(_) => format!("that makes {length} in a row"),
            Why::Double(one, other) => format!(
                "{attacker}{then} threatens to win in both {} and {}, and {defender} can block only one",
                self.column(one.column),
                self.column(other.column)
            ),
            Why::Stacked(lower) => format!(
                "{attacker}{then} has two threats one above the other in {}: if {defender} blocks the lower, \
                 the upper wins",
                self.column(lower.column)
            ),
            Why::Filling(lower) => format!(
                "{attacker}{then} has two threats one above the other, from {}, and only has to fill that \
                 column",
                self.cell(*lower)
            ),
            Why::NoSafeMove(_) => {
                format!("{defender}{then} has no safe move: {attacker} wins on top of any disc")
            }
            Why::Run(steps) => {
                let step = |(block, next): &(Mark, Column)| {
                    format!(
                        "{defender} has to block {} and {attacker} plays {}",
                        self.column(block.column),
                        self.column(*next)
                    )
                };
                format!(
                    "every reply is{then} forced: {}",
                    steps.iter().map(step).collect::<Vec<_>>().join("; ")
                )
            }
            Why::Attack(quiet) => {
                let first = ["", ", after one quiet move at most", ", after two quiet moves at most"][*quiet];
                format!(
                    "whatever {defender}{then} plays, {attacker} wins by threats that have to be \
                     blocked{first}"
                )
            }
            Why::FollowUp(pairing) => self.pairing(*pairing, player, then, length),
            Why::RunsOut(threats) => {
                let cells: Vec<_> = threats.iter().map(|&threat| self.cell(threat)).collect();
                format!(
                    "that way {defender} runs out of safe moves, with a threat waiting in {}",
                    cells.join(" and in ")
                )
            }
            Why::Claimed(_) => format!("the cells won that way give {attacker} {length} in a row"),
            Why::Deciding(threat) => format!(
                "{attacker}{then} has a threat in {}, and needs it: without that cell there would be no \
                 forced win",
                self.cell_and_parity(*threat)
            ),
        }
    }

    fn pairing(
        self,
        Pairing { gets_odd_rows, except }: Pairing,
        player: Player,
        then: &str,
        length: &str,
    ) -> String {
        let (follower, other) = self.names(player);
        let except =
            except.map(|column| format!(" (in {}, an {} row)", self.column(column), parity(gets_odd_rows)));
        format!(
            "{follower} can{then} answer each disc in an {} row{} with one on top of it, which leaves \
             {other} no room for {length}",
            parity(!gets_odd_rows),
            except.unwrap_or_default()
        )
    }
}
