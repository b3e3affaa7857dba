//! The `heroboard-server` program.

fn main() -> std::process::ExitCode {
    heroboard_server::cli::run()
}
