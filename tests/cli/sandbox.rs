//! An empty working folder to run the program in, and assertions on what it prints and leaves.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// The path of the program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ttt-stats");

/// A test fails if what it waits for has not happened after this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The name and the content of every file in a folder, sorted by name.
pub type Snapshot = Vec<(String, Vec<u8>)>;

/// A temporary working folder, which is removed when the test ends.
pub struct Sandbox(TempDir);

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

    /// The sorted names of all that is in the folder, hidden files included.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into())
            .collect();
        names.sort();
        names
    }

    /// Every file with its content.
    pub fn snapshot(&self) -> Snapshot {
        self.names()
            .into_iter()
            .map(|name| (name.clone(), self.read(&name)))
            .collect()
    }

    /// Asserts that the folder holds these files with these bytes, and nothing else.
    #[track_caller]
    pub fn assert_files_are(&self, expected: &Snapshot) {
        let expected_names: Vec<&str> = expected.iter().map(|(name, _)| name.as_str()).collect();
        assert_eq!(self.names(), expected_names);
        for (name, content) in expected {
            // `assert_eq!` would print every byte of both files.
            assert!(self.read(name) == *content, "{name} differs");
        }
    }

    /// Runs the program to its end with empty input. The arguments are split at white space.
    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// Runs the program with `--format json`, and parses what it prints.
    #[track_caller]
    pub fn run_json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --format json")).json()
    }

    /// Runs the program to its end with `input` as its standard input.
    pub fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.command(arguments), input)
    }

    /// The command that runs the program in this folder. The arguments are split at white space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.command_in_folder(PROGRAM);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs a script with `sh`, in which `ttt-stats` is the program under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let program_folder = std::path::Path::new(PROGRAM).parent().unwrap();
        let inherited_path = std::env::var("PATH").unwrap();
        let search_path = format!("{}:{inherited_path}", program_folder.display());

        let mut command = self.command_in_folder("sh");
        command.args(["-c", script]).env("PATH", search_path);
        Ran::of(command, "")
    }

    /// The command that runs the program on a system with one of the faults of faults.c.
    #[cfg(target_os = "linux")]
    pub fn faulty(&self, fault: &str, arguments: &str) -> Command {
        static COMPILED: std::sync::Once = std::sync::Once::new();
        COMPILED.call_once(compile_fault_library);

        let mut command = self.command(arguments);
        command.env("LD_PRELOAD", FAULT_LIBRARY).env("FAULT", fault);
        command
    }

    /// Runs the program to its end with empty input, and with one of the faults of faults.c.
    #[cfg(target_os = "linux")]
    pub fn run_with_fault(&self, fault: &str, arguments: &str) -> Ran {
        Ran::of(self.faulty(fault, arguments), "")
    }

    /// A command that works in this folder, keeps its accounts in `data` and prints no colours.
    fn command_in_folder(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env("TTT_STATS_DATA_DIR", self.path("data"))
            .env("NO_COLOR", "1");
        command
    }
}

/// Where faults.c is compiled to.
#[cfg(target_os = "linux")]
const FAULT_LIBRARY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/faults.so");

#[cfg(target_os = "linux")]
fn compile_fault_library() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/faults.c");
    // Another test process may be loading the library, so it only ever appears whole.
    let draft = format!("{FAULT_LIBRARY}.{}", std::process::id());
    let status = Command::new("cc")
        .args(["-shared", "-fPIC", "-o", &draft, source, "-ldl"])
        .status()
        .unwrap();
    assert!(status.success());
    fs::rename(draft, FAULT_LIBRARY).unwrap();
}

/// A process that has ended, with what it printed. Its assertions can be chained.
#[derive(Debug)]
pub struct Ran {
    /// The exit status, or `None` if a signal ended the process.
    pub status: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Ran {
    /// Runs a command to its end with `input` as its standard input.
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .timeout(PATIENCE)
            .write_stdin(input)
            .output()
            .unwrap();
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts the exit status 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits_with(0)
    }

    #[track_caller]
    pub fn exits_with(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        self
    }

    /// Asserts that standard output contains `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let Self { out, err, .. } = &self;
        assert!(out.contains(text), "no {text:?} in\n{out}\n{err}");
        self
    }

    /// Asserts that standard output does not contain `text`.
    #[track_caller]
    pub fn does_not_say(self, text: &str) -> Self {
        assert!(!self.out.contains(text), "{text:?} in\n{}", self.out);
        self
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn says_on_stderr(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in {self:?}");
        self
    }

    /// Asserts that standard error does not contain `text`.
    #[track_caller]
    pub fn does_not_say_on_stderr(self, text: &str) -> Self {
        assert!(!self.err.contains(text), "{text:?} in {self:?}");
        self
    }

    /// Asserts that there is no note, warning or error.
    #[track_caller]
    pub fn has_empty_stderr(self) -> Self {
        assert_eq!(self.err, "");
        self
    }

    /// Asserts this exit status, an error that contains `text`, and empty standard output.
    #[track_caller]
    pub fn fails(self, status: i32, text: &str) {
        let ran = self.says_on_stderr(text).exits_with(status);
        assert_eq!(ran.out, "", "{ran:?}");
    }

    /// Asserts that a run could not write its files, but still printed its seed and its table.
    #[cfg(unix)]
    #[track_caller]
    pub fn fails_after_the_games(self, text: &str) {
        self.exits_with(1)
            .says_on_stderr(text)
            .does_not_say("Wrote")
            .says("; seed ")
            .says("95% interval");
    }

    /// Parses standard output.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.out) {
            Ok(document) => document,
            Err(error) => panic!("{error} in {self:?}"),
        }
    }
}

/// A process that is killed when the test ends, whether that passes or panics.
pub struct Running(pub Child);

#[cfg(unix)]
impl Running {
    /// Sends a signal, named as for `kill`: `TERM`, say.
    #[track_caller]
    pub fn signal(&self, name: &str) {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("kill -{name} {}", self.0.id())]);
        Ran::of(command, "").ok();
    }

    /// Waits until the process has ended.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> std::process::ExitStatus {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The process may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Asks `done` again and again until it holds, and fails the test after [`PATIENCE`].
#[cfg(unix)]
#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Asserts that `document` has every key of the `stored` JSON with the same value, but for the
/// version. It may have more, since keys may be added to a format without a new version.
#[track_caller]
pub fn assert_holds_all_of(document: &Value, stored: &str) {
    assert_includes(document, &serde_json::from_str(stored).unwrap(), "");
}

#[track_caller]
fn assert_includes(actual: &Value, stored: &Value, place: &str) {
    match (actual, stored) {
        (Value::Object(_), Value::Object(keys)) => {
            for (key, value) in keys.iter().filter(|(key, _)| *key != "version") {
                assert_includes(&actual[key], value, &format!("{place}/{key}"));
            }
        }
        (Value::Array(items), Value::Array(stored_items)) => {
            assert_eq!(items.len(), stored_items.len(), "{place}");
            for (item, stored_item) in items.iter().zip(stored_items) {
                assert_includes(item, stored_item, place);
            }
        }
        _ => assert_eq!(actual, stored, "{place}"),
    }
}

/// The value of `key` in every entry of the document's `fields`.
pub fn column(document: &Value, key: &str) -> Vec<Value> {
    let fields = document["fields"].as_array().unwrap();
    fields.iter().map(|field| field[key].clone()).collect()
}

/// The rows of a table in tests/reference. Each is given as the flags for the board and the bots
/// that its first five columns name, and the cells after those.
pub fn reference(table: &'static str) -> Vec<(String, Vec<&'static str>)> {
    table.lines().skip(1).map(reference_row).collect()
}

fn reference_row(line: &str) -> (String, Vec<&str>) {
    let cells: Vec<&str> = line.split('\t').collect();
    let [size, win, at_least, x, o, ref rest @ ..] = cells[..] else {
        panic!("too few columns in {line:?}");
    };
    let rule = if at_least == "1" { "--at-least" } else { "" };
    let flags = format!("--size {size} --win {win} {rule} --x {x} --o {o}");
    (flags, rest.to_vec())
}
