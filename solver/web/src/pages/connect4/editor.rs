//! The editor: a form with one choice for each cell, to copy a board from a table or a screen.

use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Response;
use fourfold::Player;
use fourfold::connect4::sized::{Arrangement, Column, Form, NotationError, Position, Side, Size};
use minijinja::context;

use super::board;
use super::shown::{named_size, sizes};
use crate::app::App;
use crate::pages::link::Link;
use crate::pages::page::{Page, sentence};
use crate::pages::sitting::Sitting;
use crate::pages::templates::render;
use crate::problem::Problem;
use crate::query::Query;

const COLOURS: [&str; 2] = ["red", "yellow"];

/// A cell's field is named as its square, so a disc keeps its place on a board of another size.
fn square(column: Column, row: usize) -> String {
    format!("{}{}", column.letter(), row + 1)
}

fn cells(size: Size) -> impl Iterator<Item = (Column, usize)> {
    size.columns().flat_map(move |column| (0..size.height()).map(move |row| (column, row)))
}

/// The editor, holding the board as it stands.
pub(super) fn link(sitting: &Sitting<Position>) -> Link {
    let position = sitting.history.position();
    let page = Link::to("/edit").with_some("size", sitting.size);
    let discs = cells(position.size())
        .filter_map(|(column, row)| Some((square(column, row), position.disc(column, row)?)));
    discs.fold(page, |page, (square, owner)| page.with(&square, COLOURS[sitting.look(owner) as usize]))
}

/// What the form holds.
struct Entry {
    size: Size,
    /// The colour in each of the [`cells`].
    discs: Vec<Option<Player>>,
    is_cleared: bool,
    turn: Option<Player>,
}

/// Shows the form as it was sent, or with `clear` without its discs. With `play` it opens the board for
/// analysis, if a game can reach it.
pub(crate) async fn editor(app: Arc<App>, uri: Uri) -> Page {
    let query = read_query(&uri)?;
    let entry = Entry::read(&query, app.settings.size)?;
    if !query.flag("play")? {
        return Ok(entry.render(StatusCode::OK, None));
    }
    Ok(match entry.analysis_link(app.settings.size) {
        Ok(link) => link.redirect(),
        Err(cause) => entry.render(StatusCode::BAD_REQUEST, Some(&sentence(&cause.to_string()))),
    })
}

/// It takes the squares of every size, since the form may have had another.
fn read_query(uri: &Uri) -> Result<Query<'_>, Problem> {
    let tallest = |width| Size::all().filter(|size| size.width() == width).last();
    let all_cells = (0..=Size::MAX_WIDTH).filter_map(tallest).flat_map(cells);
    let squares: Vec<_> = all_cells.map(|(column, row)| square(column, row)).collect();
    let mut known = vec!["size", "turn", "clear", "play"];
    known.extend(squares.iter().map(String::as_str));
    Query::of_page(uri, &known)
}

impl Entry {
    fn read(query: &Query, usual_size: Size) -> Result<Self, Problem> {
        let colour = |name: &str| {
            query.with(name, |text| match text {
                "red" => Ok(Player::First),
                "yellow" => Ok(Player::Second),
                _ => Err("it is red or yellow"),
            })
        };
        let size = query.parsed("size")?.unwrap_or(usual_size);
        let is_cleared = query.flag("clear")?;
        let discs =
            cells(size).map(|(column, row)| colour(&square(column, row))).collect::<Result<_, _>>()?;
        Ok(Self { size, discs, is_cleared, turn: colour("turn")? })
    }

    fn disc(&self, column: Column, row: usize) -> Option<Player> {
        if self.is_cleared { None } else { self.discs[column.index() * self.size.height() + row] }
    }

    fn analysis_link(&self, usual_size: Size) -> Result<Link, NotationError> {
        let count = |side| self.discs.iter().filter(|&&disc| disc == Some(side)).count();
        let by_counts = (count(Player::First) < count(Player::Second)).then_some(Player::First);
        let grid = board::write(self.size, |column, row| self.disc(column, row));
        let mut form = Form::new(self.size);
        form.turn = self.turn.or(by_counts).map(|side| [Side::Red, Side::Yellow][side as usize]);
        form.arrangement = Some(Arrangement::RowsDown);
        form.read(&grid)?;
        Ok(Link::to("/")
            .with_some("size", named_size(self.size, usual_size))
            .with("moves", grid)
            .with_some("turn", form.turn.map(Side::name))
            .with("opponent", "analysis"))
    }

    fn render(&self, status: StatusCode, error: Option<&str>) -> Response {
        let size = self.size;
        let name = |side: Option<Player>| side.map_or("", |side| COLOURS[side as usize]);
        let cell = |column, row| {
            context! { name => square(column, row), colour => name(self.disc(column, row)) }
        };
        let column = |column| (0..size.height()).map(|row| cell(column, row)).collect();
        let columns: Vec<Vec<_>> = size.columns().map(column).collect();
        let page = context! {
            error, size, columns,
            shape => board::shape(size),
            sizes => sizes(size),
            turn => name(self.turn),
        };
        render("connect4/editor.html", status, &page)
    }
}
