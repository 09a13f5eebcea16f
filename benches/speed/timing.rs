//! Runs commands in a scratch folder and times them.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 7;

pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder"))
    }

    /// The first word is the program; `ttt-stats` is our build, and `@name` a file of the benchmark.
    fn command(&self, line: &str) -> Command {
        let mut words = line
            .split_whitespace()
            .map(|word| match word.strip_prefix('@') {
                Some(name) => Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join("benches/speed")
                    .join(name),
                None if word == "ttt-stats" => env!("CARGO_BIN_EXE_ttt-stats").into(),
                None if word.starts_with("./") => self.0.path().join(word),
                None => word.into(),
            });
        let mut command = Command::new(words.next().expect("a program"));
        command
            .args(words)
            .current_dir(&self.0)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub fn works(&self, line: &str) -> bool {
        self.command(line)
            .status()
            .is_ok_and(|status| status.success())
    }

    /// The wall time of all `lines`, started at once.
    pub fn seconds(&self, lines: &[&str]) -> f64 {
        let start = Instant::now();
        let children: Vec<_> = lines
            .iter()
            .map(|line| self.command(line).spawn().expect(line))
            .collect();
        for (mut child, line) in children.into_iter().zip(lines) {
            assert!(child.wait().expect(line).success(), "`{line}` failed");
        }
        start.elapsed().as_secs_f64()
    }

    /// The number that the command prints.
    pub fn reported(&self, line: &str) -> f64 {
        let output = self
            .command(line)
            .stdout(Stdio::piped())
            .output()
            .expect(line);
        String::from_utf8_lossy(&output.stdout)
            .trim()
            .parse()
            .expect(line)
    }

    /// What the command prints, with one `last` argument that may hold blanks.
    pub fn json(&self, line: &str, last: &str) -> serde_json::Value {
        let output = self
            .command(line)
            .arg(last)
            .stdout(Stdio::piped())
            .output()
            .expect(line);
        serde_json::from_slice(&output.stdout).expect(line)
    }

    /// None without GNU time.
    pub fn peak_mebibytes(&self, line: &str) -> Option<f64> {
        self.works(&format!("time -f %M -o peak {line}"))
            .then_some(())?;
        let kibibytes: f64 = std::fs::read_to_string(self.0.path().join("peak"))
            .ok()?
            .trim()
            .parse()
            .ok()?;
        Some(kibibytes / 1024.0)
    }
}

/// The medians of two measurements that take turns, so that both meet the same noise.
pub fn alternate(first: impl Fn() -> f64, second: impl Fn() -> f64) -> (f64, f64) {
    let (firsts, seconds) = (0..ROUNDS).map(|_| (first(), second())).unzip();
    (median(firsts), median(seconds))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
