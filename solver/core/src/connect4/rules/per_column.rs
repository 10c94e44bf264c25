//! A value for each column of a board.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Serialize, Serializer};

use super::column::Column;
use super::size::Size;

/// A value for each column, from the left. It is a slice that needs no allocation.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Vec<T>", inline))]
#[cfg_attr(feature = "schema", schemars(bound = "T: schemars::JsonSchema"))]
#[cfg_attr(feature = "schema", schemars(extend("minItems" = 4, "maxItems" = 12)))]
pub struct PerColumn<T> {
    values: [T; Size::MAX_WIDTH],
    size: Size,
}

impl<T: Copy> PerColumn<T> {
    /// `value` for every column.
    pub fn filled(size: Size, value: T) -> Self {
        Self { values: [value; Size::MAX_WIDTH], size }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// What `change` makes of each value.
    pub fn map<U: Copy>(&self, mut change: impl FnMut(T) -> U) -> PerColumn<U> {
        let mut changed = PerColumn::filled(self.size, change(self.values[0]));
        changed.iter_mut().zip(self.iter()).skip(1).for_each(|(new, &old)| *new = change(old));
        changed
    }

    /// Each column with its value, from the left.
    pub fn by_column(&self) -> impl Iterator<Item = (Column, T)> + use<T> {
        self.size.columns().zip(self.values)
    }
}

impl<T> Deref for PerColumn<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values[..self.size.width()]
    }
}

impl<T> DerefMut for PerColumn<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[..self.size.width()]
    }
}

impl<T: PartialEq> PartialEq for PerColumn<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for PerColumn<T> {}

impl<T: fmt::Debug> fmt::Debug for PerColumn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize> Serialize for PerColumn<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}
