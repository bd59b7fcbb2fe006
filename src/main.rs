//! The `scenario` command.

fn main() -> std::process::ExitCode {
    scenario::main()
}
