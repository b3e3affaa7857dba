//! The `heroboard` program.

fn main() -> std::process::ExitCode {
    heroboard_client::run()
}
