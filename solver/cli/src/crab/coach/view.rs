//! What the coach shows and says about the game.

use std::io::{self, Write};

use fourfold::Player;
use fourfold::crab::{Colour, Slide, Verdict, Voice};
use fourfold::play::Ending;

use super::game::CoachedGame;
use crate::crab::board::{Drawing, style};
use crate::crab::caveats::Caveats;
use crate::style::BOLD;

pub(super) const WELCOME: &str = "\
You are red (Ψ) and the seagull is blue (Θ). Play the move shown, then type the
seagull's reply, such as 4 L for Θ4 left. Type board to join a game in progress,
or help for more.";

pub(super) const HELP: &str = "\
At the prompt:
  4 L          the seagull moved Θ4 left (U, D, L, R, or up, down, left, right)
  me 3 R       you moved Ψ3 right instead of the advice
  undo, redo   take back the last move you typed, or put it back; also undo 3
  moves        the verdict of every move
  board        type in the board as it stands, row by row, or in one line:
               board B.RB.R/....../R....B/B....R/....../R.BR.B
  turn blue    it is the seagull's move on this board; turn red: it is yours
  show         draw the board again
  restart      start a new game
  quit         leave, with a command that resumes the game

A crab slides until the edge or another crab stops it. Four side by side in a
row or a column win. A ply is one move by either side. Letter case and spacing
do not matter.";

/// The board with the advice, or else with the last move, and how the game stands.
pub(super) fn show(out: &mut impl Write, game: &CoachedGame, caveats: &Caveats) -> io::Result<()> {
    let (board, advice) = (game.board(), game.advice());
    write!(out, "{}", Drawing { board, slide: advice.or_else(|| game.last_slide()) })?;
    if let Some(advice) = advice {
        writeln!(out, "Play {0}{advice}{0:#}.", style(Colour::Red))?;
    } else if let Some(last) = game.last_slide() {
        writeln!(out, "Last move: {0}{last}{0:#}.", style(last.colour))?;
    }
    let assumed = game.assumed();
    if let Some(ending) = game.ending().or_else(|| assumed.ending()) {
        return writeln!(out, "{BOLD}{}{BOLD:#}", announcement(ending, assumed.position().to_move()));
    }
    let Some(analysis) = game.analysis() else { return Ok(()) };
    writeln!(out, "{}", analysis.sentence(Voice::default().coaching().with_plies()))?;
    if advice.is_some() && matches!(analysis.verdict, Verdict::Loss { .. }) {
        writeln!(out, "This move holds out longest, in case it slips.")?;
    } else if advice.is_some() && analysis.endless {
        writeln!(out, "This move keeps the draw, and leaves the seagull many ways to lose.")?;
    }
    caveats.to_tell(analysis).map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))
}

/// The `hardest` defences in a lost game, unless the advice is one of them.
pub(super) fn offer(out: &mut impl Write, hardest: &[Slide], advice: Option<Slide>) -> io::Result<()> {
    if hardest.is_empty() || advice.is_some_and(|advice| hardest.contains(&advice)) {
        return Ok(());
    }
    let typed: Vec<_> = hardest.iter().map(|slide| format!("me {}", slide.as_move())).collect();
    writeln!(out, "To leave it the fewest winning replies, play and type {} instead.", typed.join(" or "))
}

fn announcement(ending: Ending, to_move: Colour) -> &'static str {
    match (ending, to_move) {
        (Ending::Won(Player::First), _) => "That makes four in a row. You win!",
        (Ending::Won(Player::Second), _) => "The seagull has four in a row. You lose. Type undo or restart.",
        (Ending::NoMoves, Colour::Red) => "You have no move, so the game is a draw.",
        (Ending::NoMoves, Colour::Blue) => "The seagull has no move, so the game is a draw.",
        (Ending::Repetition, _) => {
            "This position has come up three times: a draw.\nIf your game goes on, type continue."
        }
    }
}
