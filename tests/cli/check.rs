use crate::naive::Look::{Block, Win};
use crate::naive::{CORRECT, LINES, Program};
use crate::sandbox::Sandbox;

/// Each with words from its diagnosis.
fn faulty() -> [(Program, &'static str); 16] {
    [
        (
            Program {
                clock: Some(usize::MAX),
                ..CORRECT
            },
            "re-seeded",
        ),
        (
            Program {
                looks: [&[], &[]],
                ..CORRECT
            },
            "--x easy --o easy",
        ),
        (
            Program {
                looks: [&[Win, Block], &[]],
                ..CORRECT
            },
            "--x hard --o easy",
        ),
        (
            Program {
                looks: [&[Win]; 2],
                ..CORRECT
            },
            "never blocks",
        ),
        (
            Program {
                looks: [&[Block]; 2],
                ..CORRECT
            },
            "never takes a win",
        ),
        (
            Program {
                looks: [&[Block, Win]; 2],
                ..CORRECT
            },
            "blocks before it wins",
        ),
        (
            Program {
                result: |winner| Some(winner != b'O'),
                ..CORRECT
            },
            "Draws were counted as wins",
        ),
        (
            Program {
                result: |winner| Some(winner == b'O'),
                ..CORRECT
            },
            "O's wins were counted",
        ),
        (
            Program {
                result: |winner| Some(winner != 0),
                ..CORRECT
            },
            "Every decided game",
        ),
        (
            Program {
                result: |winner| (winner != 0).then_some(winner == b'X'),
                ..CORRECT
            },
            "Drawn games were left out",
        ),
        (
            Program {
                result: |winner| Some(winner != b'X'),
                ..CORRECT
            },
            "0 and 1 are swapped",
        ),
        (
            Program {
                steps_on: true,
                ..CORRECT
            },
            "next free field",
        ),
        (
            Program {
                lines: &LINES[..7],
                ..CORRECT
            },
            "line through fields 2, 4 and 6",
        ),
        (
            Program {
                lines: &LINES[..6],
                ..CORRECT
            },
            "both diagonals",
        ),
        (
            Program {
                lines: &LINES[2..],
                ..CORRECT
            },
            "Mirror fields disagree",
        ),
        (
            Program {
                lines: &LINES[1..],
                ..CORRECT
            },
            "line through fields 0, 1 and 2",
        ),
    ]
}

#[test]
fn each_faulty_program_is_rejected_and_its_mistake_named() {
    let sandbox = Sandbox::new();
    for (program, mistake) in faulty() {
        let ran = sandbox.feed("check - --format json", program.rows(10_000, 1));
        let verdict = ran.json();
        assert_eq!(
            (ran.status, &verdict["fits"]),
            (Some(3), &false.into()),
            "{mistake}"
        );
        let diagnosis: Vec<String> = serde_json::from_value(verdict["diagnosis"].clone()).unwrap();
        assert!(
            diagnosis.iter().any(|sentence| sentence.contains(mistake)),
            "{mistake}: {diagnosis:?}"
        );
        // Lopsided mistakes make mirror fields disagree too, and the two diagonals look alike.
        let is_apt = |sentence: &String| {
            [mistake, "Mirror", "fields 0, 4 and 8", "fixed order"]
                .iter()
                .any(|words| sentence.contains(words))
        };
        assert!(diagnosis.iter().all(is_apt), "{mistake}: {diagnosis:?}");
    }
}

#[test]
fn a_short_pass_names_what_it_cannot_rule_out_and_a_long_one_has_nothing_to_name() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("check -", CORRECT.rows(100, 1))
        .ok()
        .says("The file fits")
        .says("next free field")
        .says("biased choice");
    sandbox
        .feed("check -", CORRECT.rows(20_000, 1))
        .ok()
        .says("rules out every mistake");
}

#[test]
fn an_unknown_mistake_gets_no_diagnosis() {
    let half_and_half: String = (0..90_000)
        .map(|row| format!("{} {}\n", row % 9, row % 2))
        .collect();
    let verdict = Sandbox::new()
        .feed("check - --format json", half_and_half)
        .json();
    assert_eq!(
        (
            &verdict["fits"],
            verdict["diagnosis"].as_array().unwrap().len()
        ),
        (&false.into(), 0)
    );
}

#[test]
fn a_file_of_one_result_or_of_one_rate_is_named_as_such() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(
            "check -",
            Program {
                result: |_| Some(false),
                ..CORRECT
            }
            .rows(100, 1),
        )
        .says("- No row is a win");
    let relabelled = |(row, line): (usize, &str)| format!("{}{}\n", row % 9, &line[1..]);
    sandbox
        .feed(
            "check -",
            CORRECT
                .rows(5000, 1)
                .lines()
                .enumerate()
                .map(relabelled)
                .collect::<String>(),
        )
        .says("opens at random");
}

#[test]
fn one_impossible_win_is_enough() {
    let rows: String = (0..9)
        .map(|field| format!("{field} {}\n", u8::from(field == 4)))
        .collect();
    assert_eq!(
        Sandbox::new().feed("check - --o perfect", rows).status,
        Some(3)
    );
}

#[test]
fn a_large_board_is_tested_against_a_simulation_and_a_summary_brings_its_settings() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --size 5 --win 4 --x easy --games 500 --seed 1 --no-chart")
        .ok();
    sandbox
        .run("check statistics.txt --win 4 --x easy")
        .ok()
        .says("as two samples");
    assert!(
        sandbox
            .run("check statistics.txt")
            .err
            .contains("pass --win")
    );
    sandbox
        .run("check statistics.json")
        .ok()
        .says("exactly 4 in a line; easy (X)");
    assert_eq!(
        sandbox
            .run("check statistics.txt --win 4")
            .says("--x easy --o hard")
            .status,
        Some(3)
    );
}

#[test]
fn the_games_that_a_pass_asks_for_do_show_the_mistake() {
    let sandbox = Sandbox::new();
    let open = sandbox
        .feed("check - --format json", CORRECT.rows(1, 1))
        .json()["not_ruled_out"]
        .take();
    for (words, named) in [
        ("next free field", "next free field"),
        ("blocks before it wins", "blocks before it wins"),
        ("never takes a win", "never takes a win"),
        ("O's wins were counted", "O's wins"),
        ("Every decided game", "every decided game"),
        ("line through fields 0, 1 and 2", "line is missing"),
    ] {
        let (program, _) = faulty()
            .into_iter()
            .find(|faulty| faulty.1 == words)
            .unwrap();
        let entry = open
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry["mistake"].as_str().unwrap().contains(named));
        let games = entry.expect(named)["games_needed"].as_u64().unwrap() as usize;
        let shown = (0..30)
            .filter(|&seed| sandbox.feed("check -", program.rows(games, seed)).status == Some(3));
        assert!(shown.count() >= 26, "{words} at {games} games");
    }
}

#[test]
fn a_pass_on_a_large_board_admits_what_it_cannot_see() {
    let sandbox = Sandbox::new();
    sandbox.run("run --size 7 --win 4 --seed 3 --no-chart").ok();
    let open = sandbox
        .run("check statistics.json --format json")
        .ok()
        .says("next free field")
        .says("biased choice")
        .json();
    assert!(
        open["not_ruled_out"]
            .as_array()
            .unwrap()
            .iter()
            .all(|open| open["games_needed"]
                .as_u64()
                .is_none_or(|games| games > 100))
    );
}

#[test]
fn a_summary_without_a_seed_keeps_its_rules_and_bots() {
    let sandbox = Sandbox::new();
    let mut summary = sandbox
        .run("run --win 2 --x easy --no-chart --seed 1 --format json")
        .json();
    summary["seed"].take();
    sandbox
        .feed("check -", summary.to_string())
        .ok()
        .says("exactly 2 in a line; easy (X)");
}
