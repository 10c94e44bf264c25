//! The running score of the games between the same two players. Links carry it, as they carry the game.

use std::fmt;
use std::str::FromStr;

use fourfold::Outcome;

/// The games that one side has won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    won: u16,
    drawn: u16,
    lost: u16,
}

impl Tally {
    /// With one more game, if it has ended.
    pub(super) fn with(mut self, outcome: Option<Outcome>) -> Self {
        let count = match outcome {
            Some(Outcome::Win) => &mut self.won,
            Some(Outcome::Draw) => &mut self.drawn,
            Some(Outcome::Loss) => &mut self.lost,
            None => return self,
        };
        *count = count.saturating_add(1);
        self
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The points of that side and of the other, such as `2½` and `½`.
    pub(super) fn points(self) -> [String; 2] {
        [self.won, self.lost].map(|wins| {
            match (u32::from(wins) + u32::from(self.drawn / 2), self.drawn % 2) {
                (whole, 0) => whole.to_string(),
                (0, _) => "½".to_owned(),
                (whole, _) => format!("{whole}½"),
            }
        })
    }
}

impl FromStr for Tally {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split('-').map(str::parse).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[won, drawn, lost]) => Ok(Self { won, drawn, lost }),
            _ => Err("give the games won, drawn and lost, as in 2-0-1"),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.won, self.drawn, self.lost)
    }
}
