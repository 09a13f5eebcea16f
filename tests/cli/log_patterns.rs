//! `check --moves` on whole logs: honest ones pass, and the cases of a slip are described.

use std::cell::Cell;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::logging_program::{
    ANY_SEED, Moves, absent_minded, assert_has_pattern, correct, fault_ids, json_report, log_of,
};
use crate::sandbox::Sandbox;
use crate::student_program::LINES;

#[test]
fn a_bot_that_takes_the_first_win_or_block_fits_in_any_order_of_its_games() {
    for seed in 0..10 {
        let log = log_of(seed, correct);
        assert_eq!(json_report(&log, "")["fits"], true, "seed {seed}");

        let mut lines: Vec<&str> = log.lines().collect();
        lines.sort_unstable();
        assert_eq!(
            json_report(&lines.join("\n"), "")["fits"],
            true,
            "seed {seed}"
        );
    }
}

#[test]
fn the_log_of_a_run_fits_its_own_settings() {
    for (rules, bots) in [
        ("--size 1", ""),
        ("--size 2", ""),
        ("--size 3", "--x easy --o perfect"),
        ("--size 4", "--x expert --o easy"),
        ("--size 6", "--win 4 --at-least"),
        ("--size 10", "--win 5"),
    ] {
        let sandbox = Sandbox::new();
        let run = format!("run {rules} {bots} --seed 1 --games 5 --moves log --no-chart");
        sandbox.run(&run).ok();
        // The board is left for the log to tell.
        sandbox.run(&format!("check --moves log {bots}")).ok();
    }
}

#[test]
fn slips_at_random_have_no_pattern() {
    for seed in 0..10 {
        let report = json_report(&log_of(seed, absent_minded), "");
        assert_eq!(fault_ids(&report), ["missed-win", "missed-block"]);
        assert_has_pattern(&report, "missed-win", "of the chances, with no pattern");
        assert_has_pattern(&report, "missed-block", "of the chances, with no pattern");
    }
}

#[test]
fn a_bot_that_never_blocks_misses_as_a_random_move_would() {
    let log = log_of(ANY_SEED, |moves, random| match moves.wins().first() {
        Some(&win) => win,
        None => moves.any_free(random),
    });
    let pattern = "of the chances, as often as a random move would";
    assert_has_pattern(&json_report(&log, ""), "missed-block", pattern);
}

#[test]
fn one_pass_over_the_board_blocks_on_lower_fields() {
    let log = log_of(ANY_SEED, |moves, random| {
        let urgent = [moves.wins(), moves.blocks()].concat().into_iter().min();
        urgent.unwrap_or_else(|| moves.any_free(random))
    });
    let pattern = "could have blocked instead, on a lower field";
    assert_has_pattern(&json_report(&log, ""), "missed-win", pattern);
}

#[test]
fn one_pass_over_the_lines_is_told_without_blaming_any_line() {
    for seed in 0..5 {
        let log = log_of(seed, |moves, random| {
            let gap_in = |line: &[usize; 3]| {
                let free: Vec<usize> = line
                    .iter()
                    .copied()
                    .filter(|field| !moves.0.contains(field))
                    .collect();
                let held = line
                    .iter()
                    .filter(|field| moves.opponents_marks().contains(field));
                (free.len() == 1 && held.count() != 1).then(|| free[0])
            };
            LINES
                .iter()
                .find_map(gap_in)
                .unwrap_or_else(|| moves.any_free(random))
        });
        let report = json_report(&log, "");
        assert_has_pattern(
            &report,
            "missed-win",
            " times: it blocks where it could win; ",
        );
        let text = report["faults"][0]["text"].as_str().unwrap();
        assert!(
            ["line", "diagonal", "column", "row"]
                .iter()
                .all(|word| !text.contains(word)),
            "{text}"
        );
    }
}

#[test]
fn the_few_exceptions_to_a_pattern_are_counted() {
    let misses = Cell::new(0);
    let on_field_0 = Cell::new(0);
    let log = log_of(ANY_SEED, |moves, random| {
        let others: Vec<usize> = moves
            .free()
            .into_iter()
            .filter(|field| !moves.blocks().contains(field))
            .collect();
        let is_block_due =
            moves.wins().is_empty() && moves.blocks().len() == 1 && !others.is_empty();
        if !is_block_due || (moves.blocks() != [0] && random.random_bool(0.995)) {
            return correct(moves, random);
        }
        misses.set(misses.get() + 1);
        on_field_0.set(on_field_0.get() + u32::from(moves.blocks() == [0]));
        *others.choose(random).unwrap()
    });
    assert!(on_field_0 < misses);
    let pattern = format!(
        ": {} of {} times on field 0;",
        on_field_0.get(),
        misses.get()
    );
    assert_has_pattern(&json_report(&log, ""), "missed-block", &pattern);
}

#[test]
fn a_log_must_have_the_games_that_are_asked_for() {
    let log = log_of(ANY_SEED, correct);
    assert_eq!(json_report(&log, "--games 100")["fits"], true);
    let report = json_report(log.split_once('\n').unwrap().1, "--games 100");
    assert_has_pattern(&report, "incomplete", "Field 0 has 99 games, not 100");
}

#[test]
fn a_random_field_that_is_too_high_is_named() {
    let log = log_of(ANY_SEED, |moves, random| match correct(moves, random) {
        8 if moves.urgent().is_none() => 9,
        field => field,
    });
    let report = json_report(&log, "");
    assert_has_pattern(&report, "taken-field", "no win and no block");
    assert_has_pattern(&report, "taken-field", "always 9, which is off the board");
}

/// The report on a bot that wins and blocks as it should, and else plays what `choose` gives it.
fn report_on_choices(choose: impl Fn(&Moves, &mut Pcg64) -> usize) -> serde_json::Value {
    let log = log_of(ANY_SEED, |moves, random| {
        moves.urgent().unwrap_or_else(|| choose(moves, random))
    });
    let report = json_report(&log, "");
    assert_eq!(fault_ids(&report), ["uneven-choice"]);
    report
}

#[test]
fn a_fixed_order_is_named() {
    let report = report_on_choices(|moves, _| moves.free()[0]);
    assert_has_pattern(&report, "uneven-choice", "always plays the lowest field");
}

#[test]
fn a_favourite_of_one_player_is_named() {
    let report = report_on_choices(|moves, random| {
        let is_o = moves.0.len() % 2 == 1;
        if is_o {
            return *moves.free().last().unwrap();
        }
        moves.any_free(random)
    });
    let pattern = "as O it always plays the highest field";
    assert_has_pattern(&report, "uneven-choice", pattern);
}

#[test]
fn a_seed_that_never_moves_on_is_named() {
    let report = report_on_choices(|moves, _| {
        let seed = moves.0.iter().sum::<usize>() as u64;
        moves.any_free(&mut Pcg64::seed_from_u64(seed))
    });
    assert_has_pattern(&report, "uneven-choice", "its random numbers repeated");
}

#[test]
fn a_wrong_index_in_a_list_of_threats_is_named() {
    let report = report_on_choices(|moves, random| {
        let marks = moves.opponents_marks();
        if marks.contains(&1) && marks.contains(&6) && moves.free().contains(&3) {
            return 3;
        }
        moves.any_free(random)
    });
    let pattern = "the opponent has fields 1 and 6, it plays field 3 in all";
    assert_has_pattern(&report, "uneven-choice", pattern);
}

#[test]
fn a_bot_is_judged_as_the_one_that_the_flags_name() {
    let log = log_of(ANY_SEED, correct);
    assert_eq!(fault_ids(&json_report(&log, "--x easy")), ["uneven-choice"]);
    let report = json_report(&log, "--o perfect");
    assert_has_pattern(&report, "not-a-candidate", "passed over its best moves");
}

#[test]
fn a_pattern_is_found_in_a_log_that_is_too_long_to_keep() {
    let overlooks_field_5 = |moves: &Moves, random: &mut Pcg64| {
        let urgent = moves.urgent().filter(|&field| field != 5);
        urgent.unwrap_or_else(|| moves.any_free(random))
    };
    let log: String = (0..16)
        .map(|seed| log_of(seed, overlooks_field_5))
        .collect();
    let report = json_report(&log, "");
    assert_eq!(report["games"], 14_400);
    assert_has_pattern(&report, "missed-block", "are on field 5; in ");
}
