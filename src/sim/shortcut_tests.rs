//! Holds each shortcut to the plain path, game by game.

use std::ops::Range;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::candidate_table::CandidateTable;
use super::kernel::Kernel;
use super::matchup::{Matchup, Shortcut};
use super::played::Played;
use super::stream::Seed;
use crate::bots::{Bot, BotKind, Easy, Hard, Pairing, Roster};
use crate::cancellation::Cancellation;
use crate::rules::{Field, PerPlayer, Question, Rules, random_question};

fn play(matchup: &Matchup<'_>, opening: Field, games: Range<u64>) -> Played {
    matchup
        .play(opening, games, &Cancellation::never())
        .unwrap()
}

fn pairings_of_the_kernel() -> Vec<Pairing> {
    Pairing::all()
        .filter(|&pairing| Kernel::new(Rules::default(), pairing).is_some())
        .collect()
}

/// Plays `games` on the plain path, and by the kernel with each instruction set.
#[track_caller]
fn assert_kernel_is_right(
    question: Question,
    pairing: Pairing,
    games: Range<u64>,
    random: &mut Pcg64,
) {
    let roster = Roster::default();
    let opening = question.fields().iter().choose(random).unwrap();
    let seed = Seed(random.random());
    let mut matchup = Matchup::of_bots(question, pairing.bots(&roster), seed).unwrap();
    assert!(matches!(matchup.shortcut, Some(Shortcut::Kernel(_))));
    matchup.shortcut = None;
    let expected = play(&matchup, opening, games.clone());

    let rules = question.rules();
    for kernel in Kernel::at_every_level(rules, pairing) {
        matchup.shortcut = Some(Shortcut::Kernel(kernel));
        assert!(
            play(&matchup, opening, games.clone()) == expected,
            "{rules}, {pairing}, {opening} after {:?}",
            question.moves()
        );
    }
}

#[test]
fn the_kernel_agrees_with_the_plain_bots_on_every_board() {
    // These are more blocks than a vector holds, and the first and the last only in part.
    const GAMES: Range<u64> = 200..730;
    let mut random = Pcg64::seed_from_u64(1);
    for rules in Rules::of_many_boards() {
        // The plain path is slow, so the two rules of each line share the pairings between them.
        let first = (rules.win() + usize::from(rules.at_least())) % 2;
        for pairing in pairings_of_the_kernel().into_iter().skip(first).step_by(2) {
            assert_kernel_is_right(rules.into(), pairing, GAMES, &mut random);
        }
    }
}

#[test]
fn the_kernel_agrees_with_the_plain_bots_from_random_positions() {
    let mut random = Pcg64::seed_from_u64(2);
    for rules in Rules::of_many_boards() {
        for pairing in pairings_of_the_kernel() {
            let question = random_question(rules, random.random());
            assert_kernel_is_right(question, pairing, 0..128, &mut random);
        }
    }
}

#[test]
fn games_keep_their_results_when_they_are_packed_again_and_again() {
    let mut random = Pcg64::seed_from_u64(3);
    for (rows, columns, win) in [(7, 7, 4), (10, 10, 4), (9, 13, 5), (15, 15, 5)] {
        let rules = Rules::rectangle(rows, columns, win).unwrap();
        for pairing in pairings_of_the_kernel() {
            assert_kernel_is_right(rules.into(), pairing, 100..9000, &mut random);
        }
    }
}

#[test]
fn the_rare_games_that_the_kernel_cannot_tell_get_their_result_too() {
    const GAMES: Range<u64> = 0..1 << 20;
    let rules = Rules::new(5, 4).unwrap();
    let opening = rules.board().field(7).unwrap();
    for x in [&Easy as &dyn Bot, &Hard] {
        let bots = PerPlayer { x, o: &Easy };
        let mut matchup = Matchup::of_bots(rules.into(), bots, Seed(1)).unwrap();
        let by_kernel = play(&matchup, opening, GAMES);
        matchup.shortcut = None;
        assert!(by_kernel == play(&matchup, opening, GAMES));
    }
}

#[test]
fn the_candidate_table_agrees_with_the_plain_bots() {
    let roster = Roster::default();
    let small_boards = Rules::of_many_boards().filter(|rules| rules.board().is_small());
    for (case, rules) in (0..).zip(small_boards) {
        // The perfect bot takes long over an empty board on which lines are hard to make.
        let is_quick = rules.board().is_tiny() || rules.board().size().is_some();
        let strong_bot = if is_quick {
            BotKind::Perfect
        } else {
            BotKind::Expert
        };
        let pairing = Pairing {
            x: [BotKind::Expert, BotKind::Hard, strong_bot][case as usize % 3],
            o: [strong_bot, BotKind::Easy][case as usize / 3 % 2],
        };
        let bots = pairing.bots(&roster);
        for question in [rules.into(), random_question(rules, case)] {
            let mut plain = Matchup::of_bots(question, bots, Seed(2)).unwrap();
            plain.shortcut = None;
            let mut by_table = Matchup::of_bots(question, bots, Seed(2)).unwrap();
            let table = CandidateTable::new(rules, bots).unwrap();
            by_table.shortcut = Some(Shortcut::CandidateTable(table));
            for opening in question.fields().iter() {
                assert_eq!(
                    play(&by_table, opening, 50..200),
                    play(&plain, opening, 50..200),
                    "{rules}, {pairing}"
                );
            }
        }
    }
}
