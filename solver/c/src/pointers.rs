//! The checks that can be made of a pointer from C.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use crate::failure::Failure;
use crate::solver::FourfoldSolver;

pub(crate) fn non_null<T>(pointer: *mut T, name: &str) -> Result<NonNull<T>, Failure> {
    NonNull::new(pointer).ok_or_else(|| Failure::bad(name, "it is null"))
}

/// # Safety
/// `solver` is null, or came from `fourfold_new` and is not freed during `'a`.
pub(crate) unsafe fn solver_at<'a>(solver: *mut FourfoldSolver) -> Result<&'a FourfoldSolver, Failure> {
    // SAFETY: as above. No function borrows a solver mutably.
    non_null(solver, "solver").map(|solver| unsafe { solver.as_ref() })
}

/// # Safety
/// `text` is null, or ends in a zero and stays as it is during `'a`.
pub(crate) unsafe fn text_at<'a>(text: *const c_char, name: &str) -> Result<&'a str, Failure> {
    non_null(text.cast_mut(), name)?;
    // SAFETY: as above.
    let bytes = unsafe { CStr::from_ptr(text) };
    bytes.to_str().map_err(|_| Failure::bad(name, "it is not UTF-8"))
}
