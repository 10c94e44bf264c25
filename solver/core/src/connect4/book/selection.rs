//! A book of hard positions: of all those of one ply, the ones that games are likeliest to reach.

use std::fmt;
use std::io::{self, Write};

use super::draft::Draft;
use super::error::BookError;
use super::layer::Layer;
use super::section::Kind;
use super::slots::Slots;
use super::{Book, format, sparse};
use crate::connect4::rules::{Position, Score};

/// How likely a move that changes the outcome is taken to be, beside one that keeps it. Such players lie
/// between perfect and random ones, so the selection serves the games of both.
const MISTAKE_WEIGHT: f32 = 0.4;

/// Some of the [deepest](Draft::deepest) positions of a draft.
pub struct Selection<'a> {
    draft: &'a Draft,
    /// In their order.
    is_chosen: Vec<bool>,
}

impl<'a> Selection<'a> {
    /// The most positions that one can hold.
    pub const MAX_COUNT: usize = 1 << 30;

    /// The `count` positions that games are likeliest to reach, or all if there are fewer. `guide` tells
    /// which moves are mistakes, as far as it goes. The same arguments always give the same selection.
    pub fn likeliest(draft: &'a Draft, guide: &Book, count: usize) -> Result<Self, BookError> {
        let layers = draft.layers();
        let mut chances = vec![1.0; layers[0].places()];
        for (layer, next) in layers.iter().zip(&layers[1..]) {
            chances = one_move_on(layer, next, &chances, guide)?;
        }
        let deepest = &layers[layers.len() - 1];
        let chances: Vec<_> = draft.deepest().map(|position| chances[deepest.place(position)]).collect();
        let mut order: Vec<_> = (0..chances.len()).collect();
        order.sort_unstable_by(|&a, &b| chances[b].total_cmp(&chances[a]).then(a.cmp(&b)));
        let mut is_chosen = vec![false; chances.len()];
        order.into_iter().take(count.min(Self::MAX_COUNT)).for_each(|index| is_chosen[index] = true);
        Ok(Self { draft, is_chosen })
    }

    /// Whether it has the position at `index` among the deepest.
    pub fn contains(&self, index: usize) -> bool {
        self.is_chosen.get(index) == Some(&true)
    }

    /// Writes a book of those that are hard: whose scores lie within 7 of a draw. `score` gives that of the
    /// position at an index among the deepest. The same scores always give the same bytes.
    pub fn write(&self, score: impl Fn(usize) -> Option<Score>, mut out: impl Write) -> io::Result<()> {
        let (root, depth) = (self.draft.root(), self.draft.depth());
        let refuse = |cause| io::Error::new(io::ErrorKind::InvalidInput, cause);
        if !root.columns().is_empty() {
            return Err(refuse("a book of hard positions starts from the empty board"));
        }
        let slots = Slots::new(root.rules(), depth);
        if slots.count() == u64::MAX {
            return Err(refuse(
                "this game's positions of that depth cannot be numbered for a book of hard ones",
            ));
        }
        let mut entries = Vec::new();
        for (index, position) in self.draft.deepest().enumerate().filter(|&(index, _)| self.contains(index)) {
            let score = score(index).ok_or_else(|| refuse("every chosen position needs a score"))?;
            if sparse::can_hold(score) {
                entries.push((slots.index(position), score));
            }
        }
        entries.sort_unstable();
        let deepest = sparse::encode(&slots, entries.into_iter());
        let mut sections = vec![(Kind::Sorted, &[][..]); depth];
        sections.push((Kind::Sparse, &deepest));
        format::write(&mut out, root, &sections)
    }
}

/// From the chance of reaching each place of `layer`, that of each place of the `next`.
fn one_move_on(layer: &Layer, next: &Layer, chances: &[f32], guide: &Book) -> Result<Vec<f32>, BookError> {
    let mut next_chances = vec![0.0; next.places()];
    let mut moves = Vec::new();
    let outcome = |position: Position| Ok::<_, BookError>(guide.score(position)?.map(Score::outcome));
    for (place, chance) in chances.iter().enumerate() {
        let Some(position) = layer.position_at(place) else { continue };
        let before = outcome(position)?;
        for (_, child) in position.children() {
            let is_mistake = before.zip(outcome(child)?).is_some_and(|(before, after)| before != -after);
            moves.push((next.place(child), if is_mistake { MISTAKE_WEIGHT } else { 1.0 }));
        }
        let all: f32 = moves.iter().map(|(_, weight)| weight).sum();
        moves.drain(..).for_each(|(place, weight)| next_chances[place] += chance * weight / all);
    }
    Ok(next_chances)
}

impl fmt::Debug for Selection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection").field("draft", self.draft).finish_non_exhaustive()
    }
}
