fn main() {
    // The folder is embedded in the binary, and Cargo cannot tell that a file was added to it.
    println!("cargo::rerun-if-changed=sketches");
}
