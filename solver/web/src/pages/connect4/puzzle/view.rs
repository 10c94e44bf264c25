//! A puzzle, as its template wants it.

use fourfold::connect4::sized::{Account, Column, Position};
use serde::Serialize;

use super::action::{Action, Answer, Feedback, HINTS, Task};
use super::address::{Address, board_link};
use crate::pages::connect4::board::{self, Grid};
use crate::pages::connect4::plan::PlanCard;
use crate::pages::connect4::shown::{RulesChoice, SideView, move_remark, wording};
use crate::pages::connect4::{explain, review};
use crate::pages::link::{Link, Steps};
use crate::pages::sitting::{Shown, Sitting};
use crate::pages::way_back::WayBack;

const OFFERED_LENGTHS: [(&str, &str); 5] = [
    ("", "Any: a win in 2 to 5"),
    ("2", "Easy: a win in 2"),
    ("3", "Medium: a win in 3"),
    ("4..5", "Hard: a win in 4 or 5"),
    ("6..9", "Very hard: a win in 6 to 9"),
];

#[derive(Serialize)]
pub(super) struct PuzzleView {
    /// What the script knows the puzzle by.
    name: Link,
    /// How the visitor has fared, for the script's count of solved puzzles.
    result: &'static str,
    is_untouched: bool,
    is_one_move: bool,
    origin: Option<Origin>,
    back: Option<WayBack>,
    idea: Option<String>,
    text: Vec<String>,
    plan: Option<PlanCard>,
    moves_left: Option<usize>,
    plies: usize,
    side: SideView,
    defence: Option<Column>,
    grid: Grid,
    is_won: bool,
    refutation: Option<Refutation>,
    hint: Option<Link>,
    solution: Option<Link>,
    line: Link,
    restart: Option<Link>,
    another: Link,
    help: Link,
    lengths: [LengthOption; OFFERED_LENGTHS.len()],
    rules: RulesChoice,
}

/// The game that a puzzle is from.
#[derive(Serialize)]
struct Origin {
    game: String,
    opponent: Option<String>,
    /// The number of the move.
    ply: usize,
}

/// The line that shows what is wrong with a try.
#[derive(Serialize)]
struct Refutation {
    /// On the last move that is on the board, unless that is the try itself.
    remark: Option<String>,
    steps: Steps,
    retry: Link,
}

#[derive(Serialize)]
struct LengthOption {
    value: &'static str,
    title: &'static str,
    selected: bool,
}

pub(super) fn of(address: &Address, answer: Option<Answer>) -> PuzzleView {
    let (sitting, here) = (&address.sitting, address.link(&address.sitting));
    let moves_left = answer.as_ref().and_then(|answer| answer.moves_left);
    let feedback = answer.map_or(Feedback::Nothing, |answer| answer.feedback);
    let result = if address.winning_start().is_some() { "solved" } else { feedback.result() };
    let is_open = !matches!(result, "solved" | "wrong");
    let (text, marks) = feedback.text_and_marks(wording(sitting));

    let tried = if let Action::Try(column) = address.action { Some(column) } else { None };
    let (dropped, refutation) = match &feedback {
        Feedback::Wrong(account) => refutation(address, account.line()),
        _ => (Vec::from_iter(tried), None),
    };
    let shown = sitting.followed_by(&dropped);
    let trying = |column| {
        let is_legal = is_open && tried.is_none() && shown.history.position().try_play(column).is_ok();
        is_legal.then(|| address.link_for(Action::Try(column)))
    };
    let hints = if let Action::Hints(count) = address.action { count } else { 0 };
    let explained = if result == "solved" { &address.start } else { sitting }.so_far();
    PuzzleView {
        name: board_link(&address.start),
        result,
        is_untouched: address.action == Action::Look && address.played().is_empty(),
        is_one_move: address.task == Task::OneMove,
        origin: Origin::of(sitting),
        back: address.back.clone().or_else(|| Origin::of(sitting).map(|_| to_review(sitting))),
        idea: feedback.account().filter(|_| result == "solved").and_then(Account::idea),
        text,
        plan: PlanCard::of_account(feedback.account(), &explained, &here),
        moves_left,
        plies: shown.at(),
        side: SideView::of(address.side(), sitting),
        defence: address.played().last().copied(),
        grid: board::grid(&shown, |_| None, trying).marked(&marks, &shown),
        is_won: shown.history.position().winner().is_some(),
        refutation,
        hint: (is_open && hints < HINTS).then(|| address.link_for(Action::Hints(hints + 1))),
        solution: (result != "solved").then(|| address.link_for(Action::Solution)),
        line: explain::link(&explained, explained.at(), tried.or(address.winning_start()))
            .leading_back_to(&here),
        restart: (!address.played().is_empty()).then(|| address.link(&address.start)),
        another: Link::to("/puzzle").with_rules(sitting.rules).with_some("win_in", address.lengths.as_ref()),
        help: here.help(),
        lengths: OFFERED_LENGTHS.map(|(value, title)| LengthOption {
            value,
            title,
            selected: address
                .lengths
                .as_ref()
                .is_some_and(|own| [value, &format!("{value}..{value}")].contains(&&**own)),
        }),
        rules: RulesChoice::of(sitting.history.position().rules()),
    }
}

/// The moves of `line` that are on the board, and the way through it.
fn refutation(address: &Address, line: &[Column]) -> (Vec<Column>, Option<Refutation>) {
    let shown = &line[..address.step.min(line.len())];
    let remark = shown.split_last().filter(|(_, earlier)| !earlier.is_empty());
    let refutation = Refutation {
        remark: remark.map(|(&played, earlier)| move_remark(&address.sitting.followed_by(earlier), played)),
        steps: Steps::new(shown.len(), 1..=line.len(), |step| address.link_at_step(step)),
        retry: address.link_for(Action::Look),
    };
    (shown.to_vec(), Some(refutation))
}

fn to_review(game: &Sitting<Position>) -> WayBack {
    WayBack::to_review(review::step_link(game, game.at()))
}

impl Origin {
    /// `None` unless the `game` goes on after the puzzle's position.
    fn of(game: &Sitting<Position>) -> Option<Self> {
        (game.at() < game.length()).then(|| Self {
            game: game.history.start().write(&game.all_moves().collect::<Vec<_>>()),
            opponent: game.own_side().map(|you| game.player_name(!you)),
            ply: game.at() + 1,
        })
    }
}
