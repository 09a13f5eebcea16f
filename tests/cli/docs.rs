//! Runs the `console` blocks of the manual: each `$` command must succeed, and print the lines
//! that follow it, in that order. `...` stands for lines that the manual leaves out.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

fn run_transcripts(page: &str) {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write(
        "data/statistics.txt",
        include_str!("../../data/statistics.txt"),
    );
    let blocks: Vec<&str> = page
        .split("```console")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(!blocks.is_empty());
    for step in blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let printed = sandbox.shell(command).ok().out;
        let mut lines = printed.lines();
        for line in expected.lines().filter(|&line| line != "...") {
            assert!(
                lines.any(|printed| printed == line),
                "`{command}` does not print {line:?} in\n{printed}"
            );
        }
    }
}

#[test]
fn the_readme_is_true() {
    run_transcripts(include_str!("../../README.md"));
}

#[test]
fn the_usage_page_is_true() {
    run_transcripts(include_str!("../../docs/usage.md"));
}

/// Each key of `example` has the value that `actual` has, to the digits shown.
fn assert_shows(example: &Value, actual: &Value) {
    match example {
        Value::Object(keys) => keys
            .iter()
            .for_each(|(key, value)| assert_shows(value, &actual[key])),
        Value::Array(entries) if entries[0].is_object() => assert_shows(&entries[0], &actual[0]),
        Value::Number(number) => {
            assert!(
                (number.as_f64().unwrap() - actual.as_f64().unwrap()).abs() < 5e-5,
                "{actual}"
            )
        }
        _ => assert_eq!(example, actual),
    }
}

#[test]
fn the_json_of_the_formats_page_is_what_its_seed_gives() {
    let example = include_str!("../../docs/formats.md")
        .split("```json")
        .nth(1)
        .unwrap()
        .split("```")
        .next();
    let (example, actual): (Value, Value) = (
        serde_json::from_str(example.unwrap()).unwrap(),
        Sandbox::new().run("run --seed 42 --format json").json(),
    );
    assert!(
        example
            .as_object()
            .unwrap()
            .keys()
            .eq(actual.as_object().unwrap().keys())
    );
    assert_shows(&example, &actual);
}
