//! Reads a file of rows or a summary for `check`, and tests it against a correct program.

use std::io::Read;
use std::path::Path;

use super::input;
use crate::bots::{BotKind, Pairing};
use crate::check::{Checker, Examined, Expectation, Judgement, on_likeliest_board};
use crate::cli::args::Check;
use crate::cli::failure::Failure;
use crate::experiment::{BotName, Setup};
use crate::formats::rows::ReadOptions;
use crate::rules::{Board, Player};
use crate::text::printable_path;

/// Checks any number of files by the same flags.
pub(super) struct RowChecker<'a> {
    arguments: &'a Check,
    options: ReadOptions,
    checker: Checker,
}

impl<'a> RowChecker<'a> {
    pub(super) fn new(arguments: &'a Check) -> Result<Self, Failure> {
        let options = ReadOptions {
            with_order: true,
            ..input::options(&arguments.input, arguments.board.size)?
        };
        Ok(Self {
            arguments,
            options,
            checker: Checker::default(),
        })
    }

    /// Reads a file from its `bytes` and checks it. Its `name` is used only in messages.
    pub(super) fn check(&mut self, bytes: impl Read, name: &Path) -> Result<Examined, Failure> {
        let input = input::read_games(bytes, name, &self.options)?;
        let notes = input::notes_on(name, &input);
        let mut warnings = input::warnings_on(name, &input);
        let mut results = input.results;
        if self.options.board.is_none() {
            results = on_likeliest_board(results);
        }

        let expectation = expectation(self.arguments, results.setup)?;
        let is_line_length_stated =
            results.setup.rules.is_some() || self.arguments.board.win.is_some();
        if expectation.rules.board().longer_side() > Board::CLASSIC.rows() && !is_line_length_stated
        {
            warnings.push(format!(
                "{}: rows do not tell the length of a line, so 3 is assumed; \
                 pass --win if it is another",
                printable_path(name)
            ));
        }

        let order = input.order.as_ref();
        let judgement = Judgement::Rows {
            fit: Box::new(self.checker.check(&results, order, expectation)?),
            fingerprint: order.map(|order| order.fingerprint),
        };
        Ok(Examined {
            judgement,
            notes,
            warnings,
        })
    }
}

/// Decides what a file is tested against. A flag counts first, then the `setup` that the file
/// states, and then the default.
fn expectation(arguments: &Check, setup: Setup) -> Result<Expectation, Failure> {
    if !setup.openings.are_whole_board() {
        let cause = "only games from every field of an empty board can be checked";
        return Err(Failure::new(cause)
            .remedy("Compare the file with a run of the same settings: `ttt-stats plot A B`."));
    }
    let board = setup.board();
    let rules = arguments
        .board
        .rules_or(board, setup.rules.unwrap_or_default())?;

    let flags = arguments.pairing.built_in()?;
    let pairing = Pairing {
        x: expected_bot(Player::X, flags.x, setup.bots.x)?,
        o: expected_bot(Player::O, flags.o, setup.bots.o)?,
    };
    if pairing.x.is_slow(board) || pairing.o.is_slow(board) {
        return Err(Failure::new(
            "beyond 16 fields the master bot is too slow to work out its odds",
        )
        .remedy("Compare the file with a run of it: `ttt-stats plot A B`."));
    }

    Ok(Expectation {
        rules,
        pairing,
        games_per_field: arguments.games,
    })
}

/// Decides which bot is taken to have played for `player`. It must be a built-in one, since the
/// odds of other bots are not known.
fn expected_bot(
    player: Player,
    from_flag: Option<BotKind>,
    from_file: Option<BotName>,
) -> Result<BotKind, Failure> {
    if let Some(kind) = from_flag {
        return Ok(kind);
    }
    let Some(bot) = from_file else {
        return Ok(BotKind::Hard);
    };
    bot.kind().ok_or_else(|| {
        let name = bot.name();
        let message = format!("the odds of the {name} player of {player} are not known");
        Failure::new(message).remedy("Say with --x and --o which bots to test against.")
    })
}
