//! The stronger bots, against a naive search and against each other.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use ttt_stats::{
    Bot, Easy, Expert, Field, FieldSet, Hard, Master, Outcome, Player, Position, Rules, exact_odds,
    simulate,
};

/// The values of a move for the side that makes it.
const WIN: i32 = 1;
const DRAW: i32 = 0;
const LOSS: i32 = -1;

/// The value of taking `field`, looking `moves_left` moves ahead. An unfinished game is a draw.
fn minimax(position: &Position, field: Field, moves_left: u32) -> i32 {
    let after = position.play(field).unwrap();
    if let Some(outcome) = after.outcome() {
        return if outcome == Outcome::Draw { DRAW } else { WIN };
    }
    if moves_left == 1 {
        return DRAW;
    }
    if !after.winning_fields(after.to_move()).is_empty() {
        return LOSS;
    }
    if moves_left == 2 {
        return DRAW;
    }
    let best_reply = after
        .free()
        .iter()
        .map(|reply| minimax(&after, reply, moves_left - 1))
        .max()
        .unwrap();
    -best_reply
}

/// Those of the hard bot's candidates that have the best value over four moves.
fn best_over_four_moves(position: &Position) -> FieldSet {
    let values: Vec<(Field, i32)> = Hard
        .candidates(position)
        .iter()
        .map(|field| (field, minimax(position, field, 4)))
        .collect();
    let best_value = values.iter().map(|&(_, value)| value).max().unwrap();
    values
        .iter()
        .filter(|&&(_, value)| value == best_value)
        .map(|&(field, _)| field)
        .collect()
}

/// Picks a move that does not win, so that the game lasts. It is mostly one of the hard bot's.
fn quiet_move(position: &Position, random: &mut Pcg64) -> Option<Field> {
    let quiet = position.free() - position.winning_fields(position.to_move());
    let preferred = if random.random_bool(0.8) {
        Hard.candidates(position) & quiet
    } else {
        quiet
    };
    preferred.or(quiet).iter().choose(random)
}

/// The positions of a game of quiet moves, from the empty board to the last before its end.
fn quiet_game(rules: Rules, random: &mut Pcg64) -> Vec<Position> {
    let mut position = Position::empty(rules);
    let mut positions = Vec::new();
    while position.outcome().is_none() {
        positions.push(position);
        let Some(field) = quiet_move(&position, random) else {
            break;
        };
        position = position.play(field).unwrap();
    }
    positions
}

fn free_field(position: &Position, index: usize) -> Option<Field> {
    position.free().iter().find(|field| field.index() == index)
}

#[test]
fn the_expert_is_a_minimax_over_four_moves() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut positions = Vec::new();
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
        let rules = Rules::new(size, win).unwrap();
        for _ in 0..games {
            positions.extend(quiet_game(rules.with_at_least(false), &mut random));
            positions.extend(quiet_game(rules.with_at_least(true), &mut random));
        }
    }

    let mut unlike_the_hard_bot = 0;
    for position in &positions {
        let expected = best_over_four_moves(position);
        assert_eq!(Expert.candidates(position), expected, "{position:?}");
        if expected != Hard.candidates(position) {
            unlike_the_hard_bot += 1;
        }
    }
    // The test would prove little if the search seldom mattered.
    assert!(unlike_the_hard_bot > 300, "{unlike_the_hard_bot}");
}

/// The free fields of `turned_position` on which `fields` land after a quarter turn of the board.
fn turned(fields: FieldSet, turned_position: &Position) -> FieldSet {
    let size = turned_position.rules().size();
    let turn = |field: Field| {
        let row = field.index() / size;
        let column = field.index() % size;
        free_field(turned_position, column * size + (size - 1 - row)).unwrap()
    };
    fields.iter().map(turn).collect()
}

/// The same game on a board that is turned by a quarter.
fn turned_game(game: &[Position]) -> Vec<Position> {
    let mut position = game[0];
    let mut positions = vec![position];
    for pair in game.windows(2) {
        let taken = pair[0].free() - pair[1].free();
        let field = turned(taken, &position).iter().next().unwrap();
        position = position.play(field).unwrap();
        positions.push(position);
    }
    positions
}

#[test]
fn the_master_plays_legally_and_alike_on_a_turned_board_of_any_size() {
    let master = Master::default();
    let mut random = Pcg64::seed_from_u64(2);
    let exactly = |size, win| Rules::new(size, win).unwrap();
    let at_least = |size, win| exactly(size, win).with_at_least(true);
    for rules in [
        exactly(5, 1),
        at_least(5, 2),
        exactly(5, 5),
        exactly(6, 3),
        at_least(7, 4),
        exactly(8, 5),
        exactly(10, 2),
        at_least(10, 10),
    ] {
        let game = quiet_game(rules, &mut random);
        // The master is slow, so it is asked at every fifth move.
        for (position, turned_position) in game.iter().zip(&turned_game(&game)).step_by(5) {
            let candidates = master.candidates(position);
            assert!(!candidates.is_empty());
            let illegal = candidates - position.free();
            assert!(illegal.is_empty());
            let expected = turned(candidates, turned_position);
            assert_eq!(master.candidates(turned_position), expected);
        }
    }
}

#[test]
fn the_master_is_perfect_on_small_boards_and_beats_the_expert_on_large_ones() {
    let master = Master::default();
    let odds = exact_odds(Rules::default(), &Easy, &master).unwrap();
    assert!(odds.iter().all(|odds| odds.win == 0.0));

    let tallies = simulate(Rules::new(7, 4).unwrap(), &master, &Expert, 2, 1).unwrap();
    let wins: u64 = tallies.iter().map(|tally| tally.wins).sum();
    assert!(wins >= 90, "{wins} of 98");
}

/// Lets X fill one row of 10x10, whatever `defender` does. The outcome is `None` if X runs out of
/// moves first.
fn blind_attack(defender: &dyn Bot, seed: u64) -> Option<Outcome> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut position = Position::empty(Rules::new(10, 5).unwrap());
    let mut plan = [44, 45, 46, 43, 47, 42].into_iter();
    while position.outcome().is_none() {
        let field = match position.to_move() {
            Player::X => plan.find_map(|index| free_field(&position, index))?,
            Player::O => {
                let candidates = defender.candidates(&position);
                candidates.iter().choose(&mut random).unwrap()
            }
        };
        position = position.play(field).unwrap();
    }
    position.outcome()
}

#[test]
fn a_blind_attack_beats_neither_bot() {
    for seed in 0..500 {
        assert_ne!(blind_attack(&Expert, seed), Some(Outcome::Win));
    }
    let master = Master::default();
    for seed in 0..20 {
        assert_ne!(blind_attack(&master, seed), Some(Outcome::Win));
    }
}

/// Plays like the hard bot, but the library cannot know that.
struct HardInDisguise;

impl Bot for HardInDisguise {
    fn candidates(&self, position: &Position) -> FieldSet {
        Hard.candidates(position)
    }
}

#[test]
fn a_bot_of_ones_own_gets_the_known_odds_on_4x4() {
    // What follows these settings in a row is the field, and then its chance to win.
    let settings = "4\t3\t0\thard\thard\t";
    let known_wins: Vec<f64> = include_str!("reference/odds.tsv")
        .lines()
        .filter_map(|row| row.strip_prefix(settings))
        .map(|rest| rest.split('\t').nth(1).unwrap().parse().unwrap())
        .collect();
    assert_eq!(known_wins.len(), 16);

    let odds = exact_odds(Rules::new(4, 3).unwrap(), &HardInDisguise, &HardInDisguise).unwrap();
    for (odds, known_win) in odds.iter().zip(known_wins) {
        assert!((odds.win - known_win).abs() < 1e-9);
    }
}
