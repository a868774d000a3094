//! Remakes the solver's weights. `docs/solvers.md` has the command.

fn main() -> std::io::Result<()> {
    slidesaw::solver::training::main()
}
