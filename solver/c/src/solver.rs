//! The questions that C asks, in safe Rust.

use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fourfold::connect4::sized::{Column, Form, PerColumn, Position, Score, Search, SolveError};
use fourfold::play::Engine;
use fourfold::{Cancel, Limits, Status};
use fourfold_web::{Caller, InPlace};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Deserialize;

use crate::failure::{Failure, FourfoldCode};

/// What an address cannot hold as it is. A caller may write these plainly, as one does in a browser.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>').add(b'`');

/// A solver with its books and its memory. Any number of threads may use one at the same time.
#[derive(Debug)]
pub struct FourfoldSolver {
    app: InPlace,
    /// The flag of every call since the last cancellation.
    cancel: Mutex<Cancel>,
    calls_under_way: AtomicUsize,
}

/// Takes a call off the count however it ends.
struct Counted<'a>(&'a AtomicUsize);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl FourfoldSolver {
    pub(crate) fn new(app: InPlace) -> Self {
        Self { app, cancel: Mutex::default(), calls_under_way: AtomicUsize::new(0) }
    }

    pub(crate) fn width(&self) -> usize {
        self.app.settings().size.width()
    }

    pub(crate) fn score(&self, position: &str) -> Result<Score, Failure> {
        self.search(position, Search::score)
    }

    pub(crate) fn column_scores(&self, position: &str) -> Result<PerColumn<Option<Score>>, Failure> {
        self.search(position, Search::column_scores)
    }

    pub(crate) fn best_move(&self, position: &str) -> Result<Column, Failure> {
        self.search(position, Search::best_move)
    }

    pub(crate) fn engine_move(&self, position: &str, engine: &str, seed: u64) -> Result<i32, Failure> {
        #[derive(Deserialize)]
        struct Move {
            column: i32,
        }

        // The API has one status for all bad input, and takes no name at all for `perfect`.
        engine.parse::<Engine>().map_err(|cause| Failure::bad("engine", cause))?;
        if self.read(position)?.status() != Status::Playing {
            return Err(SolveError::GameOver.into());
        }
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("moves", position), ("engine", engine), ("seed", &seed.to_string())])
            .finish();
        let answer = self.ask(&format!("connect4/move?{query}"), None)?;
        Ok(serde_json::from_str::<Move>(&answer).map_err(Failure::failed)?.column)
    }

    /// `request` is what follows `/api/` in an address, or the whole path.
    pub(crate) fn ask(&self, request: &str, body: Option<&str>) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct Refusal {
            error: String,
        }

        let route = request.trim_start_matches('/').trim_start_matches("api/");
        let url = format!("/api/{}", utf8_percent_encode(route, ESCAPED));
        let reply = self.call(|caller| Ok(self.app.answer(url, body.map(str::to_owned), caller)))?;
        let code = match reply.status {
            200 => return Ok(reply.text.trim_end().to_owned()),
            400..500 => FourfoldCode::FourfoldBadArgument,
            _ => FourfoldCode::FourfoldFailed,
        };
        Err(Failure::new(code, serde_json::from_str::<Refusal>(&reply.text).map_err(Failure::failed)?.error))
    }

    pub(crate) fn cancel(&self) {
        mem::take(&mut *self.lock_cancel()).cancel();
    }

    fn read(&self, position: &str) -> Result<Position, Failure> {
        let given = Form::default().with_rules(self.app.settings().rules()).read(position);
        Ok(given.map_err(|cause| Failure::bad("position", cause))?.moves.position())
    }

    fn search<'a, T>(
        &'a self,
        position: &str,
        question: impl FnOnce(&mut Search<'a>, Position) -> Result<T, SolveError>,
    ) -> Result<T, Failure> {
        let position = self.read(position)?;
        self.call(|caller| {
            let limits = Limits::none().with_time(self.app.settings().time_limit);
            let search = self.app.connect4().search(limits.with_cancel(caller.cancel.clone()));
            Ok(question(&mut if caller.is_alone { search } else { search.single_threaded() }, position)?)
        })
    }

    fn call<T>(&self, work: impl FnOnce(&Caller) -> Result<T, Failure>) -> Result<T, Failure> {
        let is_alone = self.calls_under_way.fetch_add(1, Relaxed) == 0;
        let _counted = Counted(&self.calls_under_way);
        let caller = Caller { cancel: self.lock_cancel().clone(), is_alone };
        let result = work(&caller);
        if caller.cancel.is_cancelled() {
            return Err(Failure::new(FourfoldCode::FourfoldCancelled, "the call was cancelled"));
        }
        result
    }

    fn lock_cancel(&self) -> MutexGuard<'_, Cancel> {
        self.cancel.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
