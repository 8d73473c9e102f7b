fn main() {
    // These folders are embedded in the binary, and Cargo cannot tell that a file was added to one.
    println!("cargo::rerun-if-changed=sketches");
    println!("cargo::rerun-if-changed=docs/gallery");
}
