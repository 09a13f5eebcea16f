//! Runs that are stopped and resumed through `Folder::resume`, by a clock that the tests hold.

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::error::{FolderError, ResumeCause};
use super::options::Folder;
use super::progress_file::{self, ProgressFile};
use super::{paths, stored_run};
use crate::bots::{Bot, Hard, Master};
use crate::experiment::{Experiment, RunError, RunProgress};
use crate::rules::{FieldSet, Position, Rules};

const PROGRESS: &str = "statistics.progress";

/// Time that passes only when a test says so.
#[derive(Clone)]
struct Clock(Arc<Mutex<Instant>>);

impl Clock {
    fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

/// An empty output folder with its own clock.
struct WrittenFiles {
    directory: TempDir,
    folder: Folder,
    clock: Clock,
}

impl WrittenFiles {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let clock = Clock(Arc::new(Mutex::new(Instant::now())));
        let mut folder = Folder::new(&directory).without_chart();
        let time = Arc::clone(&clock.0);
        folder.clock = Arc::new(move || *time.lock().unwrap());
        Self {
            directory,
            folder,
            clock,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// The content of each file, by its name.
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(&self.directory).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            files.insert(name, fs::read(entry.path()).unwrap());
        }
        files
    }

    fn holding(files: BTreeMap<String, Vec<u8>>) -> Self {
        let output = Self::new();
        for (name, content) in files {
            fs::write(output.path(&name), content).unwrap();
        }
        output
    }

    fn spool(&self, extension: &str) -> PathBuf {
        let mut names = self.files().into_keys();
        self.path(&names.find(|name| name.ends_with(extension)).unwrap())
    }

    /// Stops `experiment` once it has played `games`, which take it this `time`.
    fn stopping_after<'a>(
        &'a self,
        games: u64,
        time: Duration,
        experiment: Experiment<'a>,
    ) -> Experiment<'a> {
        experiment.on_progress(move |progress: &RunProgress| {
            if progress.played < games {
                return ControlFlow::Continue(());
            }
            self.clock.advance(time);
            ControlFlow::Break(())
        })
    }
}

#[track_caller]
fn assert_stopped<T>(outcome: Result<T, FolderError>) {
    assert!(matches!(outcome, Err(FolderError::Run(RunError::Stopped))));
}

#[track_caller]
fn cause_of_refusal<T>(outcome: Result<T, FolderError>) -> ResumeCause {
    match outcome {
        Err(FolderError::Resume(error)) => error.cause,
        _ => panic!("the run was not refused"),
    }
}

/// 9,000 quick games on one thread, which plays them field by field.
fn quick_run<'a>() -> Experiment<'a> {
    Experiment::new(Rules::default(), &Hard, &Hard)
        .games(1000)
        .seed(7)
        .threads(1)
}

/// A race that the edges leave early, while corners and centre tie.
fn race<'a>(tolerance: f64) -> Experiment<'a> {
    Experiment::new(Rules::new(4, 4).unwrap(), &Hard, &Hard)
        .until_decided(tolerance)
        .seed(1)
        .threads(1)
}

/// 50 games that count as slow.
fn master_run(master: &Master) -> Experiment<'_> {
    Experiment::new(Rules::new(5, 3).unwrap(), master, &Hard)
        .games(2)
        .seed(7)
        .threads(1)
}

fn files_of_unbroken_run(experiment: &Experiment<'_>) -> BTreeMap<String, Vec<u8>> {
    let output = WrittenFiles::new();
    output.folder.run(experiment).unwrap();
    output.files()
}

/// An output folder with the progress of [`quick_run`] after 3,000 games.
fn output_of_stopped_run() -> WrittenFiles {
    let output = WrittenFiles::new();
    let stopping = output.stopping_after(3000, Duration::from_secs(2), quick_run());
    assert_stopped(output.folder.run(&stopping));
    drop(stopping);
    output
}

#[test]
fn progress_is_kept_from_the_third_second_on() {
    let output = WrittenFiles::new();
    let stopping = output.stopping_after(3000, Duration::from_secs(1), quick_run());
    assert_stopped(output.folder.run(&stopping));
    assert!(output.files().is_empty());
    assert!(output_of_stopped_run().path(PROGRESS).exists());
}

#[test]
fn a_kill_at_any_moment_leaves_a_run_that_ends_with_the_same_bytes() {
    let output = WrittenFiles::new();
    let mut after_kills: Vec<BTreeMap<String, Vec<u8>>> = Vec::new();
    let observed = quick_run().on_progress(|progress| {
        if progress.played < progress.planned {
            after_kills.push(output.files());
        }
        output.clock.advance(Duration::from_secs(2));
        ControlFlow::Continue(())
    });
    output.folder.run(&observed).unwrap();
    drop(observed);

    // A field takes two seconds, so the progress is saved after fields 2, 5 and 8 of 9.
    let mut saves: Vec<&Vec<u8>> = after_kills
        .iter()
        .filter_map(|files| files.get(PROGRESS))
        .collect();
    saves.dedup();
    assert_eq!(saves.len(), 3);

    for files in after_kills {
        let killed = WrittenFiles::holding(files);
        killed.folder.resume(&quick_run()).unwrap();
        assert!(killed.files() == output.files());
    }
}

/// The files that kills would leave of a [`race`], one for each progress that it saves.
fn files_after_kills(tolerance: f64) -> Vec<BTreeMap<String, Vec<u8>>> {
    let output = WrittenFiles::new();
    let mut after_kills: Vec<BTreeMap<String, Vec<u8>>> = Vec::new();
    let observed = race(tolerance).on_progress(|_| {
        let progress = fs::read(output.path(PROGRESS)).ok();
        if progress.as_ref() != after_kills.last().map(|files| &files[PROGRESS]) {
            let mut files = output.files();
            files.retain(|name, _| name.starts_with(PROGRESS));
            after_kills.push(files);
        }
        output.clock.advance(Duration::from_secs(1));
        ControlFlow::Continue(())
    });
    output.folder.run(&observed).unwrap();
    drop(observed);
    after_kills
}

#[test]
fn a_race_that_is_killed_in_any_round_ends_with_the_same_bytes() {
    let unbroken = files_of_unbroken_run(&race(0.3));
    let after_kills = files_after_kills(0.3);
    assert!(after_kills.len() > 50);
    for files in after_kills {
        let killed = WrittenFiles::holding(files);
        killed.folder.resume(&race(0.3).threads(2)).unwrap();
        assert!(killed.files() == unbroken);
    }
}

#[test]
fn a_race_goes_on_with_a_smaller_tolerance_as_if_it_had_begun_so() {
    let unbroken = files_of_unbroken_run(&race(0.2));
    let finished = files_of_unbroken_run(&race(0.3));
    assert!(finished != unbroken);
    let unfinished = files_after_kills(0.3).pop().unwrap();
    for files in [finished, unfinished] {
        let output = WrittenFiles::holding(files);
        output.folder.resume(&race(0.2)).unwrap();
        assert!(output.files() == unbroken);
    }
}

#[test]
fn more_games_fill_up_every_field_of_a_finished_race() {
    let results = race(0.3).run().unwrap();
    let (fewest, most) = results.counts.games_per_field();
    assert!((4096..most).contains(&fewest));
    for games in [most, most + 100] {
        let plain = Experiment::new(Rules::new(4, 4).unwrap(), &Hard, &Hard);
        let plain = plain.seed(1).games(games);
        let output = WrittenFiles::holding(files_of_unbroken_run(&race(0.3)));
        output.folder.resume(&plain).unwrap();
        assert!(output.files() == files_of_unbroken_run(&plain));
    }
}

#[test]
fn a_kill_while_the_progress_changes_its_spool_leaves_nothing_behind() {
    let output = output_of_stopped_run();
    let path = output.path(PROGRESS);
    let old_spool = output.spool(".wins");
    let stored = stored_run::find(&output.folder.paths, None)
        .unwrap()
        .unwrap();
    let mut checkpoint = stored.checkpoint;
    let new_number = checkpoint.wins_spool.unwrap() ^ 1;
    checkpoint.wins_spool = Some(new_number);

    let lock = progress_file::lock(&path).unwrap();
    let mut progress = ProgressFile::locked(path.clone(), lock, stored.content);
    let mut with_old_progress = BTreeMap::new();
    let persist_spools = || {
        fs::copy(&old_spool, paths::wins_spool(&path, new_number)).unwrap();
        with_old_progress = output.files();
        Ok(())
    };
    progress.write(&checkpoint, persist_spools).unwrap();

    let mut with_new_progress = with_old_progress.clone();
    with_new_progress.insert(PROGRESS.to_owned(), fs::read(&path).unwrap());
    let mut without_progress = with_old_progress.clone();
    without_progress.remove(PROGRESS);
    for files in [with_old_progress, with_new_progress, without_progress] {
        let killed = WrittenFiles::holding(files);
        killed.folder.resume(&quick_run()).unwrap();
        assert!(killed.files() == files_of_unbroken_run(&quick_run()));
    }
}

#[test]
fn the_spool_of_progress_that_the_user_has_put_aside_stays() {
    let output = output_of_stopped_run();
    let spool = output.spool(".wins");
    fs::rename(output.path(PROGRESS), output.path("for later")).unwrap();
    output.folder.resume(&quick_run()).unwrap();
    assert!(spool.exists());
}

#[test]
fn a_run_can_be_stopped_again_and_again() {
    let output = output_of_stopped_run();
    for games in [5000, 8000] {
        let earlier_progress = fs::read(output.path(PROGRESS)).unwrap();
        let stopping = output.stopping_after(games, Duration::ZERO, quick_run());
        assert_stopped(output.folder.resume(&stopping));
        assert!(output.files()[PROGRESS] != earlier_progress);
        assert_eq!(output.files().len(), 2, "one progress file and one spool");
    }
    // The seed and the number of games must come from the progress file.
    let without_settings = Experiment::new(Rules::default(), &Hard, &Hard);
    output.folder.resume(&without_settings).unwrap();
    assert!(output.files() == files_of_unbroken_run(&quick_run()));
}

#[test]
fn a_second_resume_is_refused_while_the_first_lasts() {
    for output in [output_of_stopped_run(), WrittenFiles::new()] {
        let mut refusals: Vec<ResumeCause> = Vec::new();
        let first = quick_run().on_progress(|_| {
            refusals.push(cause_of_refusal(output.folder.resume(&quick_run())));
            ControlFlow::Continue(())
        });
        output.folder.resume(&first).unwrap();
        drop(first);
        assert!(matches!(refusals[..], [ResumeCause::InUse, ..]));
        assert!(output.files() == files_of_unbroken_run(&quick_run()));
    }
}

#[test]
fn a_costly_summary_is_backed_up_unless_the_resumed_run_takes_it_further() {
    let master = Master::default();
    let output = WrittenFiles::new();
    output.folder.run(&master_run(&master)).unwrap();
    let longer = || master_run(&master).games(3);
    let stopping = output.stopping_after(60, Duration::ZERO, longer());
    assert_stopped(output.folder.resume(&stopping));
    output.folder.resume(&longer()).unwrap();
    assert!(output.files() == files_of_unbroken_run(&longer()));

    let of_master = fs::read(output.path("statistics.json")).unwrap();
    let stopping = output.stopping_after(3000, Duration::from_secs(2), quick_run());
    assert_stopped(output.folder.run(&stopping));
    output.folder.resume(&quick_run()).unwrap();
    assert_eq!(output.files().get("statistics.json.bak"), Some(&of_master));
}

#[test]
fn lost_wins_are_recovered_from_the_moves_and_are_an_error_without() {
    let master = Master::default();
    let output = WrittenFiles::new();
    let stopping = output.stopping_after(30, Duration::ZERO, master_run(&master));
    assert_stopped(output.folder.run(&stopping));
    fs::remove_file(output.spool(".wins")).unwrap();
    output.folder.resume(&master_run(&master)).unwrap();
    assert!(output.files() == files_of_unbroken_run(&master_run(&master)));

    let output = output_of_stopped_run();
    fs::write(output.spool(".wins"), "").unwrap();
    let before = output.files();
    let cause = cause_of_refusal(output.folder.resume(&quick_run()));
    assert!(matches!(cause, ResumeCause::Spool(_)));
    assert!(output.files() == before);
}

#[test]
fn progress_of_version_1_with_its_spools_ends_with_the_bytes_of_an_unbroken_run() {
    let output = WrittenFiles::new();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/spools-v1");
    for entry in fs::read_dir(fixture).unwrap() {
        let entry = entry.unwrap();
        fs::copy(
            entry.path(),
            output.directory.path().join(entry.file_name()),
        )
        .unwrap();
    }
    let master = Master::default();
    let first_report = AtomicU64::new(u64::MAX);
    let resumed = master_run(&master).games(3).on_progress(|progress| {
        first_report.fetch_min(progress.played, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    output.folder.resume(&resumed).unwrap();
    assert_eq!(first_report.load(Ordering::Relaxed), 36, "the stored games");
    assert!(output.files() == files_of_unbroken_run(&master_run(&master).games(3)));
}

/// Plays as the hard bot does, under an identity of the test's choice.
struct Custom(Option<&'static str>);

impl Bot for Custom {
    fn candidates(&self, position: &Position) -> FieldSet {
        Hard.candidates(position)
    }

    fn identity(&self) -> Option<String> {
        self.0.map(str::to_owned)
    }
}

#[test]
fn the_games_of_a_custom_bot_are_added_only_to_those_of_the_same_identity() {
    let identities = [None, Some("one"), Some("other")];
    for first in identities {
        for second in identities {
            let output = WrittenFiles::new();
            let first_bot = Custom(first);
            let second_bot = Custom(second);
            let rules = Rules::default();
            output
                .folder
                .run(&Experiment::new(rules, &Hard, &first_bot))
                .unwrap();
            let longer = Experiment::new(rules, &Hard, &second_bot).games(200);
            let resumed = output.folder.resume(&longer);
            if first == second {
                assert_eq!(resumed.unwrap().tallies()[0].games(), 200);
            } else {
                assert!(matches!(
                    cause_of_refusal(resumed),
                    ResumeCause::Conflict(_)
                ));
            }
        }
    }
}

/// Takes any free field, and states no identity.
struct Careless;

impl Bot for Careless {
    fn candidates(&self, position: &Position) -> FieldSet {
        position.free()
    }
}

#[test]
fn a_bot_without_an_identity_must_play_the_stored_games_again() {
    let rules = Rules::default();
    for games in [10, 100] {
        let output = WrittenFiles::new();
        let first = Experiment::new(rules, &Hard, &Custom(None)).seed(1);
        output.folder.run(&first.games(games)).unwrap();
        let before = output.files();

        let changed = Experiment::new(rules, &Hard, &Careless).games(200);
        let cause = cause_of_refusal(output.folder.resume(&changed));
        assert!(matches!(cause, ResumeCause::OtherGames));
        assert!(output.files() == before);

        let same = Experiment::new(rules, &Hard, &Custom(None)).games(200);
        output.folder.resume(&same).unwrap();
    }
}

#[test]
fn the_files_of_another_custom_bot_are_kept() {
    let output = WrittenFiles::new();
    let run = |identity: &'static str| {
        let bot = Custom(Some(identity));
        let experiment = Experiment::new(Rules::default(), &Hard, &bot);
        output.folder.run(&experiment).unwrap();
        output.files()
    };
    run("one");
    let earlier = run("one");
    assert_eq!(earlier.len(), 2);
    let later = run("other");
    for (name, content) in earlier {
        assert!(later[&format!("{name}.bak")] == content, "{name}");
    }
}
