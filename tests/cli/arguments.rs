//! Bad arguments, the help, the man page and completions.

use crate::sandbox::Sandbox;

/// Arguments that are wrong usage, each with words of the remedy that its error must name.
const WRONG_USAGE: &[(&str, &str)] = &[
    ("run --gmes 5", "--games"),
    ("run --games 0", "from 1 to 1e15"),
    ("run --games -5", "from 1 to 1e15"),
    ("run --games 1.000", "whole number"),
    ("run --games 1000000000000001", "from 1 to 1e15"),
    ("run --threads 1025", "from 1 to 1024"),
    ("run --size 16", "1 to 15 fields long, not 16"),
    ("run --size 0x3", "1 to 15 fields long, not 0"),
    ("run --size 3x", "neither a number nor ROWSxCOLUMNS"),
    ("run --size 2x5 --win 6", "--win from 1 to 5"),
    ("run --from 4,4", "field 4 is given twice"),
    ("run --from 9", "field 9 is not on the 3x3 board"),
    ("run --from 4,a", "\"a\" is no field"),
    ("run --from 0,3,1,4,2", "over after the move on field 2"),
    ("exact --from 0,1,2,4,3,5,7,6,8", "already over"),
    ("play --from 0,3,1,4,2,5", "over after the move on field 2"),
    ("run --fields 1,1", "field 1 is given twice"),
    ("run --fields 9", "field 9 is not on the 3x3 board"),
    ("run --fields=", "there is no start field"),
    ("run --fields ,", "item 1 is empty"),
    ("run --from 4 --fields 4", "start field 4 is taken"),
    ("replay --seed 1 --from 4 --field 4 --game 0", "is taken"),
    ("run --resume --from 4", "Leave out --from"),
    ("run --resume --fields distinct", "Leave out --fields"),
    ("plot statistics.json --from 4", "Leave out --from"),
    ("plot statistics.txt --from 4", "start field 4 is taken"),
    ("solve --time 0", "from 0.001"),
    ("solve --memory 1GB", "whole number of MiB"),
    ("solve --from 4 --fields 4", "is taken"),
    ("solve -o proof.png --kind bars", "Leave out --kind"),
    ("exact --size 3x6", "up to 16 fields"),
    ("run --win 4", "--win from 1 to 3"),
    ("run --size 5 --x perfect", "up to 16 fields"),
    (
        "run --seed 18446744073709551616",
        "from 0 to 18446744073709551615",
    ),
    ("run --shard 1/2", "--seed"),
    (
        "run --seed 1 --shard 1/2 --until-decided",
        "cannot be used with",
    ),
    ("run --tolerance 1", "--until-decided"),
    ("run --until-decided --tolerance nan", "from 0 to 100"),
    ("run --seed 1 --shard 3/2", "1 <= I <= K"),
    ("run --seed 1 --shard 1/100001", "K <= 100000"),
    ("replay --seed 1 --field 9 --game 0", "from 0 to 8"),
    ("plot statistics.txt -o chart.jpg", ".png, .svg or .pdf"),
    ("plot statistics.png", "would replace the input"),
    ("plot statistics.json --size 4", "Leave out --size"),
    ("play --resume game.txt --size 4", "cannot be used with"),
];

/// Arguments that name a path which is of no use, each with words of the remedy.
const UNUSABLE_PATHS: &[(&str, &str)] = &[
    (
        "run --games 1e15 --out-dir statistics.txt/below",
        "Choose another path",
    ),
    ("solve --size 15 --win 5 -o missing/a.png", "folder exists"),
    ("plot missing.txt", "Check the spelling"),
    ("plot statistics.txt -o missing/chart.png", "folder exists"),
    ("plot statistics.txt --metric score", "statistics.json"),
];

const COMMANDS: [&str; 11] = [
    "run",
    "plot",
    "exact",
    "solve",
    "check",
    "replay",
    "merge",
    "menu",
    "play",
    "completions",
    "man",
];

#[test]
fn bad_arguments_name_a_remedy_and_touch_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    let before = sandbox.snapshot();
    for (arguments, remedy) in WRONG_USAGE {
        sandbox.run(arguments).fails(2, remedy);
    }
    for (arguments, remedy) in UNUSABLE_PATHS {
        sandbox.run(arguments).fails(1, remedy);
    }
    sandbox.assert_files_are(&before);
}

#[test]
fn each_command_has_a_short_help_that_ends_with_an_example() {
    let sandbox = Sandbox::new();
    for command in COMMANDS {
        let help = sandbox.run(&format!("{command} --help")).ok().out;
        assert!(help.lines().count() < 60, "{help}");

        let last_line = help.lines().last().unwrap();
        let example = format!("ttt-stats {command}");
        assert!(last_line.contains(&example), "{help}");
    }
}

#[test]
fn each_command_has_a_section_in_the_man_page() {
    let man_page = Sandbox::new().run("man").ok().out;
    for command in COMMANDS {
        let heading = format!(".SH {}\n", command.to_uppercase());
        assert!(man_page.contains(&heading), "{command}");
    }
}

#[test]
fn completions_know_the_flags() {
    Sandbox::new()
        .run("completions bash")
        .ok()
        .says("--no-rows");
}
