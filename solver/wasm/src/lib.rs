//! What a worker calls: the web app as a function, and the book as it arrives.

#![cfg(target_family = "wasm")]

use std::time::Duration;

use fourfold::connect4::sized::{Book, Download, Solver};
use fourfold::{Cancel, crab};
use fourfold_web::{Caller, InPlace, Settings};
use wasm_bindgen::prelude::*;

const BOOK_NAME: &str = "built-in";

/// The solvers of one worker, and the books that they have so far.
#[wasm_bindgen]
pub struct Solvers {
    memory: u64,
    time_limit: Duration,
    download: Option<Download>,
    hard_positions: Option<Book>,
    crab_table: Option<crab::Table>,
    /// Made by the first request, so that it has the books.
    app: Option<InPlace>,
}

/// A response, at the end of any redirects.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// Its path and query.
    pub url: String,
    /// As in HTTP.
    pub status: u16,
    /// A page, JSON or an asset.
    pub text: String,
}

#[wasm_bindgen]
impl Solvers {
    /// With `memory` bytes for each Connect Four table, and no search longer than `seconds`.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: u32, seconds: u32) -> Self {
        // A panic then has its message, and a bare trap is a failed allocation.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Self {
            memory: memory.into(),
            time_limit: Duration::from_secs(seconds.into()),
            download: None,
            hard_positions: None,
            crab_table: None,
            app: None,
        }
    }

    /// Takes the `piece` at byte `at` of an opening book of `len` bytes, or without `at` the whole book of
    /// hard positions. Returns what is wrong with it, if anything.
    pub fn add(&mut self, at: Option<usize>, piece: Vec<u8>, len: usize) -> Option<String> {
        let added = match (at, &self.download) {
            (None, _) => Book::from_bytes(BOOK_NAME, piece).map(|book| {
                self.hard_positions = Some(book);
                self.app = None;
            }),
            (Some(at), Some(download)) => download.add(at, &piece),
            (Some(_), None) => Download::begin(BOOK_NAME, &piece, len).map(|begun| {
                self.download = Some(begun);
                self.app = None;
            }),
        };
        added.err().map(|damage| damage.to_string())
    }

    /// Takes Connect Crab's opening table. Returns what is wrong with it, if anything.
    #[wasm_bindgen(js_name = addCrab)]
    pub fn add_crab(&mut self, bytes: Vec<u8>) -> Option<String> {
        let added = crab::Table::from_bytes(BOOK_NAME, bytes).map(|table| {
            self.crab_table = Some(table);
            self.app = None;
        });
        added.err().map(|damage| damage.to_string())
    }

    /// Answers a `GET` of a path and its query, or with a `body` a `POST`, as `solver serve` would.
    pub fn answer(&mut self, url: String, body: Option<String>) -> Reply {
        // The worker is then started again with less memory.
        let app = self.app.take().or_else(|| self.new_app()).unwrap_or_else(|| std::process::abort());
        let caller = Caller { cancel: Cancel::new(), is_alone: true };
        let fourfold_web::Reply { url, status, text } = app.answer(url, body, &caller);
        self.app = Some(app);
        Reply { url, status, text }
    }

    fn new_app(&self) -> Option<InPlace> {
        let books = [self.download.as_ref().map(Download::book), self.hard_positions.clone()];
        let connect4 =
            Solver::builder().books(books.into_iter().flatten()).memory(self.memory).build().ok()?;
        let crab = crab::Solver::builder().memory(self.memory / 2).build().ok()?;
        let crab = crab.with_tables(self.crab_table.clone()).ok()?;
        let mut settings = Settings::default();
        settings.time_limit = self.time_limit;
        settings.monte_carlo_memory = self.memory / 2;
        Some(InPlace::new(connect4, crab, settings))
    }
}

/// For the build: the path of every page.
#[wasm_bindgen]
pub fn pages() -> Vec<String> {
    InPlace::PAGES.iter().map(|&path| path.to_owned()).collect()
}

/// For the build: where each of the [pieces](Book::pieces) of `book` starts.
#[wasm_bindgen]
pub fn cuts(book: Vec<u8>, depth: usize, bytes: usize) -> Result<Vec<usize>, JsError> {
    Ok(Book::from_bytes(BOOK_NAME, book)?.pieces(depth, bytes).iter().map(|piece| piece.start).collect())
}
