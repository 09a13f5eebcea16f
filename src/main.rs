//! The `ttt-stats` program.

fn main() -> std::process::ExitCode {
    ttt_stats::run_command_line()
}
