//! Fuzzes the parser that the environment variable `PARSER` names. `fuzz/run` sets it.

#![no_main]

use ttt_stats::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| feed_parser(bytes));

fn feed_parser(bytes: &[u8]) {
    match std::env::var("PARSER").as_deref() {
        Ok("statistics") => fuzzing::statistics(bytes),
        Ok("moves") => fuzzing::move_log(bytes),
        Ok("progress") => fuzzing::progress(bytes),
        Ok("game") => fuzzing::saved_game(bytes),
        Ok("accounts") => fuzzing::accounts(bytes),
        Ok("menu") => fuzzing::menu(bytes),
        _ => panic!("set PARSER to statistics, moves, progress, game, accounts or menu"),
    }
}
