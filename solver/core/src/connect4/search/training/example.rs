//! One example for the network to learn from.

use crate::connect4::rules::{Position, Size, WIDTH};
use crate::connect4::search::role::{FirstAttacks, SecondAttacks};
use crate::connect4::search::standard::inputs::{self, SearchFeatures};
use crate::connect4::search::standard::network::output_row;
use crate::connect4::search::standard::node::Node;

/// A node at which some move reaches the target, and what each move cost.
#[derive(Clone, Copy)]
pub struct Example {
    pub(super) position: Position,
    pub(super) target: i8,
    pub(super) count: u8,
    pub(super) costs: [MoveCost; WIDTH],
}

/// What it took to search one move.
#[derive(Clone, Copy, Default)]
pub struct MoveCost {
    pub(super) cell: u8,
    pub(super) features: SearchFeatures,
    /// Whether it was found to reach the target.
    pub succeeded: bool,
    /// The nodes that it took.
    pub nodes: u32,
}

impl MoveCost {
    /// What the weighted sum gave the move.
    pub fn rank(&self) -> u16 {
        self.features.rank
    }
}

/// The rows of weights that rate one move.
#[derive(Clone, Copy)]
pub struct MoveRows {
    /// Those of the inputs that the move switches on.
    pub inputs: [usize; inputs::PER_MOVE],
    /// That of its output weights.
    pub output: usize,
}

impl Example {
    /// The index of the mover's role.
    pub fn role(&self) -> usize {
        2 * (self.position.ply() % 2) + usize::from(self.target <= 0)
    }

    /// In the order that the search would have taken.
    pub fn costs(&self) -> &[MoveCost] {
        &self.costs[..self.count.into()]
    }

    /// Passes each input that is on for the node, or for its mirror image, to `switch_on`. Returns the rows
    /// of the moves.
    pub fn rows(&self, mirrored: bool, switch_on: impl FnMut(usize)) -> impl Iterator<Item = MoveRows> {
        let node = Node::new(if mirrored { self.position.mirrored() } else { self.position });
        inputs::of_node(&node, self.target.into(), switch_on);
        // Whether the mover attacks makes no difference to these.
        let of_move = if node.ply % 2 == 0 {
            inputs::of_move::<FirstAttacks>
        } else {
            inputs::of_move::<SecondAttacks>
        };
        self.costs().iter().map(move |cost| {
            let cell = if mirrored { Size::STANDARD.mirror(1 << cost.cell) as u64 } else { 1 << cost.cell };
            MoveRows {
                inputs: of_move(&node, node.look_ahead(cell), cost.features),
                output: output_row(cell),
            }
        })
    }
}
