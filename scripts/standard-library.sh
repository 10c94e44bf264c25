# shellcheck shell=bash
# Sourced by the scripts that build for another system.

# Has Cargo build the standard library of the target $1, if this Rust has only its source.
provide_standard_library() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust ]] ||
        { echo "error: this Rust cannot build for $1; run: rustup target add $1" >&2 && exit 1; }
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
}
