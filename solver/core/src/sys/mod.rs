//! Everything `unsafe`, behind safe functions: vector instructions, prefetching and mapped memory.

#![allow(unsafe_code)]

mod memory;

pub(crate) use self::memory::map_file;
