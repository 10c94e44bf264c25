//! What both game pages show around the board: how the game stands, the buttons and the moves.

use fourfold::Player;
use fourfold::play::Ending;
use serde::Serialize;

use super::link::Link;
use super::players::Players;
use super::rival::Rival;
use super::sitting::{Shown, Sitting};
use super::tally::Tally;

#[derive(Debug, Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a condition of the template")]
pub(super) struct Panel {
    headline: String,
    players: Players,
    /// The colour of the next piece that the visitor moves.
    mover: Option<Player>,
    is_by_hand: bool,
    /// The address named nothing, so the script may choose the opponent.
    is_new: bool,
    at: usize,
    moves: Vec<MoveView>,
    over: bool,
    thinking: bool,
    hints: bool,
    start: Link,
    undo: Option<Link>,
    redo: Option<Link>,
    toggle_hints: Link,
    share: Link,
    help: Link,
    /// Lets the engine move in a game that is being looked back on.
    resume: Option<Link>,
}

#[derive(Debug, Serialize)]
struct MoveView {
    ply: usize,
    side: Player,
    side_name: &'static str,
    text: String,
    link: Link,
    unproven: bool,
}

impl<G: Shown> Sitting<G> {
    /// `name` gives a move's text in the list, and the next game begins at `start`.
    pub(super) fn panel(&self, name: impl Fn(G::Move) -> String, start: G) -> Panel {
        let moves = self.all_moves().zip(1..).skip(self.set_up);
        let (so_far, over, thinking) =
            (self.so_far(), self.history.ending().is_some(), self.engine_to_move().is_some());
        let can_resume =
            self.at() < self.length() && so_far.engine_to_move().is_some() && self.rival != Rival::Coach;
        Panel {
            headline: self.headline(),
            players: self.players(start),
            mover: (!over).then(|| self.look(self.mover_at(self.at() + usize::from(thinking)))),
            is_by_hand: self.rival.is_by_hand(),
            is_new: self.is_new,
            at: self.at(),
            moves: moves.map(|(played, ply)| self.move_view(ply, name(played))).collect(),
            over,
            thinking,
            hints: self.hints,
            start: self.link_at(self.set_up),
            undo: self.undo(),
            redo: self.redo(),
            toggle_hints: Self { hints: !self.hints, ..self.clone() }.link(),
            share: Self { tally: Tally::default(), ..self.clone() }.link(),
            help: self.link().help(),
            resume: can_resume.then(|| so_far.link()),
        }
    }

    fn move_view(&self, ply: usize, text: String) -> MoveView {
        let side = self.mover_at(ply - 1);
        MoveView {
            ply,
            side: self.look(side),
            side_name: self.colour(side),
            text,
            link: self.link_at(ply),
            unproven: self.unproven.contains(&ply),
        }
    }

    /// Who made the last move, as the subject of a sentence.
    pub(super) fn last_mover(&self) -> String {
        let side = !self.mover_at(self.at());
        let is_engine = matches!(self.rival, Rival::Engine(_)) && side != self.you;
        if is_engine { "The computer".to_owned() } else { self.player_name(side) }
    }

    fn headline(&self) -> String {
        let name = |side: Player| self.colour(side);
        let mover = self.mover_at(self.at());
        match (self.history.ending(), self.rival) {
            (Some(Ending::Won(winner)), Rival::Human | Rival::Analysis) => {
                return format!("{} wins!", name(winner));
            }
            (Some(Ending::Won(Player::Second)), Rival::Coach) => "The seagull wins",
            (Some(Ending::Won(winner)), Rival::Engine(_)) if winner != self.you => "The computer wins",
            (Some(Ending::Won(_)), _) => "You win!",
            (Some(_), _) => "It’s a draw",
            (None, Rival::Human | Rival::Analysis) => return format!("{} to move", name(mover)),
            (None, _) if self.engine_to_move().is_some() => "Thinking…",
            (None, Rival::Coach) if mover == self.you => "The seagull’s move",
            (None, Rival::Engine(_)) if mover != self.you => "Looking back",
            (None, _) => "Your move",
        }
        .to_owned()
    }
}
