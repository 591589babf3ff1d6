//! `glue MODULE FOLDER` does what `wasm-bindgen --target web` does.
//!
//! The wasm-bindgen tool must have exactly the version of the crate. Sharing one `Cargo.lock` ensures that.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: glue MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.out_name("gridsolve").generate(folder)?)
}
