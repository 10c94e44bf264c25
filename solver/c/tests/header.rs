//! The header is made from the source. It is kept in the repository so that building needs no generator.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_root_or_default(folder);
    let header = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs")).generate();
    let has_changed = header.unwrap().write_to_file(folder.join("include/fourfold.h"));
    assert!(!has_changed, "include/fourfold.h was out of date; commit what is there now");
}
