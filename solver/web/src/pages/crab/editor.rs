//! The editor: a form with one choice for each cell, to copy a board from the video game.

use std::array;
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use fourfold::Player;
use fourfold::crab::{Board, Cell, Colour, SIZE};
use minijinja::context;

use crate::app::App;
use crate::pages::page::{Page, sentence};
use crate::pages::rival::Rival;
use crate::pages::sitting::Shown;
use crate::pages::templates::render;
use crate::position::crab_board;
use crate::query::Query;

/// Shows the cells that the form sent, or else `board`; with `clear` none, and with `reset` the start.
///
/// With `play` it starts a game from the cells, or from the typed board if `play` says so or there are no
/// cells. If that is no valid board, it shows the form again as it was.
pub(crate) async fn editor(_: Arc<App>, uri: Uri) -> Page {
    let names: Vec<_> = Cell::all().map(|cell| format!("c{}{}", cell.row(), cell.column())).collect();
    let mut known = vec!["board", "turn", "opponent", "clear", "reset", "play", "typed"];
    known.extend(names.iter().map(String::as_str));
    let query = Query::of_page(&uri, &known)?;
    let start = crab_board(&query)?;
    let rival = query.parsed("opponent")?.unwrap_or(Rival::Coach);
    let typed = query.text("typed").unwrap_or_default();
    let has_cells = names.iter().any(|name| query.has(name));
    let is_typed = query.text("play") == Some("typed") || !has_cells && !typed.trim().is_empty();
    let submitted = query.text("play") == Some("typed") || query.flag("play")?;

    let colours_on =
        |board: Board| Cell::all().map(|cell| board.at(cell).map(|(colour, _)| colour)).collect();
    let colours: Vec<Option<Colour>> = match (query.flag("clear")?, query.flag("reset")?) {
        (true, _) => vec![None; names.len()],
        (_, true) => colours_on(Board::start()),
        _ if has_cells || submitted => {
            names.iter().map(|name| query.parsed(name)).collect::<Result<_, _>>()?
        }
        _ => colours_on(start),
    };
    let mut error = None;
    if submitted {
        let clicked = array::from_fn(|row| array::from_fn(|column| colours[row * SIZE + column]));
        let turn = start.to_move();
        match if is_typed { Board::parse(typed, turn) } else { Board::from_cells(clicked, turn) } {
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
        opponents => rival.choices(Some(Rival::Coach)),
    };
    Ok(render("crab/editor.html", status, &page))
}
