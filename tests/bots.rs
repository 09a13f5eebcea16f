//! The stronger bots, against a naive search and against each other.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use ttt_stats::{
    Bot, Easy, Expert, Field, FieldSet, Hard, Master, Outcome, Player, Position, Rules, exact_odds,
    simulate,
};

/// 1, 0 or -1 for the side that has taken `field`, where an unfinished game is a draw.
fn minimax(position: &Position, field: Field, moves_left: u32) -> i32 {
    let after = position.play(field).unwrap();
    match after.outcome() {
        Some(outcome) => i32::from(outcome != Outcome::Draw),
        None if moves_left == 1 => 0,
        None if !after.winning_fields(after.to_move()).is_empty() => -1,
        None if moves_left == 2 => 0,
        None => -after
            .free()
            .iter()
            .map(|reply| minimax(&after, reply, moves_left - 1))
            .max()
            .unwrap(),
    }
}

/// The running positions of a game in which hard and easy moves are mixed.
fn positions(rules: Rules, random: &mut Pcg64) -> Vec<Position> {
    let next = |position: &Position| {
        let quiet = position.free() - position.winning_fields(position.to_move());
        let candidates = if random.random_bool(0.8) {
            Hard.candidates(position) & quiet
        } else {
            quiet
        };
        position
            .play(candidates.or(quiet).iter().choose(random)?)
            .filter(|after| after.outcome().is_none())
    };
    std::iter::successors(Some(Position::empty(rules)), next).collect()
}

#[test]
fn the_expert_is_a_minimax_over_four_moves() {
    let (mut random, mut narrowed) = (Pcg64::seed_from_u64(1), 0);
    for (size, win, games) in [
        (2, 2, 2),
        (4, 2, 5),
        (4, 3, 30),
        (5, 3, 20),
        (5, 4, 20),
        (6, 3, 8),
        (6, 4, 8),
        (7, 4, 4),
        (7, 6, 2),
        (10, 5, 1),
    ] {
        let rules =
            [false, true].map(|at_least| Rules::new(size, win).unwrap().with_at_least(at_least));
        for position in rules
            .repeat(games)
            .into_iter()
            .flat_map(|rules| positions(rules, &mut random))
        {
            let values: Vec<(Field, i32)> = Hard
                .candidates(&position)
                .iter()
                .map(|field| (field, minimax(&position, field, 4)))
                .collect();
            let best = values.iter().map(|(_, value)| *value).max();
            let expected: FieldSet = values
                .iter()
                .filter(|(_, value)| Some(*value) == best)
                .map(|(field, _)| *field)
                .collect();
            assert_eq!(Expert.candidates(&position), expected, "{position:?}");
            narrowed += usize::from(expected != Hard.candidates(&position));
        }
    }
    assert!(narrowed > 300, "{narrowed}");
}

fn field(position: &Position, index: usize) -> Option<Field> {
    position.free().iter().find(|field| field.index() == index)
}

#[test]
fn the_master_plays_legally_and_alike_in_mirror_positions_on_any_board() {
    let (master, mut random) = (Master::default(), Pcg64::seed_from_u64(2));
    for (size, win, at_least) in [
        (5, 1, false),
        (5, 2, true),
        (5, 5, false),
        (6, 3, false),
        (7, 4, true),
        (8, 5, false),
        (10, 2, false),
        (10, 10, true),
    ] {
        let rules = Rules::new(size, win).unwrap().with_at_least(at_least);
        let turned = |field: Field| field.index() % size * size + size - 1 - field.index() / size;
        let game = positions(rules, &mut random);
        let mut image = Position::empty(rules);
        for (number, position) in game.iter().enumerate() {
            if number % 5 == 0 {
                let candidates = master.candidates(position);
                assert!(!candidates.is_empty() && (candidates - position.free()).is_empty());
                assert_eq!(
                    master.candidates(&image),
                    candidates
                        .iter()
                        .flat_map(|own| field(&image, turned(own)))
                        .collect()
                );
            }
            let next = game
                .get(number + 1)
                .and_then(|next| (position.free() - next.free()).iter().next());
            image = next
                .and_then(|next| image.play(field(&image, turned(next))?))
                .unwrap_or(image);
        }
    }
}

#[test]
fn the_master_is_perfect_on_small_boards_and_beats_the_expert_on_large_ones() {
    let master = Master::default();
    assert!(
        exact_odds(Rules::default(), &Easy, &master)
            .unwrap()
            .iter()
            .all(|odds| odds.win == 0.0)
    );
    let tallies = simulate(Rules::new(7, 4).unwrap(), &master, &Expert, 2, 1).unwrap();
    assert!(tallies.iter().map(|tally| tally.wins).sum::<u64>() >= 90);
}

#[test]
fn a_blind_attack_beats_neither_bot() {
    let master = Master::default();
    for (bot, games) in [(&Expert as &dyn Bot, 500), (&master, 20)] {
        for mut random in (0..games).map(Pcg64::seed_from_u64) {
            let (mut position, mut typed) = (
                Position::empty(Rules::new(10, 5).unwrap()),
                [44, 45, 46, 43, 47, 42].into_iter(),
            );
            while let Some(next) = match position.to_move() {
                _ if position.outcome().is_some() => None,
                Player::X => typed.find_map(|index| field(&position, index)),
                Player::O => bot.candidates(&position).iter().choose(&mut random),
            } {
                position = position.play(next).unwrap();
            }
            assert_ne!(position.outcome(), Some(Outcome::Win));
        }
    }
}

#[test]
fn a_bot_of_ones_own_gets_the_known_odds_on_4x4() {
    struct Own;
    impl Bot for Own {
        fn candidates(&self, position: &Position) -> FieldSet {
            Hard.candidates(position)
        }
    }
    let odds = exact_odds(Rules::new(4, 3).unwrap(), &Own, &Own).unwrap();
    let known = include_str!("reference/odds.tsv")
        .lines()
        .filter_map(|row| row.strip_prefix("4\t3\t0\thard\thard\t"));
    let known: Vec<f64> = known
        .map(|row| row.split('\t').nth(1).unwrap().parse().unwrap())
        .collect();
    assert!(
        known.len() == 16
            && odds
                .iter()
                .zip(known)
                .all(|(odds, known)| (odds.win - known).abs() < 1e-9)
    );
}
