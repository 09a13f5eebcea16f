//! `solve` against plain minimax, known values, and the master bot.

mod naive;

use std::time::Duration;

use naive::{FREE, Naive, random_rules};
use rayon::prelude::*;
use ttt_stats::{Bot, Field, Limits, Master, Player, Proof, Question, Rules, Value, solve};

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

/// Asserts that every value and every reply in the position of `seed` is that of minimax.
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
    // With no memory, each table has four entries.
    for bytes in [1 << 24, 0] {
        let proofs = solve(game.question(), patient().threads(1).memory(bytes));
        assert_eq!(proofs.len(), game.free().len(), "{case}");
        for Proof {
            field,
            value,
            reply,
            ..
        } in proofs
        {
            let result = minimax.after(&[field]);
            let expected = [Value::Loss, Value::Draw, Value::Win][(result + 1) as usize];
            assert_eq!(value, expected, "{case}, field {field}");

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
    }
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
