//! Feeds bytes to each parser that we wrote, for the fuzzer and for seeded tests.

use std::io;
use std::path::Path;

use crate::accounts::{Accounts, AccountsFile};
use crate::analysis::Metric;
use crate::cli::console::{Console, Menu};
use crate::cli::signals::Signals;
use crate::experiment::Results;
use crate::formats::input::{self, InputError};
use crate::formats::progress::Checkpoint;
use crate::formats::rows::ReadOptions;
use crate::formats::summary::{parse, to_json};
use crate::game::Game;
use crate::rules::Board;
use crate::sim::Seed;
use crate::text;

fn assert_inert(message: &str) {
    assert!(
        message.len() < 12_000 && message.lines().all(|line| !line.contains(text::is_control)),
        "{message:?}"
    );
}

fn assert_reportable(results: &Results) {
    for results in Metric::ALL
        .iter()
        .flat_map(|&metric| results.clone().by_metric(Some(metric)))
    {
        assert!((results.best() - results.contenders()).is_empty());
        assert_inert(&results.analysis().verdict().sentence_with_advice());
        let json = to_json(&results);
        assert_eq!(
            to_json(&parse(json.as_bytes()).expect("our own JSON")),
            json
        );
    }
}

/// Rows or a summary.
pub fn statistics(bytes: &[u8]) {
    for (size, win_code, columns) in [(0, "", ""), (4, "2", ""), (0, "x", ""), (0, "", "field,3")] {
        let (board, win_code, columns) = (
            Board::new(size),
            win_code.parse().ok(),
            columns.parse().ok(),
        );
        match input::read(
            bytes,
            Path::new("file"),
            &ReadOptions {
                board,
                win_code,
                draw_code: board.and("0".parse().ok()),
                columns,
                with_order: size == 0,
            },
        ) {
            Ok(input) => assert_reportable(&input.results),
            Err(InputError::Rows(refusal)) => assert_inert(&refusal.to_string()),
            Err(InputError::Open(error)) => assert_inert(&error.to_string()),
            Err(InputError::OnlyShard(_) | InputError::OtherBoard(_)) => {}
        }
    }
}

pub fn progress(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // With a right checksum, the text gets through to the decoder.
    let json = text.splitn(3, '\n').last().unwrap_or_default();
    for file in [
        &*text,
        &format!(
            "ttt-stats progress 1\n{:016x}\n{json}",
            text::fingerprint(json.as_bytes())
        ),
    ] {
        match Checkpoint::parse(file) {
            Ok(checkpoint) => assert!(Checkpoint::parse(&checkpoint.to_text()).is_ok()),
            Err(error) => assert_inert(&error.to_string()),
        }
    }
}

pub fn saved_game(bytes: &[u8]) {
    match Game::from_saved(&String::from_utf8_lossy(bytes)) {
        Ok(game) => {
            let marks = |mark: char| game.dump().matches(mark).count();
            assert!(marks('X') - marks('O') <= 1);
        }
        Err(flaw) => assert_inert(&flaw.to_string()),
    }
}

pub fn accounts(bytes: &[u8]) {
    // With a right checksum, the bytes get through to the decoder.
    for file in [bytes, &Accounts::sealed(1, bytes)] {
        for account in Accounts::decode(file).unwrap_or_default().list() {
            assert!(account.level() <= 9 && !account.name.to_string().contains(text::is_control));
        }
    }
}

pub fn menu(mut bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut menu = Menu {
        accounts: AccountsFile::in_folder(folder.path()),
        instructions: None,
        seed: Some(Seed(1)),
        // A folder that cannot exist makes point 7 fail at once, in place of drawing charts.
        working_folder: Path::new("\0"),
        games_begun: 0,
        signals: &Signals::default(),
    };
    let _ = menu.run(&mut Console::new(&mut bytes, &mut io::sink(), false));
    assert!(menu.accounts.read().is_ok());
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn survives_edits(parser: fn(&[u8]), original: &[u8]) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..300 {
            let mut bytes = original.to_vec();
            for _ in 0..random.random_range(1..4) {
                let place = random.random_range(0..bytes.len());
                match random.random_range(0..3) {
                    0 => bytes[place] = random.random(),
                    1 => bytes.insert(place, original[random.random_range(0..original.len())]),
                    _ => drop(bytes.remove(place)),
                }
            }
            parser(&bytes);
        }
    }

    #[test]
    fn edited_files_never_panic_a_parser_or_reach_the_terminal_raw() {
        survives_edits(statistics, b"title\n,field,result\n0,0,1\n1,4,0\n2,8,1\n");
        survives_edits(
            statistics,
            include_bytes!("../tests/fixtures/summary-v1.json"),
        );
        survives_edits(
            progress,
            include_bytes!("../tests/fixtures/progress-v1.txt"),
        );
        survives_edits(saved_game, include_bytes!("../tests/fixtures/game-v1.txt"));
        survives_edits(accounts, b"\x02\x01\x00\x03Ann\x05\x01");
        survives_edits(menu, b"3\nAnn\n9\n1\n0\n0\n3\n1\n4\n2\n4\n1\ny\n");
    }
}
