//! The editor: a form with one choice for each cell, to copy a board from the video game.

use std::array;

use axum::http::{StatusCode, Uri};
use fourfold::Player;
use fourfold::crab::{Board, Cell, Colour, SIZE};
use minijinja::context;

use crate::pages::rival::Rival;
use crate::pages::sitting::Shown;
use crate::pages::templates::render;
use crate::pages::{Page, sentence};
use crate::position::crab_board;
use crate::problem::Problem;
use crate::query::Query;

/// Shows `board`, or with `clear` an empty one. With `play`, which the form sends, it starts a game from the
/// typed board or else from the cells; if that is no valid board, it shows the form again as it was.
pub(crate) async fn editor(uri: Uri) -> Page {
    let names: Vec<_> = Cell::all().map(|cell| format!("c{}{}", cell.row(), cell.column())).collect();
    let known = ["board", "turn", "opponent", "clear", "play", "typed"].into_iter();
    let query = Query::read(&uri, &known.chain(names.iter().map(String::as_str)).collect::<Vec<_>>())?;
    let (start, rival) = (crab_board(&query)?, query.parsed("opponent")?.unwrap_or(Rival::Coach));
    let (submitted, typed) = (query.flag("play")?, query.text("typed").unwrap_or_default());
    let blank = submitted || query.flag("clear")?;

    let colour_on = |(cell, name): (Cell, &String)| -> Result<Option<Colour>, Problem> {
        if blank { query.parsed(name) } else { Ok(start.at(cell).map(|(colour, _)| colour)) }
    };
    let colours = Cell::all().zip(&names).map(colour_on).collect::<Result<Vec<_>, _>>()?;
    let mut error = None;
    if submitted {
        let clicked = array::from_fn(|row| array::from_fn(|column| colours[row * SIZE + column]));
        let turn = start.to_move();
        match if typed.trim().is_empty() {
            Board::from_cells(clicked, turn)
        } else {
            Board::parse(typed, turn)
        } {
            Ok(board) => {
                let game = board.page().with("opponent", rival);
                return Ok(game.with_if(matches!(rival, Rival::Engine(_)), "you", Player::First).redirect());
            }
            Err(cause) => error = Some(sentence(&cause.to_string())),
        }
    }

    let cells =
        Cell::all().zip(names).zip(colours).map(|((cell, name), colour)| context! { cell, name, colour });
    let status = if error.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let page = context! {
        error, typed,
        cells => cells.collect::<Vec<_>>(),
        turn => start.to_move(),
        opponent => rival.to_string(),
        opponents => rival.choices(Some(Rival::Coach)),
    };
    Ok(render("crab/editor.html", status, &page))
}
