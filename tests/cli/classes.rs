//! Verdicts on classes of mirror fields, and runs until decided.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

fn contenders(summary: &Value) -> Vec<&str> {
    let classes = summary["classes"].as_array().unwrap().iter();
    classes
        .filter(|class| class["contender"] == true)
        .map(|class| class["name"].as_str().unwrap())
        .collect()
}

#[test]
fn classes_add_up_their_fields_and_can_decide_what_fields_cannot() {
    let sandbox = Sandbox::new();
    let summary = sandbox
        .run("run --size 6 --win 4 --games 300 --seed 3 --format json")
        .json();
    assert_eq!(
        (contenders(&summary), &summary["decided"]),
        (vec!["centre"], &json!(true))
    );
    assert!(summary["contenders"].as_array().unwrap().len() > 4 && summary.get("stop").is_none());
    let centre = &summary["classes"][5];
    let wins: u64 = [14, 15, 20, 21]
        .map(|field| column(&summary, "wins")[field].as_u64().unwrap())
        .iter()
        .sum();
    assert_eq!(
        [&centre["fields"], &centre["games"], &centre["wins"]],
        [&json!([14, 15, 20, 21]), &json!(1200), &json!(wins)]
    );
    assert_eq!(summary["classes"][4]["name"], "1 down, 2 across");
}

#[test]
fn the_table_of_the_largest_board_fits_a_screen() {
    let table = Sandbox::new()
        .run("run --size 10 --win 5 --seed 1 --no-chart")
        .says("X loses")
        .says("--until-decided")
        .out;
    assert!(table.lines().count() <= 24, "{table}");
    assert!(
        table.lines().skip(2).take(16).all(|line| line.len() <= 80),
        "{table}"
    );
}

#[test]
fn mirror_fields_that_disagree_are_not_pooled() {
    let rows: String = (0..9000)
        .map(|row| {
            format!(
                "{} {}\n",
                row / 1000,
                u8::from(row % 10 < if row < 1000 { 5 } else { 3 })
            )
        })
        .collect();
    let sandbox = Sandbox::new();
    let summary = sandbox.feed("plot - --format json", &*rows).json();
    assert_eq!(
        (&summary["classes"], &summary["decided"]),
        (&json!(null), &json!(false))
    );
    assert!(
        !sandbox
            .feed("plot -", rows)
            .says("differs from its mirror images")
            .out
            .contains("corner")
    );
}

#[test]
fn a_run_until_decided_has_the_rows_of_a_plain_run_and_its_claim_survives_plot() {
    let (plain, decided) = (Sandbox::new(), [Sandbox::new(), Sandbox::new()]);
    let run = |threads: usize| {
        decided[threads - 1]
            .run(&format!(
                "run --until-decided --seed 4 --threads {threads} --format json"
            ))
            .json()
    };
    let summary = run(1);
    assert!(run(2) == summary && decided[0].snapshot() == decided[1].snapshot());
    assert_eq!(
        (contenders(&summary), &summary["stop"]),
        (vec!["corner"], &json!("decided"))
    );
    plain
        .run(&format!(
            "run --seed 4 --games {}",
            summary["fields"][0]["games"]
        ))
        .ok();
    assert!(plain.read("statistics.txt") == decided[0].read("statistics.txt"));
    assert_eq!(
        decided[0].run("plot statistics.json --format json").json(),
        summary
    );
    assert!(
        decided[0]
            .run("plot statistics.json --format json --metric score")
            .json()
            .get("stop")
            .is_none()
    );
}

#[test]
fn the_summary_says_what_ended_the_run() {
    let sandbox = Sandbox::new();
    for (flags, stop, words) in [
        ("--games 70", "limit", "More games"),
        (
            "--size 4 --win 4 --tolerance 0.5",
            "tolerance",
            "by more than 0.5 points",
        ),
        ("--size 4 --win 2", "tolerance", "tie at 100"),
        ("--x perfect --o perfect", "tolerance", "X won no game"),
        ("--size 1", "decided", "only field"),
    ] {
        sandbox
            .run(&format!(
                "run --until-decided --seed 1 --no-rows --no-chart {flags}"
            ))
            .says(words);
        let summary = sandbox
            .run("plot statistics.json --no-chart --format json")
            .json();
        assert!(
            summary["stop"] == stop && summary["fields"][0]["games"].as_u64() < Some(30_000),
            "{flags}"
        );
    }
}

#[test]
fn a_best_field_stays_a_contender_among_rivals_with_few_games() {
    use rand::{RngExt, SeedableRng};
    let (sandbox, mut random) = (Sandbox::new(), rand_pcg::Pcg64::seed_from_u64(1));
    for (rate, few) in [(0.02, 1), (0.02, 10), (0.5, 5), (0.97, 3)] {
        let mut stays = |_: &u32| {
            let games = |field: usize| if field == 4 { 100 * few } else { few };
            let rows = (0..9).flat_map(|field| vec![field; games(field)]);
            let rows: String = rows
                .map(|field| format!("{field} {}\n", u8::from(random.random_bool(rate))))
                .collect();
            sandbox.feed("plot - --no-chart --format json", rows).json()["contenders"]
                .as_array()
                .unwrap()
                .contains(&json!(4))
        };
        assert!((0..200).filter(&mut stays).count() >= 190, "{rate}, {few}");
    }
}
