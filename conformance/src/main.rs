//! `nio-conform`: checks a selector against the specification.

fn main() -> std::process::ExitCode {
    nio_conformance::cli::main()
}
