//! The Connect Crab route of the API.

use std::sync::Arc;

use axum::http::Uri;
use fourfold::crab::{Analysis, Solver, Verdict};

use super::response::{Answer, answer};
use crate::app::{App, Attempt, Patience};
use crate::position::{crab_board, crab_moves};
use crate::query::Query;

pub(crate) async fn analyze(app: Arc<App>, uri: Uri) -> Answer {
    let query = Query::read(&uri, &["board", "turn", "moves", "depth", "time_limit", "all"])?;
    let game = crab_moves(&query, &crab_board(&query)?)?;
    let depth = query.number("depth", 1..=Solver::MAX_DEPTH)?;
    let all = query.flag("all")?;
    let longest = app.settings.time_limit;
    let usual = if depth.is_some() { longest } else { Solver::DEFAULT_TIME.min(longest) };
    let time = query.time("time_limit", longest)?.unwrap_or(usual);

    let job = move |attempt: &Attempt| {
        let mut search = attempt.app.crab.search(attempt.limits()).earlier(game.earlier.iter().copied());
        if let Some(depth) = depth {
            search = search.depth(depth);
        }
        if all {
            search = search.every_move();
        }
        Ok(search.try_analyze(&game.board)?)
    };
    let complete = |analysis: &Analysis| {
        let is_settled = |verdict| match verdict {
            Verdict::Undecided { depth: reached } => Some(reached) == depth,
            _ => true,
        };
        is_settled(analysis.verdict)
            && analysis.verdicts.iter().flatten().all(|&(_, verdict)| is_settled(verdict))
    };
    answer(&app.find_with_short_search(Patience::Wait(time), job, complete).await?.or_busy()?)
}
