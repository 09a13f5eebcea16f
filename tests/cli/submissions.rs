//! `check --course`: one line for each submission, whatever was handed in.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::check::DOES_NOT_FIT;
use crate::sandbox::Sandbox;
use crate::student_program::{CORRECT, Program};
use crate::zip_writer::{member, zip};

const SOURCE: &str = include_str!("student.c");

const X_MOVES_TWICE: Program = Program {
    x_moves_twice: true,
    ..CORRECT
};

/// The rows of a correct program. The seeds that the tests use give files that fit.
pub fn honest(seed: u64) -> String {
    CORRECT.rows(100, seed)
}

/// Writes a file, and the folders that it is in.
pub fn hand_in(sandbox: &Sandbox, path: &str, content: impl AsRef<[u8]>) {
    fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
    sandbox.write(path, content);
}

/// The name and the status of each submission, as in `ann fits`.
pub fn statuses(report: &Value) -> Vec<String> {
    let line = |submission: &Value| {
        let name = submission["name"].as_str().unwrap();
        format!("{name} {}", submission["status"].as_str().unwrap())
    };
    let submissions = report["submissions"].as_array().unwrap();
    submissions.iter().map(line).collect()
}

/// What a course hands in, by the path within its folder.
fn handed_in() -> Vec<(&'static str, Vec<u8>)> {
    let zip_of_bob = zip(&[
        member("ttt/ttt.c", SOURCE),
        member("ttt/statistics.txt", X_MOVES_TWICE.rows(100, 1)),
        member("__MACOSX/ttt/._statistics.txt", "\0\x05\x16\x07"),
    ]);
    vec![
        ("gus/statistics.txt", "0 1\n1 2\n".into()),
        ("ann/src/statistics.txt", honest(1).into()),
        ("ann/.ipynb_checkpoints/statistics.txt", honest(2).into()),
        ("bob.ZIP", zip_of_bob),
        ("cy/ergebnis.dat", honest(1).replace(' ', ",").into()),
        ("cy/ttt.c", SOURCE.into()),
        ("cy/keys.txt", "1 1\n2 0\n".into()),
        ("dee/ttt.c", SOURCE.into()),
        ("eve.txt", honest(3).into()),
        ("fay/a.txt", honest(4).into()),
        ("fay/b.txt", honest(5).into()),
        ("hal.pdf", "%PDF-1.7\n\0".into()),
        ("ida/.DS_Store", "\0".into()),
        ("jo.rar", "Rar!\0".into()),
        (".git/statistics.txt", honest(6).into()),
        ("__MACOSX/statistics.txt", honest(7).into()),
    ]
}

const STATUSES: [&str; 10] = [
    "ann fits",
    "bob.ZIP does-not-fit",
    "cy fits",
    "dee missing",
    "eve.txt fits",
    "fay unreadable",
    "gus unreadable",
    "hal.pdf missing",
    "ida missing",
    "jo.rar unreadable",
];

fn with_course() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, content) in handed_in() {
        hand_in(&sandbox, &format!("course/{path}"), content);
    }
    sandbox
}

#[test]
fn each_submission_has_one_line_in_the_order_of_the_names() {
    let report = with_course()
        .run("check --course course --format json")
        .exits_with(1)
        .json();
    assert_eq!(statuses(&report), STATUSES);
    assert_eq!(report["version"], 1);
    assert_eq!(report["same_rows"], json!([["ann", "cy"]]));
}

#[test]
fn a_zip_of_the_course_gives_the_lines_of_its_folder() {
    let sandbox = with_course();
    let of_folder = sandbox.run("check --course course --format csv").out;
    // A zip holds either the submissions, or their folder under its own name.
    for folder in ["", "./", "all/"] {
        let members: Vec<_> = handed_in()
            .into_iter()
            .map(|(path, content)| member(format!("{folder}{path}"), content))
            .collect();
        sandbox.write("all.zip", zip(&members));
        let of_zip = sandbox.run("check --course all.zip --format csv").out;
        assert_eq!(of_zip, of_folder.replace('\\', "/"));
    }
    assert_eq!(sandbox.names(), ["all.zip", "course"]);
}

#[test]
fn the_json_of_a_submission_has_its_file_and_the_keys_of_one_check() {
    let sandbox = with_course();
    let report = sandbox.run_json("check --course course");
    let [ann, bob, _, dee, ..] = report["submissions"].as_array().unwrap().as_slice() else {
        panic!("{report}");
    };
    let file = |submission: &Value| Path::new(submission["file"].as_str().unwrap()).to_owned();
    assert_eq!(file(ann), Path::new("course/ann/src/statistics.txt"));
    assert_eq!(file(bob), Path::new("course/bob.ZIP/ttt/statistics.txt"));
    assert_eq!(bob["causes"][0]["id"], "x-moves-twice");
    assert_eq!(dee["file"], Value::Null);

    let alone = sandbox.run_json("check course/ann/src/statistics.txt --size 3");
    for (key, value) in alone.as_object().unwrap() {
        assert_eq!(&ann[key], value, "{key}");
        assert!(dee.get(key).is_some(), "{key}");
    }
}

/// The line of the output that has the `name`.
fn line_of<'a>(output: &'a str, name: &str) -> &'a str {
    output.lines().find(|line| line.contains(name)).unwrap()
}

#[test]
fn a_line_says_which_file_was_taken_or_why_none_was() {
    let ran = with_course()
        .run("check --course course")
        .says("Of 10 submissions: 3 fit, 1 do not fit, 3 cannot be read, 3 missing.")
        .says("`ttt-stats harness`");
    for (name, words) in [
        ("cy ", "ergebnis.dat"),
        ("dee ", "none reads as rows"),
        (
            "fay ",
            "several different files read as rows: a.txt and b.txt",
        ),
        ("gus ", "statistics.txt, line 2: the result is 2"),
        ("jo.rar ", "archives other than zips"),
    ] {
        assert!(line_of(&ran.out, name).contains(words), "{}", ran.out);
    }
}

#[test]
fn csv_and_markdown_have_a_sentence_for_the_student() {
    let sandbox = with_course();
    for format in ["csv", "markdown"] {
        let ran = sandbox.run(&format!("check --course course --format {format}"));
        for (name, words) in [
            ("status", "feedback"),
            ("ann", "Your results fit a correct program"),
            ("bob.ZIP", "look as if X moves again"),
            ("dee", "please hand in one statistics.txt"),
            ("gus", "could not be checked (statistics.txt, line 2"),
        ] {
            let table = ran.out.replace("verdict", "status");
            assert!(line_of(&table, name).contains(words), "{table}");
        }
    }
}

#[test]
fn the_exit_status_is_that_of_the_worst_submission() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "ann/statistics.txt", honest(1));
    hand_in(&sandbox, "bob/statistics.txt", honest(2));
    sandbox.run("check --course .").ok().has_empty_stderr();
    hand_in(&sandbox, "cy/statistics.txt", X_MOVES_TWICE.rows(100, 1));
    sandbox.run("check --course .").exits_with(DOES_NOT_FIT);
    fs::create_dir(sandbox.path("dee")).unwrap();
    sandbox.run("check --course .").exits_with(1);
}

#[test]
fn the_best_name_is_taken_and_a_copy_is_no_second_file() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "ann/statistics.txt", honest(1));
    hand_in(&sandbox, "ann/build/statistics.txt", honest(1));
    hand_in(&sandbox, "bob/statistics.txt", honest(2));
    hand_in(&sandbox, "bob/old_statistics.txt", "0 1\n");
    hand_in(&sandbox, "cy/a/statistics.txt", honest(3));
    hand_in(&sandbox, "cy/b/statistics.txt", honest(4));
    hand_in(&sandbox, "dee/results.txt", honest(5) + "8 7\n");

    let report = sandbox.run_json("check --course .");
    let expected = ["ann fits", "bob fits", "cy unreadable", "dee missing"];
    assert_eq!(statuses(&report), expected);
    let submissions = &report["submissions"];
    assert_eq!(submissions[1]["note"], "also has old_statistics.txt");
    let error = submissions[3]["error"].as_str().unwrap();
    assert!(error.contains("results.txt, line 901"), "{error}");
}

#[test]
fn a_warning_names_its_submission_and_is_only_about_the_file_taken() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "ann/out.txt", honest(1) + "8 0\n");
    hand_in(&sandbox, "ann/keys.txt", "1 1\n2 0\n");
    hand_in(&sandbox, "ann/ttt.c", SOURCE);
    sandbox
        .run("check --course .")
        .says_on_stderr("ann: out.txt: the games per field are unequal")
        .does_not_say_on_stderr("keys.txt");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles_nor_back_into_the_course() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "elsewhere/statistics.txt", honest(1));
    hand_in(&sandbox, "course/bob/statistics.txt", honest(2));
    sandbox
        .shell(
            "cd course && mkdir cy && ln -s ../elsewhere ann && ln -s . bob/again &&
             ln -s .. cy/up && ln -s ../.. cy/top && ln -s nowhere dee && mkfifo eve",
        )
        .ok();
    let report = sandbox.run_json("check --course course");
    let expected = [
        "ann fits",
        "bob fits",
        "cy missing",
        "dee unreadable",
        "eve missing",
    ];
    assert_eq!(statuses(&report), expected);
    sandbox.run("check course").ok().says("Of 2 files");
}

#[test]
fn a_course_is_one_place_with_submissions() {
    let sandbox = Sandbox::new();
    sandbox.run("check --course .").fails(1, "no submission");
    sandbox.run("check --course . .").fails(2, "one folder");
    sandbox.run("check --course -").fails(2, "one folder");
    sandbox.run("check --course a").fails(1, "cannot read a");
    sandbox.write("rows.txt", honest(1));
    sandbox.run("check --course rows.txt").fails(1, "no zip");
}

#[test]
fn a_folder_passes_over_what_is_hidden_and_tells_of_its_zips() {
    let report = with_course()
        .run("check course --format json")
        .says_on_stderr("left out 1 zip")
        .json();
    let files = report["files"].as_array().unwrap();
    let paths: Vec<&Path> = files
        .iter()
        .map(|file| Path::new(file["file"].as_str().unwrap()))
        .collect();
    let expected = ["course/ann/src/statistics.txt", "course/gus/statistics.txt"];
    assert_eq!(paths, expected.map(Path::new));
}

#[test]
fn a_folder_without_a_file_does_not_end_the_check_of_others() {
    let sandbox = with_course();
    let report = sandbox
        .run("check course/dee course/ann course/ida --format json")
        .exits_with(1)
        .json();
    let statuses = [0, 1, 2].map(|index| &report["files"][index]["status"]);
    assert_eq!(statuses, ["missing", "fits", "missing"]);
    sandbox.run("check course/dee").fails(1, "holds no .txt");
}

/// Ann's log is honest, Bob's is a copy in a zip, Cy's bots are easy, and Dee has only rows.
fn with_course_of_logs() -> Sandbox {
    let sandbox = Sandbox::new();
    let log_of = |flags: &str| {
        let run = format!("run {flags} --seed 1 --no-chart --moves log.txt");
        sandbox.run(&run).ok();
        sandbox.text("log.txt")
    };
    let honest_log = log_of("");
    hand_in(&sandbox, "course/ann/moves.txt", &honest_log);
    hand_in(&sandbox, "course/ann/statistics.txt", honest(1));
    let members = [member("games.log", &honest_log), member("ttt.c", SOURCE)];
    hand_in(&sandbox, "course/bob.zip", zip(&members));
    hand_in(&sandbox, "course/cy/moves.txt", log_of("--x easy --o easy"));
    hand_in(&sandbox, "course/dee/out.txt", honest(2));
    sandbox
}

#[test]
fn a_course_of_logs_is_listed_as_one_of_rows() {
    let sandbox = with_course_of_logs();
    let report = sandbox.run_json("check --course course --moves");
    let expected = ["ann fits", "bob.zip fits", "cy does-not-fit", "dee missing"];
    assert_eq!(statuses(&report), expected);
    assert_eq!(report["same_rows"], json!([["ann", "bob.zip"]]));
    let alone = sandbox.run_json("check --moves course/cy/moves.txt");
    assert_eq!(report["submissions"][2]["faults"], alone["faults"]);

    let table = sandbox
        .run("check --course --moves course --format csv")
        .out;
    assert!(
        line_of(&table, "cy,moves").contains("missed-win"),
        "{table}"
    );
    assert!(line_of(&table, "dee,").contains("one moves.txt"), "{table}");
}

#[test]
fn with_moves_a_folder_stands_for_its_logs() {
    let sandbox = with_course_of_logs();
    sandbox
        .run("check --moves course")
        .exits_with(DOES_NOT_FIT)
        .says("Of 2 files: 1 fit, 1 do not fit")
        .says("missed-block");
    sandbox
        .run("check --moves course/ann/moves.txt absent.txt")
        .exits_with(1)
        .says("1 cannot be read");
}
