//! An empty working folder to run the program in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ttt-stats");

/// After this long, what has not happened is a failure.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sandbox(TempDir);

/// A process that ends with the test, however that ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .timeout(PATIENCE)
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text),
            "no {text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, text: &str) {
        assert!(
            self.status == Some(status) && self.err.contains(text) && self.out.is_empty(),
            "no {text:?} in {self:?}"
        );
    }

    /// A run that could not write still prints its table.
    #[cfg(unix)]
    #[track_caller]
    pub fn fails_after_the_games(self, text: &str) {
        assert!(
            self.status == Some(1) && self.err.contains(text) && !self.out.contains("Wrote"),
            "{self:?}"
        );
        self.says("; seed ").says("95% interval");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into())
            .collect();
        names.sort();
        names
    }

    /// Every file with its content.
    pub fn snapshot(&self) -> Vec<(String, Vec<u8>)> {
        self.names()
            .into_iter()
            .map(|name| (name.clone(), self.read(&name)))
            .collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace());
        self.confine(command)
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let folder = std::path::Path::new(PROGRAM).parent().unwrap().display();
        let mut command = Command::new("sh");
        command.args(["-c", script]).env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        );
        Ran::of(self.confine(command), "")
    }

    /// The command on a system that fails as faults.c describes.
    #[cfg(target_os = "linux")]
    pub fn faulty(&self, fault: &str, arguments: &str) -> Command {
        static LIBRARY: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            let library = concat!(env!("CARGO_TARGET_TMPDIR"), "/faults.so");
            let (source, own) = (
                concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/faults.c"),
                format!("{library}.{}", std::process::id()),
            );
            assert!(
                Command::new("cc")
                    .args(["-shared", "-fPIC", "-o", &own, source, "-ldl"])
                    .status()
                    .unwrap()
                    .success()
            );
            fs::rename(own, library).unwrap();
            library.to_owned()
        });
        let mut command = self.command(arguments);
        command.env("LD_PRELOAD", &*LIBRARY).env("FAULT", fault);
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.command(arguments), input)
    }

    fn confine(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.0)
            .env("TTT_STATS_DATA_DIR", self.path("data"))
            .env("NO_COLOR", "1");
        command
    }
}

/// A summary of version 1 may have gained keys since it was stored.
#[track_caller]
pub fn assert_holds_all_of(document: &Value, stored: &str) {
    let stored: Value = serde_json::from_str(stored).unwrap();
    stored
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&document[key], value, "{key}"));
}

/// One key of every entry of `fields`.
pub fn column(document: &Value, key: &str) -> Vec<Value> {
    document["fields"]
        .as_array()
        .unwrap()
        .iter()
        .map(|field| field[key].clone())
        .collect()
}

/// The rows of a reference table, each with its first five columns as BOARD and PAIRING flags.
pub fn reference(table: &'static str) -> Vec<(String, Vec<&'static str>)> {
    let row = |line: &'static str| {
        let cells: Vec<&str> = line.split('\t').collect();
        let rule = if cells[2] == "1" { "--at-least" } else { "" };
        (
            format!(
                "--size {} --win {} {rule} --x {} --o {}",
                cells[0], cells[1], cells[3], cells[4]
            ),
            cells[5..].to_vec(),
        )
    };
    table.lines().skip(1).map(row).collect()
}
