//! The `merels` program.

fn main() -> std::process::ExitCode {
    merels::cli::run(std::env::args_os()).into()
}
