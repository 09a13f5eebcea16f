//! `check` on a whole course, and on the mistakes that its programs really have.

use serde_json::{Value, json};

use crate::naive::Look::{Block, Either, Win};
use crate::naive::{CORRECT, Program};
use crate::sandbox::Sandbox;

const SCANS: [&[usize]; 5] = [
    &[],
    &[0, 1, 2, 3, 4, 5, 6, 7],
    &[3, 4, 5, 0, 1, 2, 6, 7],
    &[6, 7, 0, 3, 1, 4, 2, 5],
    &[7, 6, 5, 4, 3, 2, 1, 0],
];

fn programs() -> Vec<(&'static str, Program)> {
    let scanning = [
        ("one-pass", &[Either][..]),
        ("never-wins", &[Block]),
        ("never-blocks", &[Win]),
        ("blocks-first", &[Block, Win]),
    ];
    let scanning = scanning.into_iter().flat_map(|(id, looks)| {
        SCANS.map(|scan| {
            (
                id,
                Program {
                    looks: [looks; 2],
                    scan,
                    ..CORRECT
                },
            )
        })
    });
    let others = [
        (
            "no-random-move",
            Program {
                favourites: &[&[0], &[1], &[2], &[3], &[4], &[5], &[6], &[7]],
                ..CORRECT
            },
        ),
        (
            "no-random-move",
            Program {
                favourites: &[&[4], &[0], &[2], &[6], &[8], &[1], &[3], &[5]],
                ..CORRECT
            },
        ),
        (
            "reseeded",
            Program {
                clock: Some(20),
                ..CORRECT
            },
        ),
        (
            "reseeded",
            Program {
                clock: Some(70),
                ..CORRECT
            },
        ),
        (
            "reseeded",
            Program {
                clock: Some(370),
                ..CORRECT
            },
        ),
        (
            "centre-first",
            Program {
                favourites: &[&[4]],
                ..CORRECT
            },
        ),
        (
            "centre-first",
            Program {
                favourites: &[&[4], &[0, 2, 6, 8]],
                ..CORRECT
            },
        ),
        (
            "ninth-move",
            Program {
                moves: 8,
                ..CORRECT
            },
        ),
        (
            "x-moves-twice",
            Program {
                x_moves_twice: true,
                ..CORRECT
            },
        ),
    ];
    scanning.chain(others).collect()
}

/// What `check` prints for a folder of these files.
fn check_all(files: impl Iterator<Item = String>, flags: &str) -> String {
    let sandbox = Sandbox::new();
    files
        .enumerate()
        .for_each(|(number, rows)| sandbox.write(&format!("statistics{number:04}.txt"), rows));
    sandbox.run(&format!("check . {flags}")).out
}

#[test]
fn each_mistake_is_rejected_and_ranked_first_nine_times_in_ten() {
    for (id, program) in programs() {
        let checked: Value = serde_json::from_str(&check_all(
            (0..40).map(|seed| program.rows(1000, seed)),
            "--format json",
        ))
        .unwrap();
        // With the diagonals first, never winning and blocking first have nearly the same odds.
        let places = if program.scan.first() >= Some(&6) {
            2
        } else {
            1
        };
        let is_named = |file: &&Value| (0..places).any(|place| file["causes"][place]["id"] == id);
        let named = checked["files"]
            .as_array()
            .unwrap()
            .iter()
            .filter(is_named)
            .count();
        assert!(named >= 36, "{id}, {:?}: {named} of 40", program.scan);
    }
}

#[test]
fn the_likely_mistake_of_a_short_file_is_rarely_wrong() {
    let (mut said, mut wrong) = (0, 0);
    for (id, program) in programs() {
        let table = check_all((0..40).map(|seed| program.rows(100, seed)), "--format csv");
        let causes = table
            .lines()
            .skip(1)
            .map(|line| line.split(',').nth(3).unwrap());
        for cause in causes.filter(|cause| !["", "unknown"].contains(cause) && !cause.contains(' '))
        {
            (said, wrong) = (said + 1, wrong + usize::from(cause != id));
        }
    }
    println!("{wrong} wrong of {said}");
    assert!(said > 300 && 20 * wrong <= said);
}

#[test]
fn a_file_that_is_cut_off_or_made_up_does_not_fit() {
    let (sandbox, honest) = (Sandbox::new(), CORRECT.rows(100, 1));
    let copied = |games: usize| -> String {
        let wins = |field: usize| {
            (games as f64 * [0.3566, 0.2689, 0.3][if field == 4 { 2 } else { field % 2 }]).round()
                as usize
        };
        (0..9 * games)
            .map(|row| {
                format!(
                    "{} {}\n",
                    row / games,
                    u8::from(row % games < wins(row / games))
                )
            })
            .collect()
    };
    for (rows, flags, id) in [
        (&honest[..2000], "", "incomplete"),
        ("0 1\n", "", "incomplete"),
        (&honest[4..], "--games 100", "incomplete"),
        (&copied(100), "", "too-regular"),
        (&copied(1000), "", "too-regular"),
    ] {
        let ran = sandbox.feed(&format!("check - --format json {flags}"), rows);
        assert_eq!(
            (ran.status, &ran.json()["causes"][0]["id"]),
            (Some(3), &json!(id))
        );
    }
    assert!(
        !sandbox
            .feed("check - --games 100", honest)
            .ok()
            .out
            .contains("p =")
    );
}

#[test]
fn the_order_of_the_rows_rejects_nothing_and_sorting_blames_no_clock() {
    let sorted = |program: Program| {
        let mut rows: Vec<String> = program
            .rows(1000, 1)
            .lines()
            .map(|row| format!("{row}\n"))
            .collect();
        rows.sort();
        Sandbox::new()
            .feed("check - --format json", rows.concat())
            .json()
    };
    assert_eq!(sorted(CORRECT)["fits"], true);
    assert_eq!(
        sorted(Program {
            moves: 8,
            ..CORRECT
        })["causes"][0]["id"],
        "ninth-move"
    );
}

#[test]
fn draws_are_tested_where_the_file_tells_them() {
    let sandbox = Sandbox::new();
    let coded = |draw: u8, loss: u8| -> String {
        let code = |winner: u8| {
            if winner == 0 {
                draw
            } else if winner == b'X' {
                1
            } else {
                loss
            }
        };
        CORRECT
            .games(200, 1)
            .map(|(field, winner)| format!("{field} {}\n", code(winner)))
            .collect()
    };
    sandbox
        .feed("check - --draw-code 2", coded(2, 0))
        .ok()
        .says("wins, draws and losses");
    let ran = sandbox
        .feed("check - --draw-code 2", coded(0, 2))
        .says("No mistake that ttt-stats knows");
    assert!(ran.status == Some(3) && !ran.out.contains("--x"));
}

#[test]
fn a_folder_gets_a_line_per_file_and_equal_rows_are_listed_together() {
    let (sandbox, honest) = (Sandbox::new(), CORRECT.rows(100, 1));
    std::fs::create_dir(sandbox.path("bob")).unwrap();
    sandbox.write("=1+1.txt", &honest);
    sandbox.write(
        "bob/Statistics.CSV",
        format!(
            "field;won\r\n{}",
            honest.replace(' ', ";").replace('\n', "\r\n")
        ),
    );
    sandbox.write("bob/statistics.png", "not rows");
    sandbox.write(
        "statistics_cy.txt",
        Program {
            x_moves_twice: true,
            ..CORRECT
        }
        .rows(100, 1),
    );
    let ran = sandbox
        .run("check . =1+1.txt")
        .says("x-moves-twice")
        .says("2 fit, 1 do not fit")
        .says("no proof of copying");
    assert_eq!(ran.status, Some(3));
    sandbox
        .run("check bob =1+1.txt --format csv")
        .ok()
        .says("\n'=1+1.txt,900,fits,,1");

    let ran = sandbox.run("check missing.txt bob =1+1.txt --format json");
    let (checked, bob) = (
        ran.json(),
        std::path::Path::new("bob").join("Statistics.CSV"),
    );
    assert_eq!(
        (ran.status, &checked["same_rows"]),
        (Some(1), &json!([[bob, "=1+1.txt"]]))
    );
    assert_eq!(
        [0, 1].map(|place| checked["files"][place]["status"].clone()),
        ["unreadable", "fits"]
    );
    assert_eq!(
        checked["files"][2]["fields"],
        sandbox.run("check =1+1.txt --format json").json()["fields"]
    );
    sandbox
        .run("check missing.txt statistics_cy.txt --format markdown")
        .says("cannot read missing.txt")
        .says("| statistics\\_cy.txt");
}

#[test]
fn files_that_a_folder_leaves_out_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart --out-dir course").ok();
    assert_eq!(sandbox.run("check course").ok().err, "");
    sandbox.write("course/alice.txt", sandbox.text("course/statistics.txt"));
    let ran = sandbox.run("check course").ok();
    assert!(
        ran.err.contains("1 of its .txt and .csv files") && ran.out.contains("Of 1 file"),
        "{ran:?}"
    );
}
