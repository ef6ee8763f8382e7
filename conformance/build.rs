//! `include_dir!` cannot tell Cargo which files it embeds.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=java");
}
