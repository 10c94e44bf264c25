//! Who plays: the two names beside the board, the choice of another opponent, and the next game.

use fourfold::play::Ending;
use fourfold::{Outcome, Player};
use serde::Serialize;

use super::link::Link;
use super::rival::{Rival, RivalGroup};
use super::sitting::{Shown, Sitting};
use super::tally::Tally;

#[derive(Debug, Serialize)]
pub(super) struct Players {
    both: [PlayerView; 2],
    /// Each leads to this game with that opponent, or once it is over to a new one.
    opponents: Vec<RivalGroup>,
    swap_sides: Option<Link>,
    /// The next game, once this one is over.
    again: Option<Link>,
    next_level: Option<Link>,
    opponent_above: Option<String>,
    has_won: bool,
    /// The colours, and the one that the visitor has in the next game.
    sides: [(Player, &'static str); 2],
    you: Player,
    keeps_hints: bool,
}

#[derive(Debug, Serialize)]
struct PlayerView {
    side: Player,
    name: String,
    colour: &'static str,
    /// How strong it is.
    word: Option<&'static str>,
    points: Option<String>,
    /// It is to move, or has won.
    active: bool,
}

impl<G: Shown> Sitting<G> {
    /// A new game begins at `start`.
    pub(super) fn players(&self, start: G) -> Players {
        let is_over = self.history.ending().is_some();
        let next_game = self.restarted(start);
        let against = |rival| {
            let game = if is_over && rival != Rival::Analysis { &next_game } else { self };
            Some(game.against(rival).link())
        };
        let can_swap = !is_over && self.own_side().is_some();
        Players {
            both: [Player::First, Player::Second].map(|side| self.player_view(side)),
            opponents: self.rival.groups(G::HAS_COACH, against),
            swap_sides: can_swap.then(|| Self { you: !self.you, ..self.clone() }.link()),
            again: is_over.then(|| Self { tally: self.running_score(), ..next_game.clone() }.link()),
            next_level: self.rival.next_level().filter(|_| is_over).and_then(against),
            opponent_above: self.rival.next_level().map(|above| above.to_string()),
            has_won: self.outcome() == Some(Outcome::Win),
            sides: [(Player::First, G::SIDES[0]), (Player::Second, G::SIDES[1])],
            you: self.own_side().map_or(Player::First, |you| self.look(you)),
            keeps_hints: self.hints && self.rival != Rival::Analysis,
        }
    }

    /// The same game, with all its moves, against `rival`.
    pub(super) fn against(&self, rival: Rival) -> Self {
        if rival == self.rival {
            return self.clone();
        }
        let you = match self.rival {
            Rival::Engine(_) => self.you,
            // The coach's pupil enters the other side's moves, but is the first player.
            Rival::Coach => Player::First,
            Rival::Human | Rival::Analysis => self.mover_at(self.at()),
        };
        // Should the coach take over, none of the first player's moves was its advice.
        let is_own = |ply: &usize| rival == Rival::Coach && self.mover_at(ply - 1) == Player::First;
        Self {
            rival,
            you,
            hints: rival == Rival::Analysis || (self.hints && self.rival != Rival::Analysis),
            own: (1..=self.length()).filter(is_own).collect(),
            tally: Tally::default(),
            ..self.clone()
        }
    }

    /// The side that the running score is for. Analysis and the coach keep none.
    fn scoring_side(&self) -> Option<Player> {
        self.own_side().or((self.rival == Rival::Human).then(|| self.look(Player::First)))
    }

    fn outcome(&self) -> Option<Outcome> {
        let (side, ending) = (self.scoring_side()?, self.history.ending()?);
        Some(
            ending
                .winner()
                .map_or(Outcome::Draw, |winner| if winner == side { Outcome::Win } else { Outcome::Loss }),
        )
    }

    fn running_score(&self) -> Tally {
        self.tally.with(self.outcome())
    }

    fn player_view(&self, side: Player) -> PlayerView {
        let active = self.history.ending().map_or(Some(self.mover_at(self.at())), Ending::winner);
        let scoring = self.scoring_side().filter(|_| !self.running_score().is_empty());
        PlayerView {
            side: self.look(side),
            name: self.player_name(side),
            colour: self.colour(side),
            word: self.rival.level_word().filter(|_| self.own_side() == Some(!side)),
            points: scoring.map(|own| self.running_score().points()[usize::from(side != own)].clone()),
            active: active == Some(side),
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
}
