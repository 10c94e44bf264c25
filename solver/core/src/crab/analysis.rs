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
    /// No win is proven. With a complete table there is none: see [`Analysis::is_endless`].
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

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct VerdictJson {
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["win", "loss", "draw", "unknown"])))]
    outcome: String,
    plies_left: Option<usize>,
}

impl VerdictJson {
    fn new(outcome: Option<Outcome>, plies_left: Option<usize>) -> Self {
        Self {
            outcome: outcome.map_or_else(|| "unknown".to_owned(), |outcome| outcome.to_string()),
            plies_left,
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictJson::new(self.outcome(), self.plies_left()).serialize(serializer)
    }
}

/// Why a verdict says less than a player may take it to. It displays as sentences for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// The position is undecided, and none of the solver's tables covers it.
    PastTable,
    /// The win is proven by an opening table that does not hold the way to its end.
    LongWin,
}

/// The best move on a board and what is proven. It serializes as the JSON that docs/reference/crab.md
/// describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The board that was analysed.
    pub board: Board,
    /// What is proven for the side to move.
    pub verdict: Verdict,
    /// Whether a complete table proves that neither side can ever force a win. The verdict is then
    /// [`Undecided`](Verdict::Undecided), which has no way to say so.
    pub endless: bool,
    /// How many plies were searched in full, or the horizon of the table that was used.
    pub depth: usize,
    /// The fastest win, the slowest loss, or else a promising move that keeps an endless draw or is safe for
    /// [`depth`](Self::depth) plies. `None` once the game is over.
    pub best: Option<Slide>,
    /// Every legal move with its verdict, best first, if [`Search::every_move`](super::Search::every_move)
    /// asked for them.
    pub verdicts: Option<Vec<(Slide, Verdict)>>,
    /// How many positions were searched, on all threads.
    pub nodes: u64,
    /// What a player should know beside the verdict.
    pub caveat: Option<Caveat>,
    /// The depth of the undecided verdicts that a complete table has given.
    pub(super) endless_depth: Option<usize>,
}

impl Analysis {
    /// Whether `verdict`, its own or one of its moves', stands for a proven draw without end.
    pub fn is_endless(&self, verdict: Verdict) -> bool {
        matches!(verdict, Verdict::Undecided { depth } if Some(depth) == self.endless_depth)
    }

    /// How the game ends for the side to move, if that is proven. Endless play is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_of(self.verdict)
    }

    fn outcome_of(&self, verdict: Verdict) -> Option<Outcome> {
        verdict.outcome().or(self.is_endless(verdict).then_some(Outcome::Draw))
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let in_json = |verdict| VerdictJson::new(self.outcome_of(verdict), verdict.plies_left());
        let judged = |&(slide, verdict): &(Slide, Verdict)| MoveJson {
            r#move: slide.as_move(),
            verdict: in_json(verdict),
            endless: self.is_endless(verdict),
            depth: match verdict {
                Verdict::Undecided { depth } if !self.is_endless(verdict) => Some(depth),
                _ => None,
            },
        };
        let json = Json {
            board: self.board.to_string(),
            to_move: self.board.to_move(),
            status: self.board.status(),
            verdict: in_json(self.verdict),
            endless: self.endless,
            depth: self.depth,
            best: self.best.map(Slide::as_move),
            legal: self.board.legal_moves().collect(),
            crabs: Crabs { red: self.board.crabs(Colour::Red), blue: self.board.crabs(Colour::Blue) },
            verdicts: self.verdicts.as_ref().map(|verdicts| verdicts.iter().map(judged).collect()),
        };
        json.serialize(serializer)
    }
}

crate::schema::same_as!(Analysis, Json);

/// The best move in Connect Crab, and what is proven.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CrabAnalysis"))]
struct Json {
    board: String,
    to_move: Colour,
    status: Status,
    #[serde(flatten)]
    verdict: VerdictJson,
    /// A draw in which neither side can ever force a win. `plies_left` is then null.
    endless: bool,
    /// The plies searched in full, or the horizon of the table used.
    depth: usize,
    best: Option<Move>,
    legal: Vec<Move>,
    crabs: Crabs,
    /// Every legal move's verdict, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    verdicts: Option<Vec<MoveJson>>,
}

/// The row and the column, from 0 at the top left, of crabs 1 to 6.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct Crabs {
    red: [Cell; CRABS],
    blue: [Cell; CRABS],
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct MoveJson {
    r#move: Move,
    #[serde(flatten)]
    verdict: VerdictJson,
    /// A draw in which neither side can ever force a win. `plies_left` is then null.
    endless: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
}
