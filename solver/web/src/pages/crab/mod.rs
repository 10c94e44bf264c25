//! The Connect Crab pages.

mod board;
mod editor;
mod words;

use std::sync::Arc;

use axum::extract::State;
use axum::http::Uri;
use fourfold::crab::{Analysis, Board, Colour, Move, Slide};
use fourfold::play::{Ending, History};
use minijinja::{Value, context};

pub(crate) use self::editor::editor;
use super::link::Link;
use super::rival::Rival;
use super::sitting::{PARAMETERS, Reply, Shown, Sitting};
use super::{Page, patience, render_searched};
use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::engines::{Choice, Mover};
use crate::position::{crab_board, crab_moves};
use crate::problem::Problem;
use crate::query::Query;

impl Shown for Board {
    const SIDES: [&str; 2] = ["Red", "Blue"];

    fn page(&self) -> Link {
        with_board(Link::to("/crab"), self)
    }

    fn choose(
        mover: Mover,
        game: &History<Self>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Move>>, Problem> {
        mover.crab(game, attempt)
    }
}

pub(crate) async fn game(State(app): State<Arc<App>>, uri: Uri) -> Page {
    let query = Query::of_page(&uri, &[&["board", "turn", "own", "renumbered"], &PARAMETERS[..]].concat())?;
    let sitting = read(&query)?;
    if query.flag("new")? {
        return Ok(sitting.restarted(Board::start()).link().redirect());
    }
    let (board, coached) = (sitting.history.position(), sitting.rival == Rival::Coach);
    let is_advice =
        |ply: usize, slide: &Slide| coached && slide.colour == Colour::Red && !sitting.own.contains(&ply);
    let last = sitting.history.last_slide();
    let just_advised = last.filter(|slide| is_advice(sitting.at(), slide));
    let taken_back = sitting.history.undone().first().and_then(|&next| board.slide(next).ok());
    let taken_back = taken_back.filter(|slide| is_advice(sitting.at() + 1, slide));
    // The coach's advice is in the URL, unless the player made another move in its place.
    let needs_hint =
        if coached { board.to_move() == Colour::Red && taken_back.is_none() } else { sitting.hints };

    let renumbered = query.flag("renumbered")?;
    let announced = |link: Link| link.with_if(renumbered, "renumbered", 1);
    let mut analysis = None;
    let (progress, again) = match sitting.reply(&app, &query).await? {
        Some(Reply::Made(next)) => return Ok(announced(next).redirect()),
        Some(Reply::Pending(progress, again)) => (progress, again),
        None if (needs_hint || coached) && sitting.history.ending().is_none() => {
            let found = analyze(&app, patience(&query, app.settings.move_time)?, &sitting.history).await?;
            analysis = Some(found.value);
            // A verdict alone is not worth loading the page twice.
            (if needs_hint { found.progress } else { Progress::Ended }, sitting.link())
        }
        None => (Progress::Ended, sitting.link()),
    };

    let hinted = analysis
        .as_ref()
        .and_then(|analysis| analysis.best)
        .filter(|_| needs_hint && progress == Progress::Ended);
    let advice = just_advised.or(taken_back).or(hinted);
    // The player has yet to make the move that was just advised.
    let own_board = sitting.history.positions()[sitting.at() - usize::from(just_advised.is_some())];
    let is_drawn = matches!(sitting.history.ending(), Some(Ending::NoMoves | Ending::Repetition));
    let page = context! {
        coached,
        panel => sitting.panel(|played| format!("{}{}", played.crab, played.direction.arrow()), Some(Rival::Coach)),
        board => board::view(&sitting.history, advice, |chosen| sitting.link_playing(chosen)),
        headline => just_advised.filter(|_| !is_drawn).map(words::instruction),
        detail => words::detail(&sitting, last, just_advised.is_some()),
        verdict => analysis.map(|analysis| words::verdict(&analysis, coached, just_advised.is_some())),
        hint => taken_back.or(hinted).map(words::instruction),
        overrule => just_advised.map(|_| sitting.link_at(sitting.at() - 1)),
        play_on => (sitting.history.ending() == Some(Ending::Repetition)).then(|| sitting.restarted(board).link().with("renumbered", 1)),
        renumbered,
        edit => with_board(Link::to("/crab/edit"), &own_board).with("opponent", Rival::Coach),
        animated => !query.flag("wait")?,
    };
    Ok(render_searched("crab/game.html", progress, &announced(again), page))
}

/// A win in one for the help page.
pub(super) fn example() -> Value {
    let board = Board::parse("..RB../.....B/BB..../.....R/B...../RB.RRR", Colour::Red).unwrap_or_default();
    let winning =
        board.slides().find(|slide| board.play(slide.as_move()).is_ok_and(|next| next.winner().is_some()));
    board::view(&History::new(board), winning, |_| None)
}

fn read(query: &Query) -> Result<Sitting<Board>, Problem> {
    let start = crab_board(query)?;
    let history = History::replay(start, crab_moves(query, &start)?.moves)
        .map_err(|cause| Problem::bad("moves", cause))?;
    Sitting::read(query, history, 0)
}

fn with_board(page: Link, board: &Board) -> Link {
    let (is_start, turn) = (board.cells() == Board::start().cells(), board.to_move());
    page.with_if(!is_start, "board", board).with_if(turn != Colour::Red, "turn", turn)
}

async fn analyze(
    app: &Arc<App>,
    patience: Patience,
    game: &History<Board>,
) -> Result<Found<Analysis>, Problem> {
    let game = game.clone();
    let job = move |attempt: &Attempt| {
        let search =
            attempt.app.crab.search(attempt.limits()).earlier(game.positions().iter().map(Board::position));
        Ok(search.try_analyze(&game.position())?)
    };
    app.find(patience, job, |analysis| analysis.outcome().is_some()).await
}
