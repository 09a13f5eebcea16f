//! `solve` against plain minimax, known values, and the master bot.

mod naive;

use std::time::Duration;

use naive::{FREE, Naive, random_rules};
use rayon::prelude::*;
use ttt_stats::{
    Bot, Field, Limits, Master, Player, Proof, Question, Rules, Solution, Value, solve, solve_best,
};

/// Every test here ends long before this time.
fn patient() -> Limits {
    Limits::default().time(Duration::from_secs(3600))
}

/// Tries every move, and knows nothing but the positions that it has seen.
struct Minimax {
    game: Naive,
    /// The fields that were free at first.
    fields: Vec<usize>,
    /// The result of the last mover in each position. Its index has the owners of `fields` as its
    /// digits in base 3.
    known: Vec<Option<i8>>,
}

impl Minimax {
    fn new(game: Naive) -> Self {
        let fields = game.free();
        let known = vec![None; 3_usize.pow(fields.len() as u32)];
        Self {
            game,
            fields,
            known,
        }
    }

    /// The result for the player who makes the last of `moves`: 1 for a win, 0 for a draw, -1 for a
    /// loss.
    fn after(&mut self, moves: &[Field]) -> i8 {
        let before = self.game.clone();
        let (last, earlier) = moves.split_last().unwrap();
        for field in earlier {
            self.game = self.game.after(field.index());
        }
        let result = self.result_of(self.game.mover(), last.index());
        self.game = before;
        result
    }

    fn result_of(&mut self, mover: u8, field: usize) -> i8 {
        self.game.owners[field] = mover;
        let owners = self.fields.iter().map(|&field| self.game.owners[field]);
        let index = owners.fold(0, |index, owner| 3 * index + usize::from(owner));
        let result = match self.known[index] {
            Some(result) => result,
            None if self.game.wins(field, mover) => 1,
            None => -self.best_result(3 - mover),
        };
        self.known[index] = Some(result);
        self.game.owners[field] = FREE;
        result
    }

    /// The result for the player to move.
    fn of_position(&mut self) -> i8 {
        self.best_result(self.game.mover())
    }

    fn best_result(&mut self, mover: u8) -> i8 {
        let mut best: Option<i8> = None;
        for place in 0..self.fields.len() {
            let field = self.fields[place];
            if self.game.owners[field] == FREE && best != Some(1) {
                best = best.max(Some(self.result_of(mover, field)));
            }
        }
        best.unwrap_or(0)
    }
}

fn value_of(result: i8) -> Value {
    [Value::Loss, Value::Draw, Value::Win][(result + 1) as usize]
}

/// Asserts that the line of `solution` is a game from `game` to an end with its value.
fn assert_line_is_a_game(game: &Naive, solution: &Solution, case: &str) {
    let line = solution.line.as_ref().expect(case);
    assert_eq!(line.first(), solution.best.as_ref(), "{case}");
    let mut next = game.clone();
    let mut winner: Option<u8> = None;
    for field in line.iter().map(|field| field.index()) {
        assert!(winner.is_none() && next.free().contains(&field), "{case}");
        winner = next.wins(field, next.mover()).then_some(next.mover());
        next = next.after(field);
    }
    let result = match winner {
        Some(winner) if winner == game.mover() => Value::Win,
        Some(_) => Value::Loss,
        None if next.free().is_empty() => Value::Draw,
        None => Value::Open,
    };
    assert_eq!(solution.value, result, "{case}");
}

/// Asserts that the value of the position is that of minimax, and that each move of the line keeps it.
fn compare_best(minimax: &mut Minimax, limits: Limits, case: &str) {
    let solution = solve_best(minimax.game.question(), limits);
    let mut result = minimax.of_position();
    assert_eq!(solution.value, value_of(result), "{case}");
    assert_line_is_a_game(&minimax.game, &solution, case);
    let line = solution.line.unwrap();
    for length in 1..=line.len() {
        assert_eq!(minimax.after(&line[..length]), result, "{case}: {line:?}");
        result = -result;
    }
}

/// Asserts that every value, reply and move of the line in the position of `seed` is that of minimax.
fn compare_with_minimax(seed: u64) {
    let max_fields = [12, 16, 20, 25, 30, 42, 70, 225][seed as usize % 8];
    let free = 4 + (seed / 8) as usize % 9;
    let game = Naive::random(random_rules(max_fields, seed), free, seed);
    // On a large board with short lines, every move may end the game long before it is full.
    if game.free().len() > 12 {
        return compare_with_minimax(seed + 1_000_003);
    }
    let case = format!("seed {seed}: {} after {:?}", game.rules, game.moves);
    let mut minimax = Minimax::new(game.clone());
    // With no memory, nothing is remembered.
    for bytes in [1 << 24, 0] {
        let limits = patient().threads(1).memory(bytes);
        compare_best(&mut minimax, limits, &case);
        let proofs = solve(game.question(), limits);
        assert_eq!(proofs.len(), game.free().len(), "{case}");
        for Proof {
            field,
            value,
            reply,
            ..
        } in proofs
        {
            let result = minimax.after(&[field]);
            assert_eq!(value, value_of(result), "{case}, field {field}");

            let has_reply = value != Value::Win && game.free().len() > 1;
            assert_eq!(reply.is_some(), has_reply, "{case}, field {field}");
            if let Some(reply) = reply {
                let next = game.after(field.index());
                assert!(
                    next.free().contains(&reply.index()),
                    "{case}, field {field}"
                );
                assert_eq!(
                    minimax.after(&[field, reply]),
                    -result,
                    "{case}, field {field}"
                );
            }
        }
    }
}

#[test]
fn values_and_replies_are_those_of_minimax() {
    (0..2_000)
        .into_par_iter()
        .panic_fuse()
        .for_each(compare_with_minimax);
}

#[test]
#[ignore = "it takes minutes"]
fn values_and_replies_are_those_of_minimax_in_100_000_positions() {
    (0..100_000)
        .into_par_iter()
        .panic_fuse()
        .for_each(compare_with_minimax);
}

#[test]
fn it_agrees_with_every_known_value() {
    for line in include_str!("reference/values.tsv").lines().skip(1) {
        let (numbers, signs) = line.rsplit_once('\t').unwrap();
        let numbers: Vec<usize> = numbers
            .split('\t')
            .map(|cell| cell.parse().unwrap())
            .collect();
        let rules = Rules::rectangle(numbers[0], numbers[1], numbers[2]).unwrap();
        let rules = rules.with_at_least(numbers[3] == 1);
        let known: Vec<usize> = signs
            .match_indices(['+', '=', '-'])
            .map(|(field, _)| field)
            .collect();
        let question = Question::from(rules).only(&known).unwrap();
        for proof in solve(question, patient()) {
            let expected = match signs.as_bytes()[proof.field.index()] {
                b'+' => Value::Win,
                b'=' => Value::Draw,
                _ => Value::Loss,
            };
            assert_eq!(proof.value, expected, "{rules}, field {}", proof.field);
        }

        let solution = solve_best(rules.into(), patient());
        let best_sign = ['+', '=', '-']
            .into_iter()
            .find(|&sign| signs.contains(sign));
        let best = solution.best.unwrap().index();
        let sign = char::from(signs.as_bytes()[best]);
        assert!(Some(sign) == best_sign || sign == '?', "{rules}");
        assert_eq!(solution.value == Value::Win, best_sign == Some('+'));
        assert_line_is_a_game(&Naive::empty(rules), &solution, &rules.to_string());
    }
}

#[test]
fn it_agrees_with_the_published_values_of_empty_boards() {
    let published = [
        (4, 8, 4, Value::Draw),
        (7, 7, 5, Value::Draw),
        (14, 14, 8, Value::Draw),
        (4, 9, 4, Value::Win),
    ];
    for (rows, columns, win, value) in published {
        let rules = Rules::rectangle(rows, columns, win).unwrap();
        let rules = rules.with_at_least(true);
        let solution = solve_best(rules.into(), patient());
        assert_eq!(solution.value, value, "{rules}");
        assert_line_is_a_game(&Naive::empty(rules), &solution, &rules.to_string());
    }
}

#[test]
fn it_finds_the_known_wins_in_gomoku_and_each_move_of_their_lines_keeps_them() {
    let rules = Rules::new(15, 5).unwrap().with_at_least(true);
    let puzzles = include_str!("reference/puzzles.tsv").lines();
    let wins: Vec<&str> = puzzles
        .filter_map(|line| line.strip_suffix("\twin"))
        .collect();
    assert_eq!(wins.len(), 11);
    wins.into_par_iter().for_each(|moves| {
        let fields = moves.split(',').map(|number| number.parse().unwrap());
        let mut game = fields.fold(Naive::empty(rules), |game, field| game.after(field));
        let solution = solve_best(game.question(), patient().threads(1));
        assert_eq!(solution.value, Value::Win, "{moves}");
        assert_line_is_a_game(&game, &solution, moves);

        let line = solution.line.unwrap();
        let values = [Value::Loss, Value::Win].into_iter().cycle();
        for (field, value) in line[..line.len() - 1].iter().zip(values) {
            game = game.after(field.index());
            let solution = solve_best(game.question(), patient().threads(1));
            assert_eq!(solution.value, value, "after {:?}", game.moves);
        }
    });
}

#[test]
fn of_chosen_fields_only_a_win_settles_the_position() {
    // After the centre and an edge, X wins on every field but 7.
    let question = Question::after(Rules::default(), &[4, 1]).unwrap();
    let of = |fields: &[usize]| solve_best(question.only(fields).unwrap(), patient());
    assert_eq!(of(&[7]).value, Value::CannotLose);
    assert_eq!((of(&[7]).best, of(&[7]).line), (None, None));
    assert_eq!(of(&[7, 8]).value, Value::Win);
    assert_eq!(of(&[7, 8]).best.map(Field::index), Some(8));
}

#[test]
fn on_5x5_each_opening_has_the_published_number_of_drawing_replies() {
    let rules = Rules::new(5, 4).unwrap();
    for (opening, expected) in [(0, 24), (1, 13), (2, 17), (6, 1), (7, 4), (12, 4)] {
        let replies = solve(Question::after(rules, &[opening]).unwrap(), patient());
        let draws = replies.iter().filter(|proof| proof.value == Value::Draw);
        assert_eq!(draws.count(), expected, "opening {opening}");
    }
}

/// Lets the master play O after `opening`, and X the replies of `solve`. Returns the winner.
fn winner_against_the_master(rules: Rules, opening: usize) -> Option<Player> {
    let master = Master::default();
    let mut moves = vec![opening];
    loop {
        let question = Question::after(rules, &moves).unwrap();
        let defence = master
            .candidates(&question.position())
            .iter()
            .last()
            .unwrap();
        let position = question.position().play(defence).unwrap();
        if let Some(outcome) = position.outcome() {
            return outcome.winner();
        }
        let proof = solve(question.only(&[defence.index()]).unwrap(), patient())[0];
        let reply = proof.reply.unwrap();
        if let Some(outcome) = position.play(reply).unwrap().outcome() {
            return outcome.winner();
        }
        moves.extend([defence.index(), reply.index()]);
    }
}

#[test]
fn its_moves_beat_the_master_from_every_winning_opening() {
    for (size, winning_openings) in [(6, 16), (7, 25)] {
        let rules = Rules::new(size, 4).unwrap();
        let mut proofs = solve(rules.into(), patient());
        proofs.retain(|proof| proof.value == Value::Win);
        assert_eq!(proofs.len(), winning_openings);
        for proof in proofs {
            let winner = winner_against_the_master(rules, proof.field.index());
            assert_eq!(winner, Some(Player::X), "{rules}, field {}", proof.field);
        }
    }
}
