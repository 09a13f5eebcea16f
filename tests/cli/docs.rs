//! Runs the `console` blocks of the manual: each `$` command must succeed, and print the lines
//! that follow it, in that order. `...` stands for lines that the manual leaves out.

use std::fs;

use serde_json::Value;

use crate::inputs::EXAMPLE_ROWS;
use crate::sandbox::Sandbox;

/// The contents of a page's code blocks in this language.
fn code_blocks<'page>(page: &'page str, language: &str) -> Vec<&'page str> {
    let opening_fence = format!("```{language}");
    page.split(&opening_fence)
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// Runs one step of a block: a command on the first line, and what it prints below.
fn run_step(sandbox: &Sandbox, step: &str) {
    let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
    let printed = sandbox.shell(command).ok().out;
    // Each search goes on where the last one stopped, which holds the lines to their order.
    let mut remaining_lines = printed.lines();
    for expected_line in expected.lines().filter(|&line| line != "...") {
        let is_printed = remaining_lines.any(|line| line == expected_line);
        assert!(
            is_printed,
            "`{command}` does not print {expected_line:?} in\n{printed}"
        );
    }
}

/// Runs all blocks of a page in one folder, since a step may need the files of an earlier one.
fn run_console_blocks(page: &str) {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/statistics.txt", EXAMPLE_ROWS);

    let blocks = code_blocks(page, "console");
    assert!(!blocks.is_empty());
    for block in blocks {
        for step in block.split("\n$ ").skip(1) {
            run_step(&sandbox, step);
        }
    }
}

#[test]
fn the_readme_is_true() {
    run_console_blocks(include_str!("../../README.md"));
}

#[test]
fn the_usage_page_is_true() {
    run_console_blocks(include_str!("../../docs/usage.md"));
}

/// Asserts that each key of `example` has the value that `actual` has. An example shows four
/// decimals of a number, and only the first of a list of objects.
fn assert_shows(example: &Value, actual: &Value) {
    match example {
        Value::Object(entries) => {
            for (key, value) in entries {
                assert_shows(value, &actual[key]);
            }
        }
        Value::Array(entries) if entries.first().is_some_and(Value::is_object) => {
            assert_shows(&entries[0], &actual[0])
        }
        Value::Number(number) => {
            let error = number.as_f64().unwrap() - actual.as_f64().unwrap();
            assert!(error.abs() < 5e-5, "{number} for {actual}");
        }
        _ => assert_eq!(example, actual),
    }
}

fn keys(object: &Value) -> Vec<&String> {
    object.as_object().unwrap().keys().collect()
}

#[test]
fn the_json_of_the_formats_page_is_what_its_seed_gives() {
    let blocks = code_blocks(include_str!("../../docs/formats.md"), "json");
    let example: Value = serde_json::from_str(blocks[0]).unwrap();
    let actual = Sandbox::new().run_json("run --seed 42");
    assert_eq!(keys(&example), keys(&actual));
    assert_shows(&example, &actual);
}
