//! How `--memory` is shared in a command in which engines play.

use fourfold::connect4::sized::SolverBuilder;
use fourfold::play::{Effort, Engine};

/// `perfect`'s remembered scores get one part in so many; the Monte Carlo graphs, at most one in so many.
const MEMORY_PER_SCORES: u64 = 8;
const MEMORY_PER_GRAPHS: u64 = 2;
/// For each playout of a move, this keeps the nodes of some twenty moves.
const GRAPH_BYTES_PER_PLAYOUT: u64 = 4 << 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shares {
    /// For the solver, unless it has its default.
    pub solver: Option<u64>,
    /// For the scores that `perfect` remembers in Connect Four.
    pub scores: u64,
    /// The effort, with the memory of one graph.
    pub effort: Effort,
    pub games_at_once: usize,
}

impl Shares {
    /// For up to `games_at_once` between `engines`. Without `memory`, each table has its own default.
    pub(crate) fn new(
        memory: Option<u64>,
        engines: &[Engine],
        mut effort: Effort,
        mut games_at_once: usize,
    ) -> Self {
        let Some(memory) = memory else {
            return Self { solver: None, scores: effort.memory, effort, games_at_once };
        };
        let graphs_per_game = engines.iter().filter(|&&engine| engine == Engine::MonteCarlo).count() as u64;
        if let Some(per_seat) = (memory / MEMORY_PER_GRAPHS).checked_div(graphs_per_game) {
            let graph = match effort.playouts {
                // The games of a seed must not depend on the threads, so neither may a graph.
                Some(playouts) => per_seat.min(playouts * GRAPH_BYTES_PER_PLAYOUT),
                None => per_seat / games_at_once as u64,
            };
            effort.memory = graph.clamp(1, effort.memory);
            games_at_once = (per_seat / effort.memory).clamp(1, games_at_once as u64) as usize;
        }
        let scores = (memory / MEMORY_PER_SCORES).min(Effort::default().memory);
        let rest = memory.saturating_sub(scores + graphs_per_game * games_at_once as u64 * effort.memory);
        // Too little memory is for the solver to refuse, by the figure that the user gave.
        let solver = rest.max(memory.min(SolverBuilder::MIN_MEMORY));
        Self { solver: Some(solver), scores, effort, games_at_once }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(memory: u64, playouts: Option<u64>, threads: usize) -> Shares {
        let mut effort = Effort::default();
        effort.playouts = playouts;
        Shares::new(Some(memory), &[Engine::MonteCarlo; 2], effort, threads)
    }

    #[test]
    fn all_tables_together_keep_within_the_memory() {
        for memory in [1 << 20, 64 << 20, 8 << 30] {
            for (playouts, threads) in [(None, 1), (None, 64), (Some(100), 64), (Some(1_000_000), 8)] {
                let Shares { solver, scores, effort, games_at_once } = shares(memory, playouts, threads);
                assert!(solver.unwrap() + scores + 2 * games_at_once as u64 * effort.memory <= memory);
                assert!(playouts.is_some() || games_at_once == threads);
            }
        }
    }

    #[test]
    fn with_playouts_a_graph_is_the_same_on_any_threads() {
        for playouts in [100, 1_000_000] {
            let [one, many] = [1, 64].map(|threads| shares(8 << 20, Some(playouts), threads).effort);
            assert_eq!(one, many);
        }
    }
}
