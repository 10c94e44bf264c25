//! Opening books and Crab tables: copied, or with `mmap=True` mapped.

use std::error::Error;
use std::path::Path;

use fourfold::connect4::sized::{Book, BookError};
use fourfold::crab::{Table, TableError};
use fourfold_terminal::set_aside_message;
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

pub(crate) fn mapped_book(path: &Path) -> Result<Book, BookError> {
    Ok(Book::map(path)?.set_aside_if_overwritten(warn_set_aside))
}

pub(crate) fn crab_table(path: &Path, mmap: bool) -> Result<Table, TableError> {
    if mmap { Ok(Table::map(path)?.set_aside_if_overwritten(warn_set_aside)) } else { Table::open(path) }
}

/// It may be called on a worker thread, where no caller could catch a warning that the filters make an error.
fn warn_set_aside(error: impl Error) {
    Python::attach(|py| {
        let warning = (set_aside_message(&error), py.get_type::<PyRuntimeWarning>());
        if let Err(raised) = py.import("warnings").and_then(|warnings| warnings.call_method1("warn", warning))
        {
            raised.write_unraisable(py, None);
        }
    });
}
