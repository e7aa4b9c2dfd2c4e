//! Writes the JavaScript glue for a WebAssembly file.
//!
//! wasm-bindgen's generator must have the very version of its library. Built from the same lock
//! file it always has, and nobody needs to install it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bindgen WASM FOLDER".into()) };
    Bindgen::new()
        .input_path(wasm)
        .out_name("merels")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
