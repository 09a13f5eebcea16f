//! The library, as a program written against it sees it.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ttt_stats::{
    Bot, BotError, Easy, ExactError, Experiment, FieldSet, Game, Hard, MoveError, Player, Position,
    Progress, Rules, StatusCode, exact_odds, simulate,
};

const SAVED_V1: &str = include_str!("fixtures/game-v1.txt");

/// Makes a move that is written as player, row and column, as in `X02`, and gives its status code.
fn make_written_move(game: &mut Game, written: &str) -> i32 {
    let player = written.chars().next().unwrap();
    let row = written[1..2].parse().unwrap();
    let column = written[2..3].parse().unwrap();
    game.make_move(player, row, column).code()
}

#[test]
fn every_reference_game_gives_its_codes() {
    let rows: Vec<&str> = include_str!("reference/games.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(rows.len(), 13);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let [name, size, win, moves, codes] = cells[..] else {
            panic!("{row}")
        };
        let mut game = Game::new(size.parse().unwrap(), win.parse().unwrap()).unwrap();
        for (written_move, expected_code) in moves.split(' ').zip(codes.split(' ')) {
            let before = game.clone();
            let code = make_written_move(&mut game, written_move);
            assert_eq!(code.to_string(), expected_code, "{name}");
            let is_refused = code < 0;
            assert_eq!(game == before, is_refused, "{name}");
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
fn only_the_squares_up_to_15x15_exist() {
    let mut boards = 0;
    for size in 0..300 {
        boards += (0..300).filter(|&win| Game::new(size, win).is_ok()).count();
    }
    assert_eq!(boards, 15 * 16 / 2);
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
    assert_eq!(game.policy('X'), Some(0));
    assert_eq!(game.policy('O'), None);
    assert_eq!(game.policy('x'), None);
}

#[test]
fn a_game_saved_in_version_1_loads_with_its_rule_and_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let saved_by_notepad = format!("\u{feff}{}", SAVED_V1.replace('\n', "\r\n"));
    for text in [SAVED_V1, &saved_by_notepad] {
        fs::write(&path, text).unwrap();
        let mut game = Game::default();
        assert_eq!(game.load(&path).code(), 0);
        assert_eq!(game.dump(), "XX.X\n....\nO...\nO.O.\n");
        assert_eq!(game.make_move('X', 0, 2), Ok(Progress::Won));
    }
}

#[test]
fn a_game_on_a_rectangle_is_saved_in_version_2() {
    let saved = include_str!("fixtures/game-v2.txt");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, saved).unwrap();
    let mut game = Game::default();
    game.load(&path).unwrap();
    assert_eq!(game.dump(), "XX...\n...OO\n");

    game.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
    assert_eq!(game.make_move('X', 0, 2), Ok(Progress::Won));
}

/// Copies of the saved game that are cut off, edited into nonsense, or far too large.
fn damaged_saves() -> Vec<String> {
    let mut texts: Vec<String> = (0..SAVED_V1.len() - 1)
        .map(|length| SAVED_V1[..length].to_owned())
        .collect();
    for (good, bad) in [
        ("game 1", "game 3"),
        ("size 4", "size 16"),
        (" 8\n", " 0\n"),
        (" 8\n", " 16\n"),
        (" 8\n", " 8 2 5\n"),
    ] {
        texts.push(SAVED_V1.replace(good, bad));
    }
    texts.push(SAVED_V1.to_owned() + &"\n".repeat(64 * 1024));
    texts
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

    for text in damaged_saves() {
        fs::write(&path, &text).unwrap();
        assert_eq!(game.load(&path).code(), -1, "{text}");
        assert_eq!(game, before);
    }
}

/// Every board size from 1 to 10 divides this, so remainders cover the rows of each board evenly.
const MULTIPLE_OF_ALL_SIZES: usize = 2520;

/// A game in which X and O try `cells` in turn. Rows and columns wrap around the board.
fn game_after(rules: Rules, cells: &[(usize, usize)]) -> Game {
    let size = rules.size();
    let mut game = Game::from(rules);
    let players = ['X', 'O'].into_iter().cycle();
    for (player, (row, column)) in players.zip(cells) {
        // Many random moves are refused, which leaves the game as it was.
        let _ = game.make_move(player, row % size, column % size);
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_games_survive_saving_on_every_board(
        cells in prop::collection::vec((0..MULTIPLE_OF_ALL_SIZES, 0..MULTIPLE_OF_ALL_SIZES), 0..300),
        at_least: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        for size in 1..=10 {
            for win in 1..=size {
                let rules = Rules::new(size, win).unwrap().with_at_least(at_least);
                let game = game_after(rules, &cells);
                prop_assert_eq!(game.save(&path).code(), 0);

                let mut loaded = Game::default();
                prop_assert_eq!(loaded.load(&path).code(), 0);
                prop_assert_eq!(loaded, game);
                prop_assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
            }
        }
    }
}

/// A bot whose candidates are what a function gives.
struct FunctionBot(fn(&Position) -> FieldSet);

impl Bot for FunctionBot {
    fn candidates(&self, position: &Position) -> FieldSet {
        self.0(position)
    }
}

#[test]
fn a_lopsided_bot_is_not_taken_to_be_symmetric() {
    let rules = Rules::default();
    let lowest_free = FunctionBot(|position| position.free().iter().take(1).collect());
    // From field 0, X gets 2, 4 and 6. From field 8 it gets 1, 3 and 5, and O gets 0, 2, 4 and 6.
    let odds = exact_odds(rules, &lowest_free, &lowest_free).unwrap();
    assert_eq!(odds[0].win, 1.0);
    assert_eq!(odds[8].loss, 1.0);

    let games = 20_000;
    let tallies = simulate(rules, &lowest_free, &Easy, games, 1).unwrap();
    let odds = exact_odds(rules, &lowest_free, &Easy).unwrap();
    for (tally, odds) in tallies.iter().zip(odds) {
        let win_rate = tally.wins as f64 / games as f64;
        let standard_error = (odds.win * (1.0 - odds.win) / games as f64).sqrt();
        assert!((win_rate - odds.win).abs() < 5.0 * standard_error);
    }
}

#[test]
fn a_bot_that_offers_no_field_gets_an_error() {
    let rules = Rules::default();
    let offers_nothing = FunctionBot(|_| FieldSet::default());
    assert_eq!(
        simulate(rules, &offers_nothing, &Hard, 1, 1),
        Err(BotError::NoField(Player::X))
    );
    assert_eq!(
        exact_odds(rules, &Hard, &offers_nothing),
        Err(ExactError::Bot(BotError::NoField(Player::O)))
    );
}

#[test]
fn a_bot_that_offers_a_taken_field_gets_an_error() {
    let rules = Rules::default();
    let offers_taken = FunctionBot(|position| position.marks(Player::X));
    assert!(matches!(
        simulate(rules, &Hard, &offers_taken, 1, 1),
        Err(BotError::NotFree(Player::O, _))
    ));
    assert!(matches!(
        exact_odds(rules, &offers_taken, &Hard),
        Err(ExactError::Bot(BotError::NotFree(Player::X, _)))
    ));
}

#[test]
fn exact_odds_end_at_4x4() {
    let rules = Rules::new(5, 4).unwrap();
    assert_eq!(exact_odds(rules, &Hard, &Hard), Err(ExactError::TooLarge));
}

#[test]
fn a_bot_can_be_asked_about_a_game() {
    let rules = Rules::default();
    let mut game = Game::from(rules);
    for number in [0, 4, 1] {
        game.play(rules.field(number).unwrap()).unwrap();
    }
    assert_eq!(game.position().to_string(), "XX.\n.O.\n...");
    assert!(game.play(rules.field(4).unwrap()).is_err());

    let bot: Box<dyn Bot> = Box::new(Hard);
    for block in bot.candidates(game.position()) {
        game.play(block).unwrap();
    }
    assert_eq!(game.position().to_string(), "XXO\n.O.\n...");
}

#[test]
fn a_boxed_bot_is_the_bot_in_it() {
    let boxed: Box<dyn Bot> = Box::new(Hard);
    let json_of = |bot: &dyn Bot| {
        let experiment = Experiment::new(Rules::default(), bot, bot).seed(1);
        experiment.run().unwrap().to_json()
    };
    assert_eq!(json_of(&boxed), include_str!("../output/statistics.json"));
}

#[test]
fn a_field_finds_its_tally() {
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard).seed(1);
    let results = experiment.run().unwrap();
    let most_wins = results.tallies().iter().map(|tally| tally.wins).max();
    let best = results.best().into_iter().next().unwrap();
    assert_eq!(Some(results.tallies()[best].wins), most_wins);
}
