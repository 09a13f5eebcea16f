//! A report holds nothing private, and the user's text stays text in it and in the terminal.

use crate::engines::with_example_engine;
use crate::inputs::EXAMPLE_ROWS;
use crate::sandbox::{Ran, Sandbox};
use crate::submissions::hand_in;

#[test]
fn a_label_is_the_shortest_part_of_a_path_that_tells_the_files_apart() {
    let cases: [&[(&str, &str)]; 3] = [
        &[("secret/a", "a"), ("secret/b", "b")],
        &[("secret/a/out", "a"), ("secret/deep/b/out", "b")],
        &[
            ("secret/a/1", "a/1"),
            ("secret/a/2", "a/2"),
            ("secret/b/1", "b/1"),
        ],
    ];
    for files in cases {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("plot --format markdown -o chart.svg");
        for (folder, _) in files {
            let file = format!("{folder}/statistics.txt");
            hand_in(&sandbox, &file, EXAMPLE_ROWS);
            command.arg(sandbox.path(&file));
        }
        let report = Ran::of(command, "").ok().does_not_say("secret");
        let chart = sandbox.text("chart.svg");
        assert!(!chart.contains("secret"));
        for (_, label) in files {
            assert!(report.out.contains(&format!("| {label} ")), "{report:?}");
        }
    }
}

#[test]
fn the_markdown_of_check_leaves_out_the_folder_of_all_files() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "secret/a/statistics.txt", EXAMPLE_ROWS);
    hand_in(&sandbox, "secret/b/statistics.txt", EXAMPLE_ROWS);
    hand_in(&sandbox, "secret/c/statistics.txt", "");
    let report = sandbox.shell(r#"ttt-stats check "$PWD/secret" --format markdown"#);
    report.says("| a/statistics.txt ").does_not_say("secret");
}

#[test]
fn two_commands_of_one_engine_are_told_apart_by_their_checksums() {
    let sandbox = with_example_engine();
    sandbox.shell("mkdir secret; mv 'my bot' secret/bot").ok();
    let players = "--x 'engine:secret/bot --key=secret' --o engine:secret/bot";
    let run = format!("ttt-stats run {players} --games 2 --no-chart --format markdown");
    let report = sandbox.shell(&run).ok().does_not_say("secret");

    let summary: serde_json::Value =
        serde_json::from_slice(&sandbox.read("statistics.json")).unwrap();
    let digits = |key: &str| summary[key].as_str().unwrap()[..8].to_owned();
    let (x, o) = (digits("x_engine"), digits("o_engine"));
    report.says(&format!("engine bot {x} (X) against engine bot {o} (O)"));
}

#[test]
fn the_name_of_an_engine_stays_text_in_markdown() {
    let sandbox = with_example_engine();
    sandbox.shell("mv 'my bot' '<b>![i](x)'").ok();
    let run = "ttt-stats run --x 'engine:./<b>![i](x)' --games 2 --no-chart --format markdown";
    sandbox.shell(run).ok().says(r"engine \<b>!\[i](x) (X)");
}

#[test]
fn a_control_character_in_a_bad_argument_is_shown_escaped() {
    let sandbox = Sandbox::new();
    let typed = "a\u{1b}[2J\u{7}\r\u{202e}b";
    for arguments in [
        "",
        "--",
        "run --games=",
        "run --size=",
        "run --win=",
        "run --from=",
        "run --x=",
        "run --format=",
        "run --resume=",
        "run --",
        "plot --",
        "plot - --columns=",
        "completions ",
    ] {
        let mut command = sandbox.command("");
        command.args(format!("{arguments}{typed}").split(' '));
        // Without colours, escape sequences would be filtered out on their way.
        command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        let ran = Ran::of(command, "").exits_with(2);
        for raw in ["\u{1b}[2J", "\u{7}", "\r", "\u{202e}"] {
            assert!(!ran.err.contains(raw), "{arguments}: {ran:?}");
        }
        ran.says_on_stderr(r"a\u{1b}[2J\u{7}\r\u{202e}b");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_text_of_a_pdf_does_not_change_how_another_is_copied() {
    let sandbox = Sandbox::new();
    // An accent, a soft hyphen and a mirrored bracket each give a glyph a second meaning.
    for footnote in ["p\u{302} of X", "p\u{ad}q", "\u{5d0} (\u{5d1})"] {
        let texts = format!("--subtitle 'top (apple)' --footnote '{footnote}'");
        let script =
            format!("ttt-stats exact {texts} -o chart.pdf >/dev/null; pdftotext chart.pdf -");
        let copied = sandbox.shell(&script).ok().says("top (apple)");
        assert_eq!(
            copied.out.contains("p\u{302}"),
            footnote.contains('\u{302}')
        );
    }
}
