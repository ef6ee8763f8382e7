//! rstest makes a test of each scenario file as it compiles, so a new file must rebuild the tests.

fn main() {
    for folder in ["conformance/scenarios", "tests/recorded", "tests/regressions"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
