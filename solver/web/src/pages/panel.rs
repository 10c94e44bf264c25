//! What both game pages show around the board: how the game stands, the buttons and the moves.

use fourfold::Player;
use fourfold::play::Ending;
use minijinja::{Value, context};

use super::rival::Rival;
use super::sitting::{Shown, Sitting};

impl<G: Shown> Sitting<G> {
    /// `name` gives a move's text in the list, and `first_choice` heads the list of opponents.
    pub(super) fn panel(&self, name: impl Fn(G::Move) -> String, first_choice: Option<Rival>) -> Value {
        let moves = self.all_moves().zip(1..).skip(self.set_up).map(|(played, ply)| {
            let side = self.mover_at(ply - 1);
            context! {
                ply, side,
                side_name => G::SIDES[side as usize],
                text => name(played),
                link => self.link_at(ply),
                unproven => self.unproven.contains(&ply),
            }
        });
        let ending = self.history.ending();
        let players = [Player::First, Player::Second].map(|side| {
            let active = ending.map_or(Some(self.mover_at(self.at())), Ending::winner) == Some(side);
            context! { side, active, name => self.player_name(side), colour => G::SIDES[side as usize] }
        });
        context! {
            players,
            headline => self.headline(),
            at => self.at(),
            moves => moves.collect::<Vec<_>>(),
            over => ending.is_some(),
            thinking => self.engine_to_move().is_some(),
            start => self.link_at(self.set_up),
            undo => self.undo(),
            redo => self.redo(),
            hints => self.hints,
            toggle_hints => Self { hints: !self.hints, ..self.clone() }.link(),
            opponent => self.rival.to_string(),
            opponents => self.rival.choices(first_choice),
            you => if matches!(self.rival, Rival::Engine(_)) { self.you } else { Player::First },
        }
    }

    pub(super) fn player_name(&self, side: Player) -> String {
        match (self.rival, side == self.you) {
            (Rival::Human, _) => G::SIDES[side as usize].to_owned(),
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
        let name = |side: Player| G::SIDES[side as usize];
        let mover = self.mover_at(self.at());
        match (self.history.ending(), self.rival) {
            (Some(Ending::Won(winner)), Rival::Human) => return format!("{} wins!", name(winner)),
            (Some(Ending::Won(Player::Second)), Rival::Coach) => "The seagull wins",
            (Some(Ending::Won(winner)), Rival::Engine(_)) if winner != self.you => "The computer wins",
            (Some(Ending::Won(_)), _) => "You win!",
            (Some(_), _) => "It’s a draw",
            (None, Rival::Human) => return format!("{} to move", name(mover)),
            (None, _) if self.engine_to_move().is_some() => "Thinking…",
            (None, Rival::Coach) if mover == self.you => "The seagull’s move",
            (None, _) if self.is_open() => "Your move",
            (None, _) => "Looking back",
        }
        .to_owned()
    }
}
