//! The library, as a program written against it sees it.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ttt_stats::{
    Bot, BotError, Easy, ExactError, FieldSet, Game, Hard, MoveError, Player, Position, Progress,
    Rules, StatusCode, exact_odds, simulate,
};

const SAVED_V1: &str = include_str!("fixtures/game-v1.txt");

#[test]
fn every_reference_game_gives_its_codes() {
    let cases: Vec<&str> = include_str!("reference/games.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(cases.len(), 13);
    for case in cases {
        let [name, size, win, moves, codes] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let mut game = Game::new(size.parse().unwrap(), win.parse().unwrap()).unwrap();
        for (step, expected) in moves.split(' ').map(str::as_bytes).zip(codes.split(' ')) {
            let before = game.clone();
            let code = game
                .make_move(
                    step[0].into(),
                    (step[1] - b'0').into(),
                    (step[2] - b'0').into(),
                )
                .code();
            assert_eq!(code.to_string(), expected, "{name}");
            assert_eq!(game == before, code < 0, "{name}");
        }
    }
}

#[test]
fn errors_are_tried_in_the_order_of_their_codes() {
    let mut game = Game::new(2, 2).unwrap();
    assert_eq!(game.make_move('X', 0, 0), Ok(Progress::Ongoing));
    assert_eq!(
        game.make_move('X', usize::MAX, usize::MAX),
        Err(MoveError::OutsideBoard)
    );
    assert_eq!(game.make_move('X', 0, 0), Err(MoveError::NotYourTurn));
    assert_eq!(game.make_move('O', 0, 1), Ok(Progress::Ongoing));
    assert_eq!(game.make_move('X', 1, 1), Ok(Progress::Won));
    assert_eq!(game.make_move('?', 9, 9), Err(MoveError::GameOver));
}

#[test]
fn only_the_55_boards_exist() {
    let valid = (0..300)
        .flat_map(|size| (0..300).map(move |win| Game::new(size, win)))
        .flatten()
        .count();
    assert_eq!(valid, 55);
    assert_eq!(Game::default(), Game::new(3, 3).unwrap());
    assert_eq!(
        Game::id(),
        format!("ttt-stats, {}", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn policy_is_the_lowest_winning_field_of_either_player() {
    let mut game = Game::default();
    for (player, field) in [('X', 8), ('O', 1), ('X', 6), ('O', 3), ('X', 4)] {
        game.make_move(player, field / 3, field % 3).unwrap();
    }
    assert_eq!(game.dump(), ".O.\nOX.\nX.X\n");
    assert_eq!(
        ['X', 'O', 'x'].map(|player| game.policy(player)),
        [Some(0), None, None]
    );
}

#[test]
fn a_game_saved_in_version_1_loads_with_its_rule_and_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    for text in [
        SAVED_V1.to_owned(),
        format!("\u{feff}{}", SAVED_V1.replace('\n', "\r\n")),
    ] {
        fs::write(&path, text).unwrap();
        let mut game = Game::default();
        assert_eq!(game.load(&path).code(), 0);
        assert_eq!(game.dump(), "XX.X\n....\nO...\nO.O.\n");
        assert_eq!(game.make_move('X', 0, 2), Ok(Progress::Won));
    }
}

#[test]
fn a_failed_load_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let mut game = Game::default();
    game.make_move('X', 1, 1).unwrap();
    let before = game.clone();
    assert_eq!(game.load(&path).code(), -1);
    assert_eq!(game.save(path.join("no folder")).code(), -1);

    let cut = (0..SAVED_V1.len() - 1).map(|length| SAVED_V1[..length].to_owned());
    let edits = [
        ("game 1", "game 2"),
        ("size 4", "size 11"),
        (" 8\n", " 0\n"),
        (" 8\n", " 16\n"),
        (" 8\n", " 8 2 5\n"),
    ];
    let too_large = SAVED_V1.to_owned() + &"\n".repeat(64 * 1024);
    for text in cut
        .chain(edits.map(|(from, to)| SAVED_V1.replace(from, to)))
        .chain([too_large])
    {
        fs::write(&path, &text).unwrap();
        assert_eq!(game.load(&path).code(), -1, "{text}");
        assert_eq!(game, before);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn random_games_survive_saving_on_every_board(
        cells in prop::collection::vec((0..2520_usize, 0..2520_usize), 0..300),
        at_least: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        for (size, win) in (1..=10).flat_map(|size| (1..=size).map(move |win| (size, win))) {
            let mut game = Game::from(Rules::new(size, win).unwrap().with_at_least(at_least));
            for (player, (row, column)) in ['X', 'O'].into_iter().cycle().zip(&cells) {
                let _ = game.make_move(player, row % size, column % size);
            }
            let mut loaded = Game::default();
            prop_assert_eq!((game.save(&path).code(), loaded.load(&path).code()), (0, 0));
            prop_assert_eq!(loaded, game);
            prop_assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}

struct Rule(fn(&Position) -> FieldSet);

impl Bot for Rule {
    fn candidates(&self, position: &Position) -> FieldSet {
        self.0(position)
    }
}

#[test]
fn a_lopsided_bot_is_not_taken_to_be_symmetric() {
    let lowest = Rule(|position| position.free().iter().take(1).collect());
    // Worked out on paper: from field 0 X gets 2, 4, 6; from field 8 it gets 1, 3, 5 and O 0, 2, 4, 6.
    let odds = exact_odds(Rules::default(), &lowest, &lowest).unwrap();
    assert_eq!((odds[0].win, odds[8].loss), (1.0, 1.0));

    let games = 20_000;
    let tallies = simulate(Rules::default(), &lowest, &Easy, games, 1).unwrap();
    for (tally, odds) in tallies
        .iter()
        .zip(exact_odds(Rules::default(), &lowest, &Easy).unwrap())
    {
        let error = (odds.win * (1.0 - odds.win) / games as f64).sqrt();
        assert!((tally.wins as f64 / games as f64 - odds.win).abs() < 5.0 * error);
    }
}

#[test]
fn a_bot_that_offers_a_taken_field_or_none_gets_an_error() {
    let (rules, none, taken) = (
        Rules::default(),
        Rule(|_| FieldSet::default()),
        Rule(|position| position.marks(Player::X)),
    );
    assert_eq!(
        simulate(rules, &none, &Hard, 1, 1),
        Err(BotError::NoField(Player::X))
    );
    assert_eq!(
        exact_odds(rules, &Hard, &none),
        Err(ExactError::Bot(BotError::NoField(Player::O)))
    );
    assert!(matches!(
        simulate(rules, &Hard, &taken, 1, 1),
        Err(BotError::NotFree(Player::O, _))
    ));
    assert!(matches!(
        exact_odds(rules, &taken, &Hard),
        Err(ExactError::Bot(BotError::NotFree(Player::X, _)))
    ));
    assert_eq!(
        exact_odds(Rules::new(5, 4).unwrap(), &Hard, &Hard),
        Err(ExactError::TooLarge)
    );
}
