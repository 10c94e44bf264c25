//! What a search has proven, as one value for the terminal, JSON and the web page.

use serde::{Serialize, Serializer};

use super::{Board, CRABS, Cell, Colour, Move, Slide};
use crate::{Outcome, Status};

/// What is proven for the side to move. Plies count both sides' moves; a move's verdict counts that move too.
///
/// It displays as `win in 5 plies` or `undecided, safe for 14 plies`, and serializes as the fields
/// `outcome` and `plies_left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// A forced win.
    Win {
        /// The length of the fastest win against the best defence.
        plies: usize,
    },
    /// The other side can force a win.
    Loss {
        /// The length of the longest defence.
        plies: usize,
    },
    /// Best play leaves a side without a move.
    Draw {
        /// How soon.
        plies: usize,
    },
    /// Nothing is proven about how the game ends.
    Undecided {
        /// Neither side can force a win within this many plies.
        depth: usize,
    },
}

impl Verdict {
    /// How the game ends, if that is proven.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Win { .. } => Some(Outcome::Win),
            Self::Loss { .. } => Some(Outcome::Loss),
            Self::Draw { .. } => Some(Outcome::Draw),
            Self::Undecided { .. } => None,
        }
    }

    /// How many plies the game lasts under best play, if that is proven.
    pub const fn plies_left(self) -> Option<usize> {
        match self {
            Self::Win { plies } | Self::Loss { plies } | Self::Draw { plies } => Some(plies),
            Self::Undecided { .. } => None,
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            outcome: String,
            plies_left: Option<usize>,
        }
        let outcome = self.outcome().map_or_else(|| "unknown".to_owned(), |outcome| outcome.to_string());
        Fields { outcome, plies_left: self.plies_left() }.serialize(serializer)
    }
}

/// The best move on a board and what is proven. It serializes as the JSON that docs/crab.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The board that was analysed.
    pub board: Board,
    /// What is proven for the side to move.
    pub verdict: Verdict,
    /// How many plies were searched in full.
    pub depth: usize,
    /// The fastest win, the slowest loss, or else a promising move that is safe for [`depth`](Self::depth)
    /// plies. `None` once the game is over.
    pub best: Option<Slide>,
    /// Every legal move with its verdict, best first, if [`Search::every_move`](super::Search::every_move)
    /// asked for them.
    pub verdicts: Option<Vec<(Slide, Verdict)>>,
    /// How many positions were searched, on all threads.
    pub nodes: u64,
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let judged = |&(slide, verdict): &(Slide, Verdict)| MoveJson {
            r#move: slide.as_move(),
            verdict,
            depth: match verdict {
                Verdict::Undecided { depth } => Some(depth),
                _ => None,
            },
        };
        let json = Json {
            board: self.board.to_string(),
            to_move: self.board.to_move(),
            status: self.board.status(),
            verdict: self.verdict,
            depth: self.depth,
            best: self.best.map(Slide::as_move),
            legal: self.board.legal_moves().collect(),
            crabs: Crabs { red: self.board.crabs(Colour::Red), blue: self.board.crabs(Colour::Blue) },
            verdicts: self.verdicts.as_ref().map(|verdicts| verdicts.iter().map(judged).collect()),
        };
        json.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Json {
    board: String,
    to_move: Colour,
    status: Status,
    #[serde(flatten)]
    verdict: Verdict,
    depth: usize,
    best: Option<Move>,
    legal: Vec<Move>,
    crabs: Crabs,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdicts: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
struct Crabs {
    red: [Cell; CRABS],
    blue: [Cell; CRABS],
}

#[derive(Serialize)]
struct MoveJson {
    r#move: Move,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
}
