//! The zips that `check --course` reads, and those that it refuses.

use std::fs;
use std::io::Cursor;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zip::ZipArchive;

use crate::sandbox::{Ran, Sandbox};
use crate::submissions::{hand_in, honest, statuses};
use crate::zip_writer::{Member, STORED, member, zip};

fn statistics() -> Member {
    member("statistics.txt", honest(1))
}

/// Checks a course in which one student has handed in this zip.
fn check_zip(bytes: Vec<u8>) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("ann.zip", bytes);
    // A zip that is alone might be the whole course.
    hand_in(&sandbox, "bob/statistics.txt", honest(2));
    sandbox.run("check --course .")
}

#[track_caller]
fn assert_refused(members: &[Member], cause: &str) {
    check_zip(zip(members))
        .exits_with(1)
        .says("unreadable")
        .says(cause);
}

#[test]
fn the_zips_of_other_programs_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("all.zip", include_bytes!("../fixtures/course.zip"));
    // Four have the same rows, which would be a handout if they were most of the course.
    for number in 0..3 {
        sandbox.write(&format!("student{number}.txt"), honest(number));
    }
    let mut archive = ZipArchive::new(Cursor::new(sandbox.read("all.zip"))).unwrap();
    archive.extract(sandbox.path("")).unwrap();
    fs::remove_file(sandbox.path("all.zip")).unwrap();

    let mut lines = statuses(&sandbox.run_json("check --course ."));
    lines.retain(|line| !line.starts_with("student"));
    let expected = [
        "link.zip missing",
        "password.zip unreadable",
        "python.zip fits",
        "stored.zip fits",
        "streamed.zip fits",
        "zip64.zip fits",
    ];
    assert_eq!(lines, expected);
}

/// The lines of a course with these members.
fn lines_of(members: &[Member]) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("all.zip", zip(members));
    sandbox.run("check --course all.zip").does_not_say("\x1b");
    statuses(&sandbox.run_json("check --course all.zip"))
}

#[test]
fn names_are_read_as_windows_writes_them() {
    let members = [
        member("Müller\\statistics.txt", honest(1)),
        // Two names in code page 437.
        member(b"M\x84ller\\src\\statistics.txt", honest(2)),
        member(b"M\x94ller\\ttt.c", ""),
        member(b"Meier\\", ""),
        member("../\x1b[2J/statistics.txt", honest(3)),
    ];
    let expected = [
        "\x1b[2J fits",
        "Meier missing",
        "Mäller fits",
        "Möller missing",
        "Müller fits",
    ];
    assert_eq!(lines_of(&members), expected);
}

#[test]
fn a_name_that_the_zip_also_states_in_unicode_is_taken_from_there() {
    let members = [
        // These are the bytes of Windows-1252, which code page 437 has for other letters.
        member(b"M\xfcller/statistics.txt", honest(1)).in_unicode("Müller/statistics.txt"),
        member(b"M\xf6ller/statistics.txt", honest(2)).in_unicode("Möller/statistics.txt"),
    ];
    assert_eq!(lines_of(&members), ["Möller fits", "Müller fits"]);
}

#[test]
fn names_in_shift_jis_stay_apart_although_they_have_the_byte_of_a_backslash() {
    // The letter of both that is written 94 5C is followed by two different ones.
    let members = [
        member(b"\x94\x5c\x93\x63/statistics.txt", honest(1)),
        member(b"\x94\x5c\x8e\x52/statistics.txt", honest(2)),
    ];
    let lines = lines_of(&members);
    assert_eq!(lines.len(), 2);
    assert!(
        lines.iter().all(|line| line.ends_with(" fits")),
        "{lines:?}"
    );
}

#[test]
fn a_path_of_thousands_of_folders_is_no_danger() {
    let deep = format!("bob/{}statistics.txt", "a/".repeat(30_000));
    let members = [
        member("ann/statistics.txt", honest(1)),
        member(deep, honest(2)),
    ];
    assert_eq!(lines_of(&members), ["ann fits", "bob fits"]);
}

#[test]
fn zips_are_read_four_deep() {
    let mut inner = statistics();
    for _ in 0..3 {
        inner = member("inner.zip", zip(&[inner]));
    }
    let four_deep = zip(&[inner]);
    check_zip(four_deep.clone()).ok();
    assert_refused(&[member("inner.zip", four_deep)], "limit of 4");
}

/// A file that claims to have `size` bytes.
fn claiming(name: &str, size: u32) -> Member {
    Member {
        size,
        ..member(name, honest(1))
    }
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused_unread() {
    let large = |name| claiming(name, 2_500_000_000);
    let members = [statistics(), large("a.bin"), large("b.bin")];
    assert_refused(&members, "unpacks to 5.0 GB, and the limit is 4.0 GB");
    assert_refused(&[claiming("statistics.txt", 100_000_001)], "100.0 MB");
    assert_refused(&[claiming("inner.zip", 100_000_001)], "100.0 MB");
}

#[test]
fn a_large_file_beside_the_results_does_no_harm() {
    let members = [claiming("demo.mp4", 900_000_000), statistics()];
    check_zip(zip(&members)).ok();
}

#[test]
fn the_limit_is_on_all_that_a_submission_unpacks() {
    let inner = zip(&[claiming("statistics.txt", 60_000_000)]);
    let members = [member("a.zip", &inner), member("b.zip", &inner)];
    // The first file is tried and found to lie, and the second is past the limit.
    assert_refused(&members, "b.zip/statistics.txt: there is more to unpack");
}

#[test]
fn a_zip_that_misstates_a_file_is_damaged() {
    assert_refused(&[claiming("statistics.txt", 40)], "damaged");
    assert_refused(&[claiming("statistics.txt", 0)], "damaged");
    assert_refused(&[claiming("statistics.txt", 4000)], "damaged");
    let mut wrong_checksum = statistics();
    wrong_checksum.checksum ^= 1;
    assert_refused(&[wrong_checksum], "damaged");
}

#[test]
fn a_password_and_an_unusual_method_are_named() {
    let encrypted = Member {
        flags: 1,
        ..statistics()
    };
    assert_refused(&[encrypted], "password");
    let by_bzip2 = Member {
        method: 12,
        ..statistics()
    };
    assert_refused(&[by_bzip2], "unusual method");
}

#[test]
fn a_damaged_zip_beside_the_results_is_noted() {
    let members = [member("old.zip", "PK"), statistics()];
    check_zip(zip(&members))
        .ok()
        .says("old.zip: the zip is damaged");
}

#[test]
fn a_zip_with_any_damage_gets_its_line_and_is_never_misread() {
    let stored = Member {
        method: STORED,
        data: zip(&[statistics()]),
        ..member("inner.zip", zip(&[statistics()]))
    };
    let whole = zip(&[stored]);
    let sandbox = Sandbox::new();
    let mut random = Pcg64::seed_from_u64(1);
    for index in 0..whole.len() {
        let mut changed = whole.clone();
        changed[index] ^= random.random_range(1..=255);
        sandbox.write(&format!("changed{index}.zip"), changed);
        sandbox.write(&format!("cut{index}.zip"), &whole[..index]);
    }
    let lines = statuses(&sandbox.run_json("check --course ."));
    assert_eq!(lines.len(), 2 * whole.len());
    assert!(!lines.iter().any(|line| line.ends_with("does-not-fit")));
}

#[test]
fn a_zip_given_as_a_file_is_met_with_advice_about_zips() {
    let sandbox = Sandbox::new();
    sandbox.write("ann.zip", zip(&[statistics()]));
    sandbox.write("empty.zip", zip(&[]));
    for command in ["check", "check --moves", "plot"] {
        for name in ["ann.zip", "empty.zip"] {
            sandbox
                .run(&format!("{command} {name}"))
                .does_not_say_on_stderr("fwrite")
                .fails(1, "check --course");
        }
    }
}

#[test]
fn a_course_that_is_cut_off_anywhere_is_not_taken_for_a_zip_inside_it() {
    let stored = |name: &str| {
        let inner = zip(&[statistics()]);
        Member {
            method: STORED,
            data: inner.clone(),
            ..member(name, inner)
        }
    };
    let course = zip(&[stored("ann.zip"), stored("bob.zip")]);
    let sandbox = Sandbox::new();
    for length in (1..course.len()).step_by(23) {
        sandbox.write("all.zip", &course[..length]);
        sandbox.run("check --course all.zip").fails(1, "cut off");
    }

    // A zip that unpacks itself has a program in front.
    sandbox.write("all.zip", [b"MZ program".as_slice(), &course].concat());
    let report = sandbox.run_json("check --course all.zip");
    assert_eq!(statuses(&report), ["ann.zip fits", "bob.zip fits"]);
}
