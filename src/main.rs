//! The `slidesaw` program.

fn main() -> std::process::ExitCode {
    slidesaw::main()
}
