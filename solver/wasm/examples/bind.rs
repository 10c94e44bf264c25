//! Writes the JavaScript bindings of the module: `bind MODULE FOLDER`.
//!
//! It does what the `wasm-bindgen` command does, in the version of `Cargo.lock`, which must be the
//! module's own.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("give the module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("module").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)
}
