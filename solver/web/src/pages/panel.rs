//! What both game pages show around the board: how the game stands, the buttons and the moves.

use fourfold::Player;
use fourfold::play::Ending;
use serde::Serialize;

use super::link::{Link, list_of_plies};
use super::rival::{Rival, RivalOption};
use super::sitting::{Shown, Sitting};

#[derive(Debug, Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a condition of the template")]
pub(super) struct Panel {
    headline: String,
    players: [PlayerView; 2],
    at: usize,
    moves: Vec<MoveView>,
    over: bool,
    thinking: bool,
    hints: bool,
    start: Link,
    undo: Option<Link>,
    redo: Option<Link>,
    toggle_hints: Link,
    help: Link,
    /// Lets the engine move in a game that is being looked back on.
    resume: Option<Link>,
    // The rest is for the form that changes the players.
    opponents: Vec<RivalOption>,
    sides: [(Player, &'static str); 2],
    you: Player,
    /// The parameters that it sends on unchanged.
    kept: Vec<(String, String)>,
    own: Option<String>,
    keeps_hints: bool,
}

#[derive(Debug, Serialize)]
struct PlayerView {
    side: Player,
    name: String,
    colour: &'static str,
    /// It is to move, or has won.
    active: bool,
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
    /// `name` gives a move's text in the list, and `coach` heads the list of opponents.
    pub(super) fn panel(&self, name: impl Fn(G::Move) -> String, coach: Option<Rival>) -> Panel {
        let moves = self.all_moves().zip(1..).skip(self.set_up);
        let so_far = self.so_far();
        let can_resume =
            self.at() < self.length() && so_far.engine_to_move().is_some() && self.rival != Rival::Coach;
        let link = so_far.link();
        let kept = link.parameters().filter(|(name, _)| !["opponent", "you", "hints"].contains(name));
        // Should the coach take over, none of the first player's moves was its advice.
        let can_be_coached = coach.is_some_and(|coach| coach != self.rival);
        let own: Vec<_> = (1..=self.at()).filter(|ply| self.mover_at(ply - 1) == Player::First).collect();
        Panel {
            headline: self.headline(),
            players: [Player::First, Player::Second].map(|side| self.player_view(side)),
            at: self.at(),
            moves: moves.map(|(played, ply)| self.move_view(ply, name(played))).collect(),
            over: self.history.ending().is_some(),
            thinking: self.engine_to_move().is_some(),
            hints: self.hints,
            start: self.link_at(self.set_up),
            undo: self.undo(),
            redo: self.redo(),
            toggle_hints: Self { hints: !self.hints, ..self.clone() }.link(),
            help: self.link().help(),
            resume: can_resume.then(|| link.clone()),
            opponents: self.rival.choices(coach),
            sides: [Player::First, Player::Second].map(|side| (side, self.colour(side))),
            you: if matches!(self.rival, Rival::Engine(_)) { self.you } else { self.mover_at(self.at()) },
            kept: kept.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            own: if can_be_coached { list_of_plies(&own) } else { None },
            keeps_hints: self.hints && self.rival != Rival::Analysis,
        }
    }

    fn player_view(&self, side: Player) -> PlayerView {
        let active = self.history.ending().map_or(Some(self.mover_at(self.at())), Ending::winner);
        PlayerView {
            side: self.look(side),
            name: self.player_name(side),
            colour: self.colour(side),
            active: active == Some(side),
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

    pub(super) fn player_name(&self, side: Player) -> String {
        match (self.rival, side == self.you) {
            (Rival::Human | Rival::Analysis, _) => self.colour(side).to_owned(),
            (Rival::Coach, true) => "Seagull".to_owned(),
            (Rival::Engine(_), false) => self.rival.title(),
            _ => "You".to_owned(),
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
