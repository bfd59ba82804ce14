//! Indexes the standard library.

#[path = "tests/support/index.rs"]
mod index;

fn main() {
    println!("cargo::rerun-if-changed=stdlib");
    let stdlib = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("stdlib");
    let text = index::render(&stdlib).replace("\"../../stdlib", &format!("\"{}", stdlib.display()));
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/index.rs", text).unwrap();
}
