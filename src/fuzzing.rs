//! Feeds any bytes to each parser that we wrote, for the fuzzer and for seeded tests.
//!
//! A parser may refuse the bytes. These functions panic only if it misbehaves.

use std::io;
use std::path::Path;

use crate::accounts::{Accounts, AccountsFile};
use crate::analysis::Metric;
use crate::answer::{Answer, Evidence};
use crate::bots::{BotKind, Pairing, Roster};
use crate::check::{Expectation, moves};
use crate::cli::console::{Console, Echo, Menu};
use crate::cli::signals::Signals;
use crate::formats::move_log::{self, MoveLog};
use crate::formats::progress::Checkpoint;
use crate::formats::table::{ReadError, ReadOptions, ResultCodes};
use crate::formats::{input, written};
use crate::game::Game;
use crate::render::Advice;
use crate::render::format::Format;
use crate::rules::{Board, Rules};
use crate::sim::Seed;
use crate::text;

/// A message quotes only excerpts of a file, so it stays below this length.
const MAX_MESSAGE_BYTES: usize = 12_000;

const MAX_ACCOUNT_LEVEL: u64 = 9;

/// Asserts that a message is short, and has nothing in it that would steer a terminal.
fn assert_safe_to_print(message: &str) {
    assert!(message.len() < MAX_MESSAGE_BYTES, "{message:?}");
    for line in message.lines() {
        assert!(!line.contains(text::is_control), "{message:?}");
    }
}

/// Asserts that evidence can be analysed, printed and read back by every metric that it allows.
fn assert_reportable(evidence: &Evidence) {
    for &metric in Metric::ALL {
        let Ok(evidence) = evidence.clone().by_metric(Some(metric)) else {
            continue;
        };
        let answer = Answer::new(evidence);
        assert!(
            answer
                .analysis()
                .best
                .is_subset(answer.analysis().contenders)
        );
        assert_safe_to_print(&answer.sentence(Advice::With));

        let json = Format::Json.render(&answer, &[]);
        let read_back = input::read(json.as_bytes(), Path::new("file"), &ReadOptions::default());
        assert_eq!(
            written::to_json(&read_back.expect("our own JSON").answers[0]),
            json
        );
    }
}

/// Reads the bytes as rows or as one of our documents, with several sets of options.
pub fn statistics(bytes: &[u8]) {
    for options in read_options_to_try() {
        match input::read(bytes, Path::new("file"), &options) {
            Ok(input) => input.answers.iter().for_each(assert_reportable),
            Err(error) => assert_safe_to_print(&error.to_string()),
        }
    }
}

fn read_options_to_try() -> Vec<ReadOptions> {
    let plain = ReadOptions {
        with_order: true,
        ..ReadOptions::default()
    };
    let numbers_as_results = ReadOptions {
        board: Board::square(4),
        codes: numbers_as_codes(),
        ..ReadOptions::default()
    };
    let words_as_results = ReadOptions {
        codes: word_as_code(),
        ..plain.clone()
    };
    let chosen_columns = ReadOptions {
        columns: "field,3".parse().ok(),
        ..plain.clone()
    };
    vec![plain, numbers_as_results, words_as_results, chosen_columns]
}

fn numbers_as_codes() -> ResultCodes {
    ResultCodes {
        win: "2".parse().ok(),
        draw: "0".parse().ok(),
    }
}

fn word_as_code() -> ResultCodes {
    ResultCodes {
        win: "x".parse().ok(),
        draw: None,
    }
}

/// Reads the bytes as a log of moves, and judges it.
pub fn move_log(bytes: &[u8]) {
    let against_expert = Pairing {
        x: BotKind::Hard,
        o: BotKind::Expert,
    };
    for (codes, pairing) in [
        (ResultCodes::default(), against_expert),
        (numbers_as_codes(), against_expert),
        (word_as_code(), against_expert),
        // A log of course.c is judged only with these bots.
        (ResultCodes::default(), Pairing::HARD),
    ] {
        if let Err(error) = judge_and_count(bytes, &codes, pairing) {
            assert_safe_to_print(&error.in_file(Path::new("file")).to_string());
        }
    }
}

fn judge_and_count(bytes: &[u8], codes: &ResultCodes, pairing: Pairing) -> Result<(), ReadError> {
    let open = || MoveLog::open(bytes, codes, None, None);
    let mut log = open()?;
    let size = log.board().rows();
    let rules = Rules::new(size, size.min(3)).expect("the line fits the board");
    log.check_understood(rules, &[])?;
    let expectation = Expectation {
        rules,
        pairing,
        games_per_field: Some(1),
    };
    let audit = moves::judge(&mut log, expectation, &Roster::default())?;
    for fault in &audit.faults {
        assert_safe_to_print(&fault.text);
    }
    assert!(Format::Table.render(&audit, &[]).contains("The log "));

    let counted = move_log::read_results(&mut open()?, &rules.into(), None)?;
    assert_eq!(counted.counts.total_games(), audit.games());
    Ok(())
}

/// Reads the bytes as a progress file.
pub fn progress(bytes: &[u8]) {
    let file = String::from_utf8_lossy(bytes);
    parse_progress(&file);

    // Random edits break the checksum. With a right one, they get through to the decoder.
    let json = file.splitn(3, '\n').last().unwrap_or_default();
    let checksum = text::fingerprint(json.as_bytes());
    parse_progress(&format!("ttt-stats progress 1\n{checksum:016x}\n{json}"));
}

fn parse_progress(file: &str) {
    match Checkpoint::parse(file) {
        Ok(checkpoint) => assert!(Checkpoint::parse(&checkpoint.to_text()).is_ok()),
        Err(error) => assert_safe_to_print(&error.to_string()),
    }
}

/// Reads the bytes as a saved game.
pub fn saved_game(bytes: &[u8]) {
    match Game::from_saved(&String::from_utf8_lossy(bytes)) {
        Ok(game) => {
            let board = game.dump();
            let x_marks = board.matches('X').count();
            let o_marks = board.matches('O').count();
            assert!(x_marks == o_marks || x_marks == o_marks + 1);
        }
        Err(error) => assert_safe_to_print(&error.to_string()),
    }
}

/// Reads the bytes as the accounts file.
pub fn accounts(bytes: &[u8]) {
    decode_accounts(bytes);

    // Random edits break the checksum. With a right one, they get through to the decoder.
    let version = 1;
    decode_accounts(&Accounts::sealed(version, bytes));
}

fn decode_accounts(file: &[u8]) {
    for account in Accounts::decode(file).unwrap_or_default().list() {
        assert!(account.level() <= MAX_ACCOUNT_LEVEL);
        assert!(!account.name.to_string().contains(text::is_control));
    }
}

/// Types the bytes into the console game's menu, which must leave a readable accounts file.
pub fn menu(mut bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut menu = Menu {
        accounts: AccountsFile::in_folder(folder.path()),
        instructions: None,
        seed: Some(Seed(1)),
        // A folder that cannot exist makes the item Statistics fail at once, and draw no charts.
        working_folder: Path::new("\0"),
        games_begun: 0,
        signals: &Signals::default(),
    };
    // The keys may well run out in the middle of a question, which is an error but no fault.
    let _ = menu.run(&mut Console::new(&mut bytes, &mut io::sink(), Echo::Off));
    assert!(menu.accounts.read().is_ok());
}
