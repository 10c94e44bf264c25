//! The Connect Crab board, as its template wants it.

use fourfold::Player;
use fourfold::crab::{Board, Cell, Colour, Crab, Move, Slide};
use fourfold::play::History;
use minijinja::{Value, context};

use crate::pages::link::Link;

/// The present board, with `advice` as an arrow and the moves that have a `link` open to clicks.
pub(super) fn view(
    game: &History<Board>,
    advice: Option<Slide>,
    link: impl Fn(Move) -> Option<Link>,
) -> Value {
    let (board, last) = (game.position(), game.last_slide());
    let winning: Vec<Cell> = board.position().winning_cells().collect();
    // The last two moves, which a page may have to show arriving.
    let recent =
        game.positions().iter().zip(game.moves()).zip(1_usize..).skip(game.moves().len().saturating_sub(2));
    let recent: Vec<_> =
        recent.filter_map(|((before, &played), ply)| Some((before.slide(played).ok()?, ply))).collect();

    let crab = |colour: Colour, number: Crab, cell: Cell| {
        let own = board.slides().filter(|slide| slide.from == cell);
        let targets =
            own.filter_map(|slide| Some(context! { link => link(slide.as_move())?, ..describe(slide) }));
        let arrival = recent.iter().find(|(slide, _)| slide.to == cell);
        context! {
            colour, number, cell,
            side => Player::from(colour),
            targets => targets.collect::<Vec<_>>(),
            arrival => arrival.map(|&(slide, ply)| context! { ply, ..describe(slide) }),
            last => last.is_some_and(|slide| slide.to == cell),
            winning => winning.contains(&cell),
        }
    };
    let crabs = Colour::ALL
        .map(|colour| Crab::ALL.into_iter().zip(board.crabs(colour)).map(move |own| (colour, own)));
    context! {
        crabs => crabs.into_iter().flatten().map(|(colour, (number, cell))| crab(colour, number, cell)).collect::<Vec<_>>(),
        trail => last.filter(|_| last != advice).map(describe),
        arrow => advice.map(|slide| context! { made => last == advice, ..describe(slide) }),
        won => !winning.is_empty(),
    }
}

fn describe(slide: Slide) -> Value {
    context! { distance => slide.distance(), ..Value::from_serialize(slide) }
}
