//! Grows the tree where a smaller strategy is likeliest to be found.

use rustc_hash::FxHashSet;

use super::Maker;
use super::tree::{Outline, Tree};
use super::work::Stage;
use crate::Player;
use crate::connect4::coach::strategy::next_turns;
use crate::connect4::rules::Moves;
use crate::connect4::solver::SolveError;

/// What the guessed costs are multiplied by in each pass. One more would take longer than all these together.
const CAUTIONS: [f64; 4] = [1.0, 0.5, 0.25, 0.125];

impl Maker<'_> {
    /// The cheapest outline that it finds for `side`, which wins.
    pub(super) fn outline(self, side: Player) -> Result<Outline, SolveError> {
        let (mut tree, turns) = (Tree::default(), next_turns(*self.work.root(), side));
        self.examine(&mut tree, &turns)?;
        tree.enter(&turns);
        let mut best: Option<Outline> = None;
        for (pass, caution) in CAUTIONS.into_iter().enumerate() {
            self.work.report(Stage::Moves, pass, CAUTIONS.len());
            tree.caution = caution;
            self.explore(&mut tree, side)?;
            let outline = tree.outline();
            if best.as_ref().is_none_or(|best| outline.cost() < best.cost()) {
                best = Some(outline);
            }
        }
        Ok(best.unwrap_or_default())
    }

    /// Goes on until no move that is only guessed looks better than those that are explored.
    fn explore(self, tree: &mut Tree, side: Player) -> Result<(), SolveError> {
        loop {
            tree.choose_moves();
            let (nodes, replies): (Vec<_>, Vec<_>) =
                tree.unexplored().into_iter().map(|(node, game)| (node, next_turns(game, side))).unzip();
            if nodes.is_empty() {
                return Ok(());
            }
            self.examine(tree, &replies.concat())?;
            for (node, replies) in nodes.into_iter().zip(replies) {
                tree.explore(node, &replies);
            }
        }
    }

    /// Adds a node for each of `games` that has none.
    fn examine(self, tree: &mut Tree, games: &[Moves]) -> Result<(), SolveError> {
        let mut seen = FxHashSet::default();
        let is_new = |game: &Moves| !tree.has(game.position()) && seen.insert(game.position());
        let new: Vec<_> = games.iter().map(canonical).filter(is_new).collect();
        for (finding, game) in self.findings(&new)?.into_iter().zip(new) {
            tree.add(game, finding);
        }
        Ok(())
    }
}

/// The one of `game` and its mirror image that stands for both.
fn canonical(game: &Moves) -> Moves {
    let position = game.position();
    if position.key() == position.canonical_key() { *game } else { game.mirrored() }
}
