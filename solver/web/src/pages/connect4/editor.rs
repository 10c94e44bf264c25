//! The editor: a form with one choice for each cell, to copy a board from a table or a screen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Response;
use fourfold::Player;
use fourfold::connect4::sized::{Arrangement, Column, Form, NotationError, Position, Rules, Side, Size};
use minijinja::{Value, context};

use super::board;
use super::request::is_starter_yellow;
use super::shown::RulesChoice;
use crate::app::App;
use crate::pages::link::{Link, NamedRules};
use crate::pages::page::{Page, sentence};
use crate::pages::sitting::Sitting;
use crate::pages::templates::render;
use crate::pages::way_back::WayBack;
use crate::position::{chosen_rules, in_plain_words};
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
    let start = sitting.history.start();
    let page = Link::to("/edit").with_rules(sitting.rules).with_if(sitting.is_swapped, "starter", COLOURS[1]);
    let discs = cells(position.size())
        .filter(|&(column, row)| start.disc(column, row).is_none())
        .filter_map(|(column, row)| Some((square(column, row), position.disc(column, row)?)));
    let page =
        discs.fold(page, |page, (square, owner)| page.with(&square, COLOURS[sitting.look(owner) as usize]));
    page.leading_back_to(&sitting.link())
}

/// What the form holds.
struct Entry {
    rules: Rules,
    /// Then Yellow is to move if the counts are equal, and has the discs of the start that are usually Red's.
    has_yellow_started: bool,
    /// By square. Some may be off this board, and come back on a larger one.
    discs: BTreeMap<String, Player>,
    back: Option<WayBack>,
    turn: Option<Player>,
}

/// Shows the form as it was sent, or with `clear` without its discs. With `play` it opens the board for
/// analysis, if a game can reach it.
pub(crate) async fn editor(app: Arc<App>, uri: Uri) -> Page {
    let squares = squares();
    let mut known = vec!["size", "connect", "starter", "turn", "clear", "play", "back"];
    known.extend(squares.iter().map(String::as_str));
    let query = Query::of_page(&uri, &known)?;
    let entry = Entry::read(&query, &squares, app.settings.rules())?;
    if !query.flag("play")? {
        return Ok(entry.render(StatusCode::OK, None));
    }
    Ok(match entry.analysis_link(app.settings.rules()) {
        Ok(link) => link.redirect(),
        Err(cause) => entry.render(StatusCode::BAD_REQUEST, Some(&sentence(&in_plain_words(&cause)))),
    })
}

/// Those of every size, since the form may have had another.
fn squares() -> BTreeSet<String> {
    let tallest = |width| Size::all().filter(|size| size.width() == width).last();
    let all_cells = (0..=Size::MAX_WIDTH).filter_map(tallest).flat_map(cells);
    all_cells.map(|(column, row)| square(column, row)).collect()
}

impl Entry {
    fn read(query: &Query, squares: &BTreeSet<String>, usual: Rules) -> Result<Self, Problem> {
        let colour = |name: &str| {
            query.with(name, |text| match text {
                "red" => Ok(Player::First),
                "yellow" => Ok(Player::Second),
                _ => Err("it is red or yellow"),
            })
        };
        let (mut discs, is_cleared) = (BTreeMap::new(), query.flag("clear")?);
        for square in squares {
            discs.extend(colour(square)?.filter(|_| !is_cleared).map(|side| (square.clone(), side)));
        }
        Ok(Self {
            rules: chosen_rules(query, ["size", "connect"], usual)?,
            has_yellow_started: is_starter_yellow(query)?,
            discs,
            back: WayBack::read(query),
            turn: colour("turn")?,
        })
    }

    /// The disc that the rules put there at the start, which cannot be changed.
    fn fixed_disc(&self, column: Column, row: usize) -> Option<Player> {
        let owner = Position::start(self.rules).disc(column, row)?;
        Some(if self.has_yellow_started { !owner } else { owner })
    }

    fn disc(&self, column: Column, row: usize) -> Option<Player> {
        self.fixed_disc(column, row).or_else(|| self.discs.get(&square(column, row)).copied())
    }

    /// The discs that were entered where this board has no free cell, with their colours.
    fn out_of_sight(&self) -> Vec<(&str, &'static str)> {
        let free = cells(self.rules.size()).filter(|&(column, row)| self.fixed_disc(column, row).is_none());
        let shown: BTreeSet<_> = free.map(|(column, row)| square(column, row)).collect();
        let hidden = self.discs.iter().filter(|(square, _)| !shown.contains(*square));
        hidden.map(|(square, &side)| (square.as_str(), COLOURS[side as usize])).collect()
    }

    fn analysis_link(&self, usual: Rules) -> Result<Link, NotationError> {
        let size = self.rules.size();
        let count = |side| cells(size).filter(|&(column, row)| self.disc(column, row) == Some(side)).count();
        let by_counts = if count(Player::First) < count(Player::Second) {
            Some(Player::First)
        } else {
            self.has_yellow_started.then_some(Player::Second)
        };
        let grid = board::write(size, |column, row| self.disc(column, row));
        let mut form = Form::default().with_rules(self.rules);
        form.turn = self.turn.or(by_counts).map(|side| [Side::Red, Side::Yellow][side as usize]);
        form.arrangement = Some(Arrangement::RowsDown);
        form.read(&grid)?;
        Ok(Link::to("/")
            .with_rules(NamedRules::new(self.rules, usual))
            .with("moves", grid)
            .with_some("turn", form.turn.map(Side::name))
            .with("opponent", "analysis"))
    }

    fn render(&self, status: StatusCode, error: Option<&str>) -> Response {
        let size = self.rules.size();
        let name = |side: Option<Player>| side.map_or("", |side| COLOURS[side as usize]);
        let cell = |column, row| {
            let fixed = self.fixed_disc(column, row).is_some();
            context! { name => square(column, row), colour => name(self.disc(column, row)), fixed }
        };
        let column = |column| (0..size.height()).map(|row| cell(column, row)).collect();
        let columns: Vec<Vec<_>> = size.columns().map(column).collect();
        let page = context! {
            error, columns,
            shape => board::shape(size),
            rules => Value::from_serialize(RulesChoice::of(self.rules)),
            line => self.rules.connect_in_words(),
            has_yellow_started => self.has_yellow_started,
            turn => name(self.turn),
            out_of_sight => self.out_of_sight(),
            back => self.back,
        };
        render("connect4/editor.html", status, &page)
    }
}
