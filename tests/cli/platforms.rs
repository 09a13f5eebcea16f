//! `check --course` on downloads as the platforms name them, and on what a course hands out.

use serde_json::{Value, json};

use crate::inputs::rows_where;
use crate::sandbox::Sandbox;
use crate::student_program::{CORRECT, Program};
use crate::submissions::{hand_in, honest, statuses};
use crate::zip_writer::{Member, member, zip};

const STUDENTS: u64 = 40;

/// Files by their paths.
type Download = Vec<(String, Vec<u8>)>;

fn faulty(seed: u64) -> String {
    let program = Program {
        x_moves_twice: true,
        ..CORRECT
    };
    program.rows(100, seed)
}

/// What a student hands in, and the status that it should get. All have the course's sample.
fn work_of(student: u64) -> (Vec<(&'static str, Vec<u8>)>, &'static str) {
    let mut files = vec![
        ("ttt.c", format!("int student = {student};").into()),
        ("sample_statistics.txt", honest(0).into()),
    ];
    let (own, status) = match student % 5 {
        0 => (Some(("statistics.txt", honest(student).into())), "fits"),
        1 => (
            Some(("results.txt", faulty(student).into())),
            "does-not-fit",
        ),
        2 => (
            Some((
                "ttt.zip",
                zip(&[member("src/statistics.txt", honest(student))]),
            )),
            "fits",
        ),
        3 => (Some(("statistics.txt", Vec::new())), "unreadable"),
        _ => (None, "missing"),
    };
    files.extend(own);
    (files, status)
}

/// The work of all students, with the path that `path_of` gives a student's file.
fn download(path_of: impl Fn(u64, usize, &str) -> String) -> Download {
    let mut download = Vec::new();
    for student in 10..10 + STUDENTS {
        for (index, (name, content)) in work_of(student).0.into_iter().enumerate() {
            download.push((path_of(student, index, name), content));
        }
    }
    download
}

/// Asserts a right line for each student, who has a number in place of the `#` in `name`. The download
/// is tried as a folder and as a zip, with and without wrapping folders.
#[track_caller]
fn assert_right_lines(download: &Download, name: &str) {
    let line = |student: u64| {
        format!(
            "{} {}",
            name.replace('#', &student.to_string()),
            work_of(student).1
        )
    };
    let expected: Vec<String> = (10..10 + STUDENTS).map(line).collect();
    for wrapper in ["", "winter/task 3/"] {
        let sandbox = Sandbox::new();
        let mut members: Vec<Member> = Vec::new();
        for (path, content) in download {
            hand_in(&sandbox, &format!("folder/{wrapper}{path}"), content);
            members.push(member(format!("{wrapper}{path}"), content));
        }
        hand_in(&sandbox, "downloads/all.zip", zip(&members));
        for course in ["folder", "downloads/all.zip", "downloads"] {
            let report = sandbox.run_json(&format!("check --course {course}"));
            assert_eq!(statuses(&report), expected, "{course} with {wrapper:?}");
            assert_eq!(report["same_rows"], json!([]));
        }
    }
}

#[test]
fn moodle_flat() {
    let files = download(|id, _, file| format!("Zoë Lee{id}_7{id}_assignsubmission_file_{file}"));
    assert_right_lines(&files, "Zoë Lee#");
}

#[test]
fn moodle_with_folders_and_online_texts() {
    for end in ["", "_"] {
        let mut files =
            download(|id, _, file| format!("Ann Lee{id}_7{id}_assignsubmission_file{end}/{file}"));
        for id in 10..30 {
            let path =
                format!("Ann Lee{id}_7{id}_assignsubmission_onlinetext{end}/onlinetext.html");
            files.push((path, format!("<html>I am {id}</html>").into()));
        }
        assert_right_lines(&files, "Ann Lee#");
    }
}

#[test]
fn canvas_with_late_work_and_an_earlier_attempt() {
    let mut files = download(|id, index, file| {
        let late = if id % 3 == 0 { "_LATE" } else { "" };
        let file = file.replace("statistics.txt", "statistics-1.txt");
        format!("leeann{id}{late}_5{id}_10{id}{index}_{file}")
    });
    files.push(("leeann10_510_900_statistics.txt".into(), faulty(99).into()));
    files.push(("leeann13_513_901_statistics.txt".into(), honest(99).into()));
    files.push(("leeann14_514_text.html".into(), "<html></html>".into()));
    assert_right_lines(&files, "leeann#");
}

#[test]
fn ilias_with_its_sheet_its_feedback_and_an_earlier_attempt() {
    let mut files = download(|id, _, file| {
        let file = match (id, file) {
            (10, "statistics.txt") => "Late Submission - statistics (2).txt",
            _ => file,
        };
        format!("Task/Abgaben/Lee_Ann_al{id}_6{id}/{file}")
    });
    files.push((
        "Task/Abgaben/Lee_Ann_al10_610/statistics.txt".into(),
        faulty(99).into(),
    ));
    files.push(("Task/Task.xlsx".into(), "PK".into()));
    files.push((
        "Task/Feedback_files/to_A_B_ab_1/from_C_D_cd_2/notes.txt".into(),
        "Fine.".into(),
    ));
    assert_right_lines(&files, "Lee_Ann_al#");
}

#[test]
fn a_team_of_ilias_is_one_submission() {
    let files = download(|id, index, file| {
        format!("Task/Submissions/Team {id}/Lee_Ann_al{index}_6{id}{index}/{file}")
    });
    assert_right_lines(&files, "Team #");
}

#[test]
fn repositories_with_a_list_beside_them() {
    for (folder, name) in [("ttt-submissions", "ann#"), ("clones", "ttt-ann#")] {
        let mut files = download(|id, _, file| format!("{folder}/ttt-ann{id}/{file}"));
        for id in 10..10 + STUDENTS {
            files.push((format!("{folder}/ttt-ann{id}/.git/HEAD"), "ref".into()));
        }
        files.push((format!("{folder}/roster.csv"), "name\nann\n".into()));
        assert_right_lines(&files, name);
    }
}

#[test]
fn a_folder_per_student_with_the_sample_beside_them() {
    let mut files = download(|id, _, file| format!("ann{id}/{file}"));
    files.push(("statistics.txt".into(), honest(0).into()));
    assert_right_lines(&files, "ann#");
}

fn report_on(files: &[(&str, String)], flags: &str) -> Value {
    let sandbox = Sandbox::new();
    for (path, content) in files {
        hand_in(&sandbox, &format!("course/{path}"), content);
    }
    sandbox.write("sample.txt", honest(0).replace('\n', "\r\n"));
    sandbox.run_json(&format!("check --course course {flags}"))
}

#[test]
fn namesakes_stay_apart() {
    let files = [
        ("Ann Lee_1_assignsubmission_file_statistics.txt", honest(1)),
        ("Ann Lee_2_assignsubmission_file_statistics.txt", faulty(2)),
    ];
    assert_eq!(
        statuses(&report_on(&files, "")),
        ["Ann Lee (1) fits", "Ann Lee (2) does-not-fit"]
    );
}

#[test]
fn a_download_beside_what_was_unpacked_from_it_adds_nobody() {
    let sandbox = Sandbox::new();
    let mut members = Vec::new();
    for (student, seed) in [("Ann_1", 1), ("Bob_2", 2)] {
        let name = format!("{student}_assignsubmission_file_statistics.txt");
        sandbox.write(&name, honest(seed));
        members.push(member(name, honest(seed)));
    }
    sandbox.write("download.zip", zip(&members));
    assert_eq!(
        statuses(&sandbox.run_json("check --course .")),
        ["Ann fits", "Bob fits"]
    );
}

#[test]
fn names_that_only_resemble_a_platforms_are_left_alone() {
    for [one, other] in [
        ["task_2026_1001_ann.txt", "task_2026_1002_bob.txt"],
        ["group_101_1001_ann.txt", "group_102_1002_bob.txt"],
        ["ann_101_2026_rows.txt", "bob_102_2026_rows.txt"],
        ["meier_2_440012_cy.txt", "mueller_1_440010_ann.txt"],
    ] {
        let report = report_on(&[(one, honest(1)), (other, honest(2))], "");
        assert_eq!(
            statuses(&report),
            [format!("{one} fits"), format!("{other} fits")]
        );
    }
}

#[test]
fn a_handout_that_few_have_kept_can_be_named() {
    let files = [
        ("ann/statistics.txt", honest(0)),
        ("bob/statistics.txt", honest(1)),
        ("cy/given/statistics.txt", honest(0)),
        ("cy/statistics.txt", honest(2)),
    ];
    assert_eq!(
        statuses(&report_on(&files, "")),
        ["ann fits", "bob fits", "cy unreadable"]
    );
    let report = report_on(&files, "--handout sample.txt");
    assert_eq!(statuses(&report), ["ann missing", "bob fits", "cy fits"]);
    let told = &report["submissions"][0]["error"];
    assert_eq!(told, "there is only the course's handout, statistics.txt");
}

#[test]
fn a_spreadsheet_or_another_archive_is_named_as_such() {
    let files = [
        ("ann/statistics.xlsx", "PK".to_owned()),
        ("ann/ttt.c", "int ann;".to_owned()),
        ("bob/all.tar.gz", "?".to_owned()),
    ];
    let report = report_on(&files, "");
    assert_eq!(statuses(&report), ["ann unreadable", "bob unreadable"]);
    for (index, words) in [
        (0, "statistics.xlsx: spreadsheets"),
        (1, "all.tar.gz: archives"),
    ] {
        let error = report["submissions"][index]["error"].as_str().unwrap();
        assert!(error.starts_with(words), "{error}");
    }
}

#[test]
fn a_file_of_another_board_does_not_fit_its_course() {
    let run = Sandbox::new();
    run.run("run --size 4 --seed 1 --no-chart --moves moves.txt")
        .ok();
    let files = [
        ("ann/statistics.txt", run.text("statistics.txt")),
        ("ann/moves.txt", run.text("moves.txt")),
    ];
    for (kind, list) in [("", "causes"), ("--moves", "faults")] {
        let ann = &report_on(&files, kind)["submissions"][0];
        assert_eq!(
            [&ann["status"], &ann[list][0]["id"]],
            ["does-not-fit", "other-board"]
        );
        assert_eq!(
            statuses(&report_on(&files, &format!("{kind} --size 4"))),
            ["ann fits"]
        );
    }
}

#[test]
fn the_best_field_is_that_of_the_students_own_file() {
    let rows = |best: &[usize]| {
        rows_where(4, |field, game| {
            game == 0 || (game == 1 && best.contains(&field))
        })
    };
    let report = report_on(&[("ann.txt", rows(&[5])), ("bob.txt", rows(&[0, 8]))], "");
    assert_eq!(report["submissions"][0]["best"], json!([5]));
    assert_eq!(report["submissions"][1]["best"], json!([0, 8]));
}
