//! Runs the `console` blocks of the manual: each `$` command must succeed, and print the lines
//! that follow it, in that order. `...` stands for lines that the manual leaves out.

use std::fs;

use crate::sandbox::Sandbox;

fn run_transcripts(page: &str) {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/statistics.txt", include_str!("../../data/statistics.txt"));
    let blocks: Vec<&str> =
        page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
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
