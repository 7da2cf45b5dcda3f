//! Runs wasm-bindgen: `web-bindgen MODULE FOLDER`.
//!
//! The tool must have the very version of the `wasm-bindgen` crate, and here `Cargo.lock` sees to that.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: web-bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
