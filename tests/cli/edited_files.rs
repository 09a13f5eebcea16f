//! Valid files with a few random edits, fed to the parsers as the fuzzer feeds them.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use ttt_stats::fuzzing::{accounts, menu, move_log, progress, saved_game, statistics};

use crate::check::DOES_NOT_FIT;
use crate::sandbox::Sandbox;

const EDITED_COPIES: usize = 300;

/// Replaces, inserts or removes one byte.
fn edit_at_random(bytes: &mut Vec<u8>, original: &[u8], random: &mut Pcg64) {
    let offset = random.random_range(0..bytes.len());
    match random.random_range(0..3) {
        0 => bytes[offset] = random.random(),
        1 => {
            let familiar_byte = original[random.random_range(0..original.len())];
            bytes.insert(offset, familiar_byte);
        }
        _ => {
            bytes.remove(offset);
        }
    }
}

/// Feeds a parser copies of a valid file, each with one to three edits.
fn assert_survives_edits(parser: fn(&[u8]), original: &[u8]) {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..EDITED_COPIES {
        let mut bytes = original.to_vec();
        let edits = random.random_range(1..4);
        for _ in 0..edits {
            edit_at_random(&mut bytes, original, &mut random);
        }
        parser(&bytes);
    }
}

#[test]
fn edited_files_never_panic_a_parser_or_reach_the_terminal_raw() {
    let rows = b"title\n,field,result\n0,0,1\n1,4,0\n2,8,1\n";
    assert_survives_edits(statistics, rows);

    let summary_file = include_bytes!("../fixtures/summary-v1.json");
    assert_survives_edits(statistics, summary_file);

    let log = b"title\nwin 0 4 8 2 6 3 7\ndraw,4,0,8,2,1,7,6,3,5,5\n[0, 1, 3, 4, 6]\n";
    assert_survives_edits(move_log, log);

    let of_harness = b"# course.c log 1\nwin 0 4 8 2 6 3 7\n# check_win xo.x..... 120 crashes\n\
        # policy o xo.x..... 8 hangs\n# random_v 4 9 exits\n# bot_move_easy x........ absent\n\
        # bot_move_hard xo.x..... 1 7 left=xo.x.?...\n# bot_move_hard x........ hangs\n# end\n";
    // Edits of a log that is refused anyway would never reach the judge of the functions.
    Sandbox::new()
        .feed("check --moves -", *of_harness)
        .exits_with(DOES_NOT_FIT);
    assert_survives_edits(move_log, of_harness);

    let progress_file = include_bytes!("../fixtures/progress-v1.txt");
    assert_survives_edits(progress, progress_file);

    let game_file = include_bytes!("../fixtures/game-v1.txt");
    assert_survives_edits(saved_game, game_file);

    let one_account = b"\x02\x01\x00\x03Ann\x05\x01";
    assert_survives_edits(accounts, one_account);

    let keys = b"3\nAnn\n9\n1\n0\n0\n3\n1\n4\n2\n4\n1\ny\n";
    assert_survives_edits(menu, keys);
}
