//! The page on which Connect Crab is played, analysed and coached.

use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use fourfold::Player;
use fourfold::crab::{Analysis, Board, Caveat, Colour, Move, Slide};
use fourfold::play::{Ending, History};
use minijinja::Value;
use serde::Serialize;

use super::board::{self, BoardView};
use super::shown::with_board;
use super::words;
use crate::app::{App, Attempt, Found, Patience, Progress};
use crate::pages::link::Link;
use crate::pages::page::{Page, Searched, patience};
use crate::pages::panel::Panel;
use crate::pages::rival::Rival;
use crate::pages::sitting::{PARAMETERS, Reply, Sitting};
use crate::position::{crab_board, crab_moves};
use crate::problem::Problem;
use crate::query::Query;

#[derive(Serialize)]
struct GameView {
    panel: Panel,
    board: BoardView,
    animated: bool,
    coached: bool,
    /// The game goes on from a board whose crabs have new numbers.
    renumbered: bool,
    /// In the place of the panel's.
    headline: Option<String>,
    detail: String,
    verdict: Option<String>,
    caveat: Option<String>,
    hint: Option<String>,
    /// Back to before the advice, to enter another move.
    overrule: Option<Link>,
    /// Past a draw by repetition.
    play_on: Option<Link>,
    edit: Link,
    /// This game with the coach, whose pupil is Red.
    coach: Option<Link>,
}

/// The moves that the page can recommend. The coach's own are moves of the game, so they are in the URL.
struct Advice {
    /// The last move, if the coach chose it. The player has yet to make it in the video game.
    just_given: Option<Slide>,
    /// The next move, if the coach chose it and the player took it back.
    taken_back: Option<Slide>,
    /// Whether a search has to give a hint.
    needs_hint: bool,
    /// That hint, once the search has ended.
    hint: Option<Slide>,
}

pub(crate) async fn game(app: Arc<App>, uri: Uri) -> Page {
    let query = Query::of_page(&uri, &[&["board", "turn", "own", "renumbered"], &PARAMETERS[..]].concat())?;
    let sitting = read(&query)?;
    if query.flag("new")? {
        return Ok(sitting.restarted(Board::start()).link().redirect());
    }
    let renumbered = query.flag("renumbered")?;
    let mut advice = Advice::in_game(&sitting);
    let needs_analysis = advice.needs_hint || sitting.rival == Rival::Coach;

    let (analysis, mut searched) = match sitting.reply(&app, &query).await? {
        Some(Reply::Made(next)) => return Ok(next.with_if(renumbered, "renumbered", 1).redirect()),
        Some(Reply::Pending(searched)) => (None, searched),
        None if needs_analysis && sitting.history.ending().is_none() => {
            let patience = patience(&query, app.settings.move_time)?;
            let found = analyze(&app, patience, &sitting.history, &advice).await?;
            if advice.needs_hint && found.progress == Progress::Ended {
                advice.hint = found.value.best;
            }
            // A verdict alone is not worth loading the page twice.
            let progress = if advice.needs_hint { found.progress } else { Progress::Ended };
            (Some(found.value), Searched { progress, again: sitting.link() })
        }
        None => (None, Searched { progress: Progress::Ended, again: sitting.link() }),
    };
    searched.again = searched.again.with_if(renumbered, "renumbered", 1);
    let view = view(&app, &query, &sitting, &advice, analysis.as_ref())?;
    Ok(searched.render("crab/game.html", Value::from_serialize(view)))
}

impl Advice {
    fn in_game(sitting: &Sitting<Board>) -> Self {
        let board = sitting.history.position();
        let coached = sitting.rival == Rival::Coach;
        let is_advice =
            |ply: usize, slide: &Slide| coached && slide.colour == Colour::Red && !sitting.own.contains(&ply);
        let next = sitting.history.undone().first().and_then(|&next| board.slide(next).ok());
        let taken_back = next.filter(|slide| is_advice(sitting.at() + 1, slide));
        Self {
            just_given: sitting.history.last_slide().filter(|slide| is_advice(sitting.at(), slide)),
            taken_back,
            needs_hint: if coached {
                board.to_move() == Colour::Red && taken_back.is_none()
            } else {
                sitting.hints
            },
            hint: None,
        }
    }
}

fn view(
    app: &App,
    query: &Query,
    sitting: &Sitting<Board>,
    advice: &Advice,
    analysis: Option<&Analysis>,
) -> Result<GameView, Problem> {
    let game = &sitting.history;
    let coached = sitting.rival == Rival::Coach;
    let is_advised = advice.just_given.is_some();
    let is_drawn = matches!(game.ending(), Some(Ending::NoMoves | Ending::Repetition));
    let hint = advice.taken_back.or(advice.hint);
    let in_video_game = game.positions()[sitting.at() - usize::from(is_advised)];
    let move_text = |played: Move| format!("{}{}", played.crab, played.direction.arrow());
    let plays_blue = matches!(sitting.rival, Rival::Engine(_)) && sitting.you == Player::Second;
    let caveat = analysis.and_then(|analysis| analysis.caveat);
    let caveat = caveat.filter(|&caveat| caveat != Caveat::PastTable || has_just_left_table(app, sitting));
    Ok(GameView {
        panel: sitting.panel(move_text, Board::start()),
        board: board::view(game, advice.just_given.or(hint), |chosen| sitting.link_playing(chosen)),
        animated: !query.flag("wait")?,
        coached,
        renumbered: query.flag("renumbered")?,
        headline: if is_drawn { None } else { advice.just_given.map(words::instruction) },
        detail: words::detail(sitting, game.last_slide(), is_advised),
        verdict: analysis.map(|analysis| words::verdict(analysis, coached, is_advised)),
        caveat: caveat.map(|caveat| caveat.to_string()),
        hint: hint.map(words::instruction),
        overrule: is_advised.then(|| sitting.link_at(sitting.at() - 1)),
        play_on: (game.ending() == Some(Ending::Repetition))
            .then(|| sitting.restarted(game.position()).link().with("renumbered", 1)),
        edit: with_board(Link::to("/crab/edit"), &in_video_game)
            .with("opponent", Rival::Coach)
            .leading_back_to(&sitting.link()),
        coach: (!coached && !plays_blue && game.ending().is_none())
            .then(|| sitting.against(Rival::Coach).link()),
    })
}

/// Whether no earlier page of this game can have been past the table.
fn has_just_left_table(app: &App, sitting: &Sitting<Board>) -> bool {
    // The coach and an engine answer at once, so their games have a page for every other ply.
    let plies_a_page = if matches!(sitting.rival, Rival::Coach | Rival::Engine(_)) { 2 } else { 1 };
    let positions = sitting.history.positions().iter().enumerate();
    // The page with a piece of advice has the proof of the position before it.
    let follows_advice = |plies: usize, board: &Board| {
        sitting.rival == Rival::Coach && board.to_move() == Colour::Blue && !sitting.own.contains(&plies)
    };
    positions
        .take((sitting.at() + 1).saturating_sub(plies_a_page))
        .filter(|&(plies, board)| plies == 0 || !follows_advice(plies, board))
        .all(|(_, board)| app.crab.is_in_table(board.position()))
}

fn read(query: &Query) -> Result<Sitting<Board>, Problem> {
    let start = crab_board(query)?;
    let history = History::replay(start, crab_moves(query, &start)?.moves)
        .map_err(|cause| Problem::bad("moves", cause))?;
    Sitting::read(query, history, 0)
}

async fn analyze(
    app: &Arc<App>,
    patience: Patience,
    game: &History<Board>,
    advice: &Advice,
) -> Result<Found<Analysis>, Problem> {
    let (game, &Advice { just_given, needs_hint, .. }) = (game.clone(), advice);
    let job = move |attempt: &Attempt| {
        let analyze_last = |boards: &[Board]| {
            let search = attempt.app.crab.search(attempt.limits());
            search.earlier(boards.iter().map(Board::position)).try_analyze(&boards[boards.len() - 1])
        };
        let analysis = analyze_last(game.positions())?;
        // The table's last piece of advice is proven, though it leads out of the table.
        if just_given.is_some() && analysis.outcome().is_none() && attempt.time.is_zero() {
            let before = analyze_last(&game.positions()[..game.moves().len()])?;
            if before.endless && before.best == just_given {
                return Ok((before, attempt.time));
            }
        }
        Ok((analysis, attempt.time))
    };
    // A table proves a draw at once, but it takes time to find the drawing move that sets the most traps.
    let is_complete = |(analysis, time): &(Analysis, Duration)| {
        analysis.outcome().is_some() && !(needs_hint && analysis.endless && time.is_zero())
    };
    let Found { value: (value, _), progress } =
        app.find_with_short_search(patience, job, is_complete).await?;
    Ok(Found { value, progress })
}
