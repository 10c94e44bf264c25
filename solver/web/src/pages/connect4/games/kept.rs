//! The games that were played on the site, as `keep.js` keeps them in the browser.

use fourfold::Player;
use fourfold::connect4::sized::{Games, Moves, Numbering, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::pages::sitting::Sitting;
use crate::problem::Problem;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Kept {
    version: u32,
    games: Vec<KeptGame>,
}

#[derive(Deserialize)]
struct KeptGame {
    size: String,
    connect: usize,
    moves: String,
    you: String,
    /// So many moves were on the board before the visitor took up this line.
    from: usize,
}

/// What the game page tells the script about a game.
#[derive(Serialize)]
pub(in crate::pages::connect4) struct GameToKeep {
    size: String,
    connect: usize,
    moves: String,
    you: Player,
    opponent: String,
}

impl GameToKeep {
    /// `None` unless the visitor has one side, and the moves are those that were played.
    pub(in crate::pages::connect4) fn of(sitting: &Sitting<Position>) -> Option<Self> {
        let rules = sitting.history.position().rules();
        let moves: Vec<_> = sitting.all_moves().collect();
        sitting.own_side().filter(|_| sitting.set_up == 0).map(|you| Self {
            size: rules.board_name(),
            connect: rules.connect(),
            moves: rules.size().write_columns(&moves, Numbering::FromOne),
            you,
            opponent: sitting.rival.to_string(),
        })
    }
}

/// Adds those of the games in `text` that have these `rules`.
pub(super) fn add(games: &mut Games, text: &str, rules: Rules) -> Result<(), Problem> {
    let unreadable = || {
        Problem::bad(
            "games",
            "those kept in this browser are damaged or from a later version; leave them out",
        )
    };
    let kept = serde_json::from_str::<Kept>(text).ok().filter(|kept| kept.version == VERSION);
    for game in kept.ok_or_else(unreadable)?.games {
        if game.size == rules.board_name() && game.connect == rules.connect() {
            let moves =
                Moves::parse_with_rules(&game.moves, rules, Numbering::FromOne).map_err(|_| unreadable())?;
            let side = if game.you == "first" { Player::First } else { Player::Second };
            games.add(&moves, &[side], game.from).map_err(|cause| Problem::bad("games", cause))?;
        }
    }
    Ok(())
}
