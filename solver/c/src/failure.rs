//! How a failure reaches C: as a code or as JSON, with its message kept for the thread.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fourfold::connect4::sized::SolveError;

/// What a function that returns an `int` says. Later versions may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum FourfoldCode {
    /// The answer is written.
    FourfoldOk = 0,
    /// A pointer is null, or a position, an engine or a count is bad.
    FourfoldBadArgument = 1,
    /// There is no move to play.
    FourfoldGameOver = 2,
    /// The solver's time limit came before the proof.
    FourfoldTimedOut = 3,
    /// `fourfold_cancel` stopped the call.
    FourfoldCancelled = 4,
    /// A book is damaged, or the library has a fault.
    FourfoldFailed = 5,
}

#[derive(Debug)]
pub(crate) struct Failure {
    code: FourfoldCode,
    message: String,
}

thread_local! {
    static LAST_MESSAGE: RefCell<CString> = RefCell::default();
}

impl Failure {
    pub(crate) fn new(code: FourfoldCode, message: impl Display) -> Self {
        // C would take a zero for the end, and an option in JSON can hold one.
        Self { code, message: message.to_string().replace('\0', r"\0") }
    }

    /// `cause`, found in the argument or option `name`.
    pub(crate) fn bad(name: &str, cause: impl Display) -> Self {
        Self::new(FourfoldCode::FourfoldBadArgument, format_args!("bad {name}: {cause}"))
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::new(FourfoldCode::FourfoldFailed, cause)
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref().copied()).unwrap_or("a panic");
        Self::failed(format_args!("a fault in Fourfold: {text}"))
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::GameOver => Self::new(FourfoldCode::FourfoldGameOver, error),
            SolveError::Stopped { bounds, .. } => Self::new(
                FourfoldCode::FourfoldTimedOut,
                format_args!("the time_limit ran out; the score is from {} to {}", bounds.low, bounds.high),
            ),
            _ => Self::failed(error),
        }
    }
}

/// Does `work`. A panic in it becomes a failure, and the message of any failure is kept.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    // The solvers share only atomic entries, and locks that they take even after a panic.
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| Err(Failure::of_panic(&*cause)));
    // A call from a destructor may come after the thread's own storage is gone.
    result.inspect_err(|failure| _ = LAST_MESSAGE.try_with(|last| last.replace(c_string(&failure.message))))
}

pub(crate) fn as_code(work: impl FnOnce() -> Result<(), Failure>) -> c_int {
    guarded(work).map_or_else(|failure| failure.code, |()| FourfoldCode::FourfoldOk) as c_int
}

pub(crate) fn as_json(work: impl FnOnce() -> Result<String, Failure>) -> *mut c_char {
    let json =
        guarded(work).unwrap_or_else(|failure| serde_json::json!({ "error": failure.message }).to_string());
    c_string(&json).into_raw()
}

pub(crate) fn last_message() -> *const c_char {
    LAST_MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Neither JSON nor a failure's message holds a zero.
fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_failure() {
        let count = 3;
        assert_eq!(as_code(|| panic!("{count} too many")), FourfoldCode::FourfoldFailed as c_int);
        // SAFETY: the text lasts until the next failure.
        assert_eq!(unsafe { CStr::from_ptr(last_message()) }, c"a fault in Fourfold: 3 too many");

        let json = as_json(|| panic!("a \"zero\": \0"));
        // SAFETY: `as_json` made it.
        let json = unsafe { CString::from_raw(json) };
        assert_eq!(&*json, cr#"{"error":"a fault in Fourfold: a \"zero\": \\0"}"#);
    }
}
