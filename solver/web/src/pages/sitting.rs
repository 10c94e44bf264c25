//! A game in progress with its players: all that a game page's URL holds.

use std::sync::Arc;

use fourfold::Player;
use fourfold::play::{Engine, Game, History};

use super::link::{Link, NamedRules};
use super::page::{Searched, patience};
use super::rival::Rival;
use super::tally::Tally;
use crate::app::{App, Attempt};
use crate::engines::{Choice, Mover, seed};
use crate::problem::Problem;
use crate::query::Query;

/// The parameters of both game pages.
pub(super) const PARAMETERS: [&str; 9] =
    ["moves", "at", "opponent", "you", "hints", "tally", "wait", "seed", "new"];

/// A game that has a page.
pub(super) trait Shown: Game {
    /// What the first and the second player are called.
    const SIDES: [&str; 2];
    /// Whether the [coach](Rival::Coach) knows this game.
    const HAS_COACH: bool;

    /// The page, with the parameters that make this the start.
    fn page(&self) -> Link;

    /// `moves` from here, as the parameter has them.
    fn write(&self, moves: &[Self::Move]) -> String {
        moves.iter().map(ToString::to_string).collect()
    }

    /// `None` if it needs a longer attempt.
    fn choose(
        mover: Mover,
        game: &History<Self>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Self::Move>>, Problem>;
}

#[derive(Clone, Debug)]
pub(super) struct Sitting<G: Game> {
    pub history: History<G>,
    /// What links say about the rules of Connect Four.
    pub rules: NamedRules,
    /// How many moves only set up a pasted board, in an order that is made up.
    pub set_up: usize,
    pub rival: Rival,
    /// The side whose moves the visitor clicks, unless two people play.
    pub you: Player,
    pub hints: bool,
    /// The moves, counted from 1, that a perfect engine had to guess.
    pub unproven: Vec<usize>,
    /// The moves, counted from 1, that the coach's pupil entered in the place of its advice.
    pub own: Vec<usize>,
    /// The second of the [sides](Shown::SIDES) moved first.
    pub is_swapped: bool,
    /// The earlier games between these players.
    pub tally: Tally,
    /// Its address names nothing at all.
    pub is_new: bool,
}

/// What came of asking the engine for its move.
pub(super) enum Reply {
    /// The game with that move. A redirect leads there, so that a reload cannot change it.
    Made(Link),
    /// The move needs a longer search, which the page asks for.
    Pending(Searched),
}

impl<G: Shown> Sitting<G> {
    /// A game under analysis.
    pub(super) fn of(history: History<G>) -> Self {
        Self {
            history,
            rules: NamedRules::default(),
            set_up: 0,
            rival: Rival::Analysis,
            you: Player::First,
            hints: true,
            unproven: Vec::new(),
            own: Vec::new(),
            is_swapped: false,
            tally: Tally::default(),
            is_new: false,
        }
    }

    pub(super) fn read(query: &Query, mut history: History<G>, set_up: usize) -> Result<Self, Problem> {
        let length = history.moves().len();
        for _ in query.number("at", set_up..=length)?.unwrap_or(length)..length {
            history.undo();
        }
        // Released links that name a game and no opponent are against the perfect one.
        let usual = if query.is_empty() { Rival::for_newcomers() } else { Rival::Engine(Engine::Perfect) };
        let rival = query.parsed("opponent")?.unwrap_or(usual);
        let you = query.player("you")?;
        let you =
            if rival == Rival::Coach { Player::Second } else { you.unwrap_or(history.position().to_move()) };
        let hints = if query.has("hints") { query.flag("hints")? } else { rival == Rival::Analysis };
        let unproven = read_plies(query, "unproven", length)?;
        let mut own = read_plies(query, "own", length)?;
        if rival != Rival::Coach {
            own.clear();
        }
        let (tally, is_new) = (query.parsed("tally")?.unwrap_or_default(), query.is_empty());
        Ok(Self { set_up, rival, you, hints, unproven, own, tally, is_new, ..Self::of(history) })
    }

    /// The same players at the start of a new game.
    pub(super) fn restarted(&self, start: G) -> Self {
        // The visitor keeps their colour.
        let you = self.look(self.you);
        Self { rules: self.rules, rival: self.rival, you, hints: self.hints, ..Self::of(History::new(start)) }
    }

    /// The game without the moves that were taken back.
    pub(super) fn so_far(&self) -> Self {
        let mut cut = self.clone();
        cut.history = History::replay(self.history.start(), self.history.moves().iter().copied())
            .expect("they were played");
        cut.unproven.retain(|&ply| ply <= self.at());
        cut.own.retain(|&ply| ply <= self.at());
        cut
    }

    /// The game so far, and then `moves` as far as they are legal.
    pub(super) fn followed_by(&self, moves: &[G::Move]) -> Self {
        let mut next = self.so_far();
        let _ = moves.iter().try_for_each(|&chosen| next.history.play(chosen));
        next
    }

    /// Which of the [sides](Shown::SIDES) `player` is shown as.
    pub(super) fn look(&self, player: Player) -> Player {
        if self.is_swapped { !player } else { player }
    }

    pub(super) fn colour(&self, player: Player) -> &'static str {
        G::SIDES[self.look(player) as usize]
    }

    /// How many moves are on the board.
    pub(super) fn at(&self) -> usize {
        self.history.moves().len()
    }

    /// Every move, with those taken back.
    pub(super) fn all_moves(&self) -> impl Iterator<Item = G::Move> {
        self.history.moves().iter().chain(self.history.undone()).copied()
    }

    pub(super) fn length(&self) -> usize {
        self.at() + self.history.undone().len()
    }

    /// Who moves after `plies` moves.
    pub(super) fn mover_at(&self, plies: usize) -> Player {
        let starter = self.history.start().to_move();
        if plies.is_multiple_of(2) { starter } else { !starter }
    }

    /// The visitor's side, if an engine has the other.
    pub(super) fn own_side(&self) -> Option<Player> {
        matches!(self.rival, Rival::Engine(_)).then_some(self.you)
    }

    pub(super) fn is_yours(&self, plies: usize) -> bool {
        self.rival.is_by_hand() || self.mover_at(plies) == self.you
    }

    /// Whether the visitor entered the move after `plies` moves, or is to.
    fn is_entry(&self, plies: usize) -> bool {
        self.is_yours(plies) || self.own.contains(&(plies + 1))
    }

    /// Whether the visitor may move now. Looking back, they may move for either side.
    pub(super) fn is_open(&self) -> bool {
        self.history.ending().is_none() && self.engine_to_move().is_none()
    }

    /// The engine, if the game is waiting for it. It never moves in a game that is being looked back on.
    pub(super) fn engine_to_move(&self) -> Option<Engine> {
        let waits =
            self.history.ending().is_none() && self.at() == self.length() && !self.is_yours(self.at());
        if waits { self.rival.engine() } else { None }
    }

    pub(super) fn link(&self) -> Link {
        self.link_at(self.at())
    }

    /// The same game as it stood after `plies` moves.
    pub(super) fn link_at(&self, plies: usize) -> Link {
        self.link_from(self.history.start().page(), plies)
    }

    /// The game's parameters on any page.
    pub(super) fn link_from(&self, page: Link, plies: usize) -> Link {
        let has_usual_hints = self.hints == (self.rival == Rival::Analysis);
        self.board_link(page, "moves")
            .with_if(plies < self.length(), "at", plies)
            .with("opponent", self.rival)
            .with_some("you", self.own_side())
            .with_if(!has_usual_hints, "hints", if self.hints { "on" } else { "off" })
            .with_if(!self.tally.is_empty(), "tally", self.tally)
            .with_plies("unproven", &self.unproven)
            .with_plies("own", &self.own)
    }

    /// Only those of the board, with the moves under `name`.
    pub(super) fn board_link(&self, page: Link, name: &str) -> Link {
        let moves = self.history.start().write(&self.all_moves().collect::<Vec<_>>());
        page.with_rules(self.rules)
            .with_if(!moves.is_empty(), name, moves)
            .with_if(self.set_up > 0, "set_up", self.set_up)
            .with_if(self.is_swapped, "starter", G::SIDES[1].to_lowercase())
    }

    /// Back to before the visitor's last entry.
    pub(super) fn undo(&self) -> Option<Link> {
        (self.set_up..self.at()).rfind(|&plies| self.is_entry(plies)).map(|plies| self.link_at(plies))
    }

    /// On to the visitor's next turn.
    pub(super) fn redo(&self) -> Option<Link> {
        let stop =
            (self.at() + 1..=self.length()).find(|&plies| plies == self.length() || self.is_entry(plies));
        stop.map(|plies| self.link_at(plies))
    }

    /// The game after `chosen`, if the visitor may play it. A move played again gets the reply it had.
    pub(super) fn link_playing(&self, chosen: G::Move) -> Option<Link> {
        if !self.is_open() {
            return None;
        }
        if self.history.undone().first() == Some(&chosen) {
            return self.redo();
        }
        let mut next = self.after(Choice { chosen, unproven: false })?;
        if self.rival == Rival::Coach && !self.is_yours(self.at()) {
            next.own.push(next.at());
        }
        Some(next.link())
    }

    fn after(&self, choice: Choice<G::Move>) -> Option<Self> {
        let mut next = self.so_far();
        next.history.play(choice.chosen).ok()?;
        if choice.unproven {
            next.unproven.push(next.at());
        }
        Some(next)
    }

    /// Asks the engine for its move, if the game is waiting for it.
    pub(super) async fn reply(&self, app: &Arc<App>, query: &Query<'_>) -> Result<Option<Reply>, Problem> {
        let patience = patience(query, app.settings.time_limit)?;
        let seed = seed(query)?;
        let Some(engine) = self.engine_to_move() else { return Ok(None) };
        let mover = Mover { engine, seed, move_time: None };
        let game = self.history.clone();
        let found =
            app.find(patience, move |attempt| G::choose(mover, &game, attempt), Option::is_some).await?;
        Ok(Some(match found.value.and_then(|choice| self.after(choice)) {
            Some(next) => Reply::Made(next.link()),
            None => {
                Reply::Pending(Searched { progress: found.progress, again: self.link().with("seed", seed) })
            }
        }))
    }
}

/// Reads a list of move numbers in a game of `length` moves.
fn read_plies(query: &Query, name: &str, length: usize) -> Result<Vec<usize>, Problem> {
    let in_game = |text: &str| text.parse().ok().filter(|ply| (1..=length).contains(ply));
    let plies = query.with(name, |text| match text.split(',').map(in_game).collect::<Option<Vec<_>>>() {
        Some(plies) if plies.is_sorted_by(|a, b| a < b) => Ok(plies),
        _ => Err("list moves of this game in order, as in 7,9"),
    })?;
    Ok(plies.unwrap_or_default())
}
