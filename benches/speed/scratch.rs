//! Runs commands in a scratch folder and measures them.
//!
//! A command is given as one line, which is split at blanks. In it, `ttt-stats` stands for our
//! build, `@name` for a file in the benchmark's own folder, and `./name` for a file in the scratch
//! folder.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

/// The start of a command that plays games and writes next to nothing.
pub const PLAY_ONLY: &str = "ttt-stats run --seed 1 --no-rows --no-chart";

/// The path of a file in the benchmark's own folder.
pub fn benchmark_file(name: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    project.join("benches/speed").join(name)
}

/// A temporary folder in which commands are run.
pub struct ScratchFolder(TempDir);

impl ScratchFolder {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder"))
    }

    /// Runs a command, and returns whether it succeeded.
    pub fn try_run(&self, line: &str) -> bool {
        let status = self.command(line).status();
        status.is_ok_and(|status| status.success())
    }

    /// Runs a command, and returns its wall time in seconds.
    pub fn time(&self, line: &str) -> f64 {
        self.time_together(&[line])
    }

    /// Runs several commands at once, and returns the seconds until all have ended.
    pub fn time_together(&self, lines: &[&str]) -> f64 {
        let start = Instant::now();
        let mut children: Vec<Child> = Vec::new();
        for line in lines {
            children.push(self.command(line).spawn().expect(line));
        }
        for (mut child, line) in children.into_iter().zip(lines) {
            let status = child.wait().expect(line);
            assert!(status.success(), "`{line}` failed");
        }
        start.elapsed().as_secs_f64()
    }

    /// Runs a command, and returns what it prints.
    pub fn printed(&self, line: &str) -> String {
        output_of(&mut self.command(line))
    }

    /// Runs a command, and returns the number that it prints.
    pub fn printed_number(&self, line: &str) -> f64 {
        self.printed(line).trim().parse().expect(line)
    }

    /// Runs a command with a `last_argument` that may hold blanks, and returns the JSON it prints.
    pub fn printed_json(&self, line: &str, last_argument: &str) -> serde_json::Value {
        let output = output_of(self.command(line).arg(last_argument));
        serde_json::from_str(&output).expect(line)
    }

    /// Runs a command, and returns the most memory that it held. This needs GNU time.
    pub fn peak_mebibytes(&self, line: &str) -> Option<f64> {
        if !self.try_run(&format!("time -f %M -o peak {line}")) {
            return None;
        }
        let report = std::fs::read_to_string(self.0.path().join("peak")).ok()?;
        let kibibytes: f64 = report.trim().parse().ok()?;
        Some(kibibytes / 1024.0)
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace().map(|word| self.expand(word));
        let mut command = Command::new(words.next().expect("a program"));
        command
            .args(words)
            .current_dir(&self.0)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// What a word of a command line stands for.
    fn expand(&self, word: &str) -> PathBuf {
        if word == "ttt-stats" {
            env!("CARGO_BIN_EXE_ttt-stats").into()
        } else if let Some(name) = word.strip_prefix('@') {
            benchmark_file(name)
        } else if word.starts_with("./") {
            self.0.path().join(word)
        } else {
            word.into()
        }
    }
}

fn output_of(command: &mut Command) -> String {
    match command.stdout(Stdio::piped()).output() {
        Ok(output) => String::from_utf8_lossy(&output.stdout).into_owned(),
        Err(error) => panic!("{command:?} cannot be run: {error}"),
    }
}
