fn main() {
    // These folders are embedded in the binary, and Cargo cannot tell that a file was added to one.
    println!("cargo::rerun-if-changed=sketches");
    println!("cargo::rerun-if-changed=docs/gallery");
    #[cfg(feature = "web")]
    if let Err(error) = web::build_runtime() {
        println!("cargo::error=The runtime for web pages cannot be built: {error}");
    }
}

/// Builds this crate again as WebAssembly, for `src/web/runtime.rs` to embed.
#[cfg(feature = "web")]
mod web {
    use std::env::var_os;
    use std::error::Error;
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use wasm_bindgen_cli_support::Bindgen;

    const TARGET: &str = "wasm32-unknown-unknown";

    type Result<T> = std::result::Result<T, Box<dyn Error>>;

    pub fn build_runtime() -> Result<()> {
        for path in ["src", "docs/language.md", "Cargo.toml", "Cargo.lock"] {
            println!("cargo::rerun-if-changed={path}");
        }
        println!("cargo::rerun-if-env-changed=SKETCH_WASM_DIR");
        let out = PathBuf::from(var_os("OUT_DIR").ok_or("Cargo gave no OUT_DIR")?);
        // Builds for several profiles or systems can share one folder.
        let wasm = compile(&var_os("SKETCH_WASM_DIR").map_or(out.join("wasm"), PathBuf::from))?;
        let packed = out.join("sketch.wasm.zst");
        let time = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        if time(&packed) < time(&wasm) {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(&wasm).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
            let mut output = bindgen.generate_output()?;
            fs::write(out.join("sketch.js"), output.js())?;
            // Browsers unpack gzip themselves, but that would make each page a third larger.
            fs::write(packed, zstd::bulk::compress(&output.wasm_mut().emit_wasm(), 19)?)?;
        }
        Ok(())
    }

    /// `tools/with-wasm` may name another compiler, and a setting for it.
    fn compile(folder: &Path) -> Result<PathBuf> {
        let rustc = var_os("SKETCH_WASM_RUSTC").or(var_os("RUSTC")).ok_or("Cargo gave no RUSTC")?;
        let library = Command::new(&rustc).args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
        if !Path::new(String::from_utf8(library)?.trim()).is_dir() {
            return Err(format!("Rust lacks a target. Run `rustup target add {TARGET}`, and build again.").into());
        }
        let mut flags = vec!["-Ctarget-feature=+simd128".to_owned(), "-Clink-arg=-zstack-size=16777216".to_owned()];
        // The paths in panic messages would put the builder's name in every page.
        let homes = [var_os("HOME").or(var_os("USERPROFILE")), var_os("CARGO_HOME")];
        flags.extend(homes.into_iter().flatten().map(|home| format!("--remap-path-prefix={}=~", home.display())));
        let status = Command::new(var_os("CARGO").ok_or("Cargo gave no CARGO")?)
            .args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--no-default-features", "--profile=web"])
            .args(["--target", TARGET, "--target-dir"])
            .arg(folder)
            .args(var_os("SKETCH_WASM_CONFIG").into_iter().flat_map(|config| ["--config".into(), config]))
            .env("RUSTC", rustc)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .env_remove("RUSTC_BOOTSTRAP")
            .status()?;
        status
            .success()
            .then(|| folder.join(TARGET).join("web/sketch.wasm"))
            .ok_or_else(|| "its compiler failed.".into())
    }
}
