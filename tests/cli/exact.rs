//! `exact`, and the odds in tests/reference that both it and `run` must meet.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, reference};

/// A row of a table of odds.
struct KnownOdds {
    /// The flags for the board and the bots.
    flags: String,
    field: usize,
    win: f64,
    draw: f64,
    loss: f64,
    perfect_play: &'static str,
}

/// All known odds. The rows of one board and pairing follow each other.
fn known_odds() -> Vec<KnownOdds> {
    let tables = [
        include_str!("../reference/odds.tsv"),
        include_str!("../reference/expert-odds.tsv"),
    ];
    let mut rows = Vec::new();
    for (flags, cells) in tables.into_iter().flat_map(reference) {
        let [field, win, draw, loss, perfect_play] = cells[..] else {
            panic!("{cells:?}")
        };
        rows.push(KnownOdds {
            flags,
            field: field.parse().unwrap(),
            win: win.parse().unwrap(),
            draw: draw.parse().unwrap(),
            loss: loss.parse().unwrap(),
            perfect_play,
        });
    }
    rows
}

#[test]
fn exact_matches_every_reference_row() {
    let sandbox = Sandbox::new();
    for rows in known_odds().chunk_by(|one, other| one.flags == other.flags) {
        let flags = &rows[0].flags;
        let exact = sandbox.run_json(&format!("exact {flags}"));
        for known in rows {
            let field = &exact["fields"][known.field];
            for (key, chance) in [
                ("p_win", known.win),
                ("p_draw", known.draw),
                ("p_loss", known.loss),
            ] {
                let error = field[key].as_f64().unwrap() - chance;
                assert!(error.abs() < 1e-9, "{flags}: {field}");
            }
            assert_eq!(field["perfect_play"], known.perfect_play, "{flags}");
        }
    }
}

#[test]
fn runs_lie_within_five_standard_errors_of_the_reference() {
    let sandbox = Sandbox::new();
    for rows in known_odds().chunk_by(|one, other| one.flags == other.flags) {
        let flags = &rows[0].flags;
        let has_slow_bot = flags.contains("perfect") || flags.contains("expert");
        let games: f64 = if has_slow_bot { 1e4 } else { 2e5 };
        let arguments = format!("run {flags} --games {games} --seed 1 --no-rows --no-chart");
        let summary = sandbox.run_json(&arguments);
        for known in rows {
            let field = &summary["fields"][known.field];
            for (key, chance) in [
                ("wins", known.win),
                ("draws", known.draw),
                ("losses", known.loss),
            ] {
                let error = field[key].as_f64().unwrap() - games * chance;
                let standard_error = (games * chance * (1.0 - chance)).sqrt();
                assert!(error.abs() <= 5.0 * standard_error, "{flags}: {field}");
            }
        }
    }
}

/// For one pairing on 3x3, X's chances of a win, a draw and a loss from each kind of opening.
struct KnownFractions {
    flags: &'static str,
    corner: [&'static str; 3],
    edge: [&'static str; 3],
    centre: [&'static str; 3],
}

/// These are the odds in tests/reference, as fractions.
const KNOWN_FRACTIONS: [KnownFractions; 5] = [
    KnownFractions {
        flags: "",
        corner: ["719/2016", "2629/5040", "409/3360"],
        edge: ["2711/10080", "4759/10080", "29/112"],
        centre: ["3/10", "79/120", "1/24"],
    },
    KnownFractions {
        flags: "--x easy --o easy",
        corner: ["17/28", "9/70", "37/140"],
        edge: ["15/28", "9/70", "47/140"],
        centre: ["97/140", "4/35", "27/140"],
    },
    KnownFractions {
        flags: "--x expert --o expert",
        corner: ["43/112", "59/112", "5/56"],
        edge: ["23/112", "61/112", "1/4"],
        centre: ["3/7", "4/7", "0"],
    },
    KnownFractions {
        flags: "--o easy",
        corner: ["457/504", "859/10080", "9/1120"],
        edge: ["8761/10080", "1109/10080", "1/48"],
        centre: ["241/252", "13/315", "1/420"],
    },
    KnownFractions {
        flags: "--x easy",
        corner: ["689/10080", "407/1680", "6949/10080"],
        edge: ["79/1440", "2153/10080", "1229/1680"],
        centre: ["1/18", "119/360", "221/360"],
    },
];

fn fractions(exact: &Value, field: usize) -> [&str; 3] {
    let fractions = &exact["fields"][field]["fractions"];
    ["win", "draw", "loss"].map(|key| fractions[key].as_str().unwrap())
}

#[test]
fn the_fractions_of_corner_edge_and_centre_are_the_known_ones() {
    for known in KNOWN_FRACTIONS {
        let exact = Sandbox::new().run_json(&format!("exact {}", known.flags));
        assert_eq!(fractions(&exact, 0), known.corner);
        assert_eq!(fractions(&exact, 1), known.edge);
        assert_eq!(fractions(&exact, 4), known.centre);
    }
}

#[test]
fn the_best_field_depends_on_the_measure() {
    let sandbox = Sandbox::new();
    for (metric, best) in [
        ("wins", json!([0, 2, 6, 8])),
        ("score", json!([4])),
        ("unbeaten", json!([4])),
    ] {
        let exact = sandbox.run_json(&format!("exact --metric {metric}"));
        assert_eq!(exact["best"], best, "{metric}");
    }
    sandbox
        .run("exact")
        .says("depends on the measure: the centre scores best");
}

#[test]
fn a_chart_of_exact_odds_has_no_intervals() {
    let sandbox = Sandbox::new();
    sandbox.run("exact -o odds.svg").ok();
    assert!(!sandbox.text("odds.svg").contains("interval"));
}

#[test]
fn x_never_wins_under_perfect_play() {
    Sandbox::new()
        .run("exact --x perfect --o perfect")
        .says("X never wins");
}

#[test]
fn the_csv_has_the_keys_of_the_json_as_its_columns() {
    Sandbox::new()
        .run("exact --format csv")
        .says("field,p_win,p_draw,p_loss,perfect_play,fractions.win");
}

#[test]
fn a_board_that_is_too_large_to_solve_is_referred_to_run() {
    Sandbox::new()
        .run("exact --size 5")
        .fails(2, "ttt-stats run");
}
