//! Where searches run: on a server's threads, or under WebAssembly on the caller's.

#[cfg(target_family = "wasm")]
mod caller;
#[cfg(not(target_family = "wasm"))]
mod threads;

#[cfg(target_family = "wasm")]
pub(crate) use self::caller::Pool;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::threads::Pool;
