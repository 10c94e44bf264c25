//! Why a position is lost for the side to move. Each reason is proven against every defence.

use super::point::{Pairing, Why};
use super::tactics::{Attack, MOST_QUIET_MOVES, filling_wins, forcing_run};
use super::what_if::holds_without;
use crate::Status;
use crate::connect4::coach::mark::Mark;
use crate::connect4::rules::{Cells, Position, Shape};
use crate::connect4::search::general::FollowUp;
use crate::connect4::solver::Search;
use crate::short_sort::ShortSort;

const MOST_FILLING_MOVES: usize = 4;
/// So many of the winner's threats are tried as the one that decides.
const MOST_THREATS_TRIED: usize = 3;

/// The kinds of reason, from the easiest to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    /// The loser has no choice.
    Forcing,
    /// A few moves, or a rule, show that its choice does not matter.
    Short,
    /// A search shows which threat the win needs.
    Deep,
}

/// The reasons that come before a plan.
pub(super) const TACTICS: [Tier; 2] = [Tier::Forcing, Tier::Short];

/// The reasons of `tier`, if there are any, for a loss that takes at most `plies`.
pub(super) fn why_lost(lost: Position, plies: usize, tier: Tier, search: &Search<'_>) -> Option<Vec<Why>> {
    match tier {
        Tier::Forcing => forcing(lost, plies),
        _ if search.limits().reached() => None,
        Tier::Short => filling(lost)
            .or_else(|| attack(lost, 0, search))
            .or_else(|| following_up(lost))
            .or_else(|| attack(lost, MOST_QUIET_MOVES, search)),
        Tier::Deep => {
            let mut tried = threats(lost).into_iter().take(MOST_THREATS_TRIED);
            tried.find(|&threat| needs(lost, threat, search)).map(|threat| vec![Why::Deciding(threat)])
        }
    }
}

/// Whether it is proven that the winner cannot do without `threat`.
pub(super) fn needs(lost: Position, threat: Mark, search: &Search<'_>) -> bool {
    holds_without(lost, lost.size().cell(threat.column, threat.row), search)
}

fn marks(lost: Position, cells: u128) -> Vec<Mark> {
    Mark::all(lost, !lost.to_move(), cells)
}

/// The winner's threats that cannot be played yet, the lowest first.
fn threats(lost: Position) -> Vec<Mark> {
    let mut threats = marks(lost, lost.threats_of(!lost.to_move()) & !lost.playable());
    threats.sort_few_by_key(|threat| threat.row);
    threats
}

fn forcing(mut lost: Position, plies: usize) -> Option<Vec<Why>> {
    if lost.status() == Status::Won {
        return Some(vec![Why::Line(marks(lost, lost.rules().cells_in_lines(lost.opponent())))]);
    }
    let mut steps = Vec::new();
    for pair in forcing_run(lost, (plies / 2).checked_sub(1)?)?.chunks(2) {
        steps.push((marks(lost, lost.landing(pair[0]))[0], pair[1]));
        lost = lost.play_unchecked(pair[0]).play_unchecked(pair[1]);
    }
    let end = match marks(lost, lost.open_threats_of(!lost.to_move()))[..] {
        [] => Why::NoSafeMove(marks(lost, lost.playable() << 1)),
        [lower] => Why::Stacked(lower),
        [one, other, ..] => Why::Double(one, other),
    };
    Some(if steps.is_empty() { vec![end] } else { vec![Why::Run(steps), end] })
}

fn filling(lost: Position) -> Option<Vec<Why>> {
    let threats = threats(lost);
    let is_stacked = |lower: &Mark| threats.contains(&lower.above());
    let wins = |lower: &Mark| {
        filling_wins(lost, lower.column, (lower.row - lost.height(lower.column)).min(MOST_FILLING_MOVES))
    };
    threats.iter().copied().filter(is_stacked).find(wins).map(|lower| vec![Why::Filling(lower)])
}

fn attack(lost: Position, most_quiet_moves: usize, search: &Search<'_>) -> Option<Vec<Why>> {
    let mut attack = Attack::new(lost, search.memos().lend(search.limits())?);
    (0..=most_quiet_moves).find(|&quiet| attack.wins(quiet)).map(|quiet| vec![Why::Attack(quiet)])
}

fn following_up(lost: Position) -> Option<Vec<Why>> {
    let (pairing, claims, closed) = follow_up(lost)?;
    let lines =
        Some(lost.rules().cells_in_lines(lost.opponent() | claims) & claims).filter(|&lines| lines != 0)?;
    let end = if closed == 0 {
        Why::Claimed(marks(lost, lines))
    } else {
        Why::RunsOut(marks(lost, closed & !(closed << 1)))
    };
    Some(vec![Why::FollowUp(pairing), end])
}

/// How the side that has just moved keeps the other from ever making a line, with its claims and the closed
/// cells. docs/internals/search.md has the rule and its proof.
pub(super) fn follow_up(position: Position) -> Option<(Pairing, u128, u128)> {
    let (size, is_odd) = (position.size(), position.empty_cells() % 2 == 1);
    let cells = [position.opponent(), position.threats_of(!position.to_move()), position.occupied()];
    let shape = Shape::<2>::of(position.rules());
    let rule = FollowUp::new(&shape, Cells::of(size.top_rows()), cells.map(Cells::of), is_odd);
    let claims = rule.claims.bits();
    let except = position.columns_of(claims & !size.top_rows()).next();
    let pairing = Pairing { gets_odd_rows: size.height() % 2 == 1, except };
    (rule.leaks(&shape) == 0).then_some((pairing, claims, rule.closed.bits()))
}
