//! The functions of the C library. Their comments become those of `include/fourfold.h`.

#![allow(unsafe_code)]
#![expect(
    clippy::missing_safety_doc,
    reason = "the top of the header says it once: pointers are null or valid"
)]

mod failure;
mod options;
mod pointers;
mod solver;

use std::ffi::{CString, c_char, c_int};
use std::ptr;

pub use self::failure::FourfoldCode;
use self::failure::{Failure, as_code, as_json, guarded};
use self::pointers::{non_null, solver_at, text_at};
pub use self::solver::FourfoldSolver;

/// The score of a column that cannot be played.
pub const FOURFOLD_ILLEGAL: c_int = -128;

/// Makes a solver. `options_json` is a JSON object, or NULL for the defaults.
/// It returns NULL on failure, and `fourfold_last_error` then says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_new(options_json: *const c_char) -> *mut FourfoldSolver {
    let made = guarded(|| {
        // SAFETY: the caller vouches for the pointer.
        let json = (!options_json.is_null()).then(|| unsafe { text_at(options_json, "options_json") });
        options::read(json.transpose()?.unwrap_or("{}")).map(FourfoldSolver::new)
    });
    made.map_or(ptr::null_mut(), |solver| Box::into_raw(Box::new(solver)))
}

/// Writes the exact score of a position. It is above 0 if the side to move wins, and the sooner, the higher.
/// It returns `FOURFOLD_OK`, or else an error code and writes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_score(
    solver: *mut FourfoldSolver,
    position: *const c_char,
    score: *mut c_int,
) -> c_int {
    // SAFETY: the caller vouches for the pointers.
    as_code(|| unsafe {
        let (solver, position) = (solver_at(solver)?, text_at(position, "position")?);
        non_null(score, "score")?.write(solver.score(position)?.get().into());
        Ok(())
    })
}

/// Writes the score that each column gives the side to move, or `FOURFOLD_ILLEGAL` where it cannot play.
/// `count` is the length of `scores`, and at least the number of columns. It returns as `fourfold_score` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_column_scores(
    solver: *mut FourfoldSolver,
    position: *const c_char,
    scores: *mut c_int,
    count: usize,
) -> c_int {
    // SAFETY: the caller vouches for the pointers, and for room for `count` scores.
    as_code(|| unsafe {
        let (solver, position) = (solver_at(solver)?, text_at(position, "position")?);
        let (scores, width) = (non_null(scores, "scores")?, solver.width());
        if count < width {
            return Err(Failure::bad("count", format!("it is {count}, and the board has {width} columns")));
        }
        for (index, score) in solver.column_scores(position)?.iter().enumerate() {
            scores.add(index).write(score.map_or(FOURFOLD_ILLEGAL, |score| score.get().into()));
        }
        Ok(())
    })
}

/// Writes a column, from 1, that is proven to be best. It returns as `fourfold_score` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_best_move(
    solver: *mut FourfoldSolver,
    position: *const c_char,
    column: *mut c_int,
) -> c_int {
    // SAFETY: the caller vouches for the pointers.
    as_code(|| unsafe {
        let (solver, position) = (solver_at(solver)?, text_at(position, "position")?);
        non_null(column, "column")?.write(solver.best_move(position)?.number() as c_int);
        Ok(())
    })
}

/// Writes the column, from 1, that an engine plays, such as "level:5". The same `seed` repeats its choices.
/// An engine that runs out of time guesses. It returns as `fourfold_score` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_move(
    solver: *mut FourfoldSolver,
    position: *const c_char,
    engine: *const c_char,
    seed: u64,
    column: *mut c_int,
) -> c_int {
    // SAFETY: the caller vouches for the pointers.
    as_code(|| unsafe {
        let (solver, position) = (solver_at(solver)?, text_at(position, "position")?);
        non_null(column, "column")?.write(solver.engine_move(position, text_at(engine, "engine")?, seed)?);
        Ok(())
    })
}

/// Answers a request of the JSON API, such as "connect4/move?moves=44&engine=level:5".
/// It never returns NULL: a failure is {"error":"..."}. Give the answer to `fourfold_free_string`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_ask(solver: *mut FourfoldSolver, request: *const c_char) -> *mut c_char {
    // SAFETY: the caller vouches for the pointers.
    as_json(|| unsafe { solver_at(solver)?.ask(text_at(request, "request")?, None) })
}

/// As `fourfold_ask`, for the routes that take the text of a file as their `body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_post(
    solver: *mut FourfoldSolver,
    request: *const c_char,
    body: *const c_char,
) -> *mut c_char {
    // SAFETY: the caller vouches for the pointers.
    as_json(|| unsafe { solver_at(solver)?.ask(text_at(request, "request")?, Some(text_at(body, "body")?)) })
}

/// Makes the calls of this solver that are under way, on any thread, fail soon. Later calls work as usual.
/// It does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_cancel(solver: *mut FourfoldSolver) {
    // SAFETY: the caller vouches for the pointer.
    if let Some(solver) = unsafe { solver.as_ref() } {
        solver.cancel();
    }
}

/// Says why this thread's last failed call failed, or is empty if none has.
/// The text belongs to the library, and lasts until another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_last_error() -> *const c_char {
    failure::last_message()
}

/// The version of the library, such as "1.2.3". The text belongs to the library.
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Frees an answer of `fourfold_ask` or `fourfold_post`, which must be unchanged. It does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_free_string(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: the caller vouches that `as_json` made it.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// Frees a solver, once none of its calls is under way. It does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_free(solver: *mut FourfoldSolver) {
    if !solver.is_null() {
        // SAFETY: the caller vouches that `fourfold_new` made it, and that nothing uses it.
        drop(unsafe { Box::from_raw(solver) });
    }
}
