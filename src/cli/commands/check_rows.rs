//! Reads a file of rows or a summary for `check`, and tests it against a correct program.

use std::io::Read;
use std::path::Path;

use super::assumptions::Assumptions;
use super::input;
use super::run_beside::RunBeside;
use crate::bots::{BotKind, Pairing};
use crate::check::{Checker, Examined, Expectation, Fit, Judgement};
use crate::cli::args::CheckArguments;
use crate::diagnostic::Diagnostic;
use crate::experiment::{BotName, Stated};
use crate::formats::input::Input;
use crate::formats::table::ReadOptions;
use crate::rules::{Board, Openings, Player, Rules};
use crate::text::printable_path;

/// Checks any number of files by the same flags.
pub(super) struct RowChecker<'a> {
    arguments: &'a CheckArguments,
    options: ReadOptions,
    checker: Checker,
}

impl<'a> RowChecker<'a> {
    pub(super) fn new(arguments: &'a CheckArguments) -> Result<Self, Diagnostic> {
        let options = ReadOptions {
            with_order: true,
            // On a smaller board X always wins, so the rows of many a broken program would fit.
            smallest_board: Some(Board::CLASSIC),
            ..input::options(&arguments.input, arguments.stated_board())?
        };
        Ok(Self {
            arguments,
            options,
            checker: Checker::default(),
        })
    }

    /// Reads a file from its `bytes` and checks it. It may be of one of the `runs`. Its `name` is
    /// used only in messages.
    pub(super) fn check(
        &mut self,
        bytes: impl Read,
        name: &Path,
        runs: &[RunBeside],
    ) -> Result<Examined, Diagnostic> {
        let input = input::read(bytes, name, &self.options, runs)?;
        let counts = input.games(name)?;
        let notes = input::notes_on(name, &input, runs);
        let mut warnings = input::warnings_on(name, &input);
        let trusted = self.trusted_settings(counts.stated(), &input, name)?;
        let expectation = expectation(self.arguments, trusted)?;
        let order = input.order.as_ref();
        let fit = self.checker.check(counts, order, expectation)?;

        let flags = &self.arguments.board;
        if trusted.rules.is_none()
            && !self.arguments.course
            && let Some(assumptions) =
                Assumptions::of(expectation.rules, flags, trusted.is_board_inferred)
        {
            if let Some(other) = self.fitting_rules(&fit, expectation, assumptions)? {
                return Err(assumptions.doubt(name, other));
            }
            warnings.extend(assumptions.warning(name));
        }
        let judgement = Judgement::Rows {
            fit: Box::new(fit),
            fingerprint: order.map(|order| order.fingerprint),
        };
        Ok(Examined {
            judgement,
            notes,
            warnings,
        })
    }

    /// The board that a file suggests when none is stated, and its number of games.
    pub(super) fn board_and_games(&self, bytes: impl Read, name: &Path) -> Option<(Board, u64)> {
        let options = ReadOptions {
            board: None,
            ..self.options.clone()
        };
        let input = input::read(bytes, name, &options, &[]).ok()?;
        let counts = input.games(name).ok()?;
        Some((counts.stated().board(), counts.total_games()))
    }

    /// As much of what a file has `stated` as a verdict may rest on.
    fn trusted_settings(
        &self,
        stated: Stated,
        input: &Input,
        name: &Path,
    ) -> Result<Stated, Diagnostic> {
        if input.run.is_some() {
            // The file of an engine is checked to learn whether it plays as the hard bot does.
            let built_in = |bot: Option<BotName>| bot.filter(|bot| bot.kind().is_some());
            return Ok(Stated {
                bots: stated.bots.map(built_in),
                // `--win` replaces the rules whole, since no flag could take back their `--at-least`.
                rules: stated.rules.filter(|_| self.arguments.board.win.is_none()),
                ..stated
            });
        }
        if !input.is_json {
            return Ok(stated);
        }

        if self.arguments.course {
            return Ok(Stated::of_openings(
                Openings::of_empty(stated.board()),
                false,
            ));
        }
        let is_tiny = stated.board().field_count() < Board::CLASSIC.field_count();
        if is_tiny && stated.rules.is_none() && self.options.board.is_none() {
            let name = printable_path(name);
            let cause = format!("{name} claims the board {}", stated.board());
            return Err(Diagnostic::new(cause).remedy("If that is right, pass it as --size."));
        }
        Ok(stated)
    }

    /// Other rules that the counts of a file fit, if they do not fit those that were only assumed.
    fn fitting_rules(
        &mut self,
        fit: &Fit,
        assumed: Expectation,
        assumptions: Assumptions,
    ) -> Result<Option<Rules>, Diagnostic> {
        // A file that only lacks games, say, has the counts of the assumed rules.
        if fit.fits() || self.checker.might_fit(&fit.counts, assumed)? {
            return Ok(None);
        }
        for rules in assumptions.alternatives() {
            let other = Expectation { rules, ..assumed };
            if self.checker.might_fit(&fit.counts, other)? {
                return Ok(Some(rules));
            }
        }
        Ok(None)
    }
}

/// Decides what a file is tested against. A flag counts first, then what the file has
/// `stated`, and then the default.
fn expectation(arguments: &CheckArguments, stated: Stated) -> Result<Expectation, Diagnostic> {
    if !stated.openings.are_whole_board() {
        let cause = "only games from every field of an empty board can be checked";
        return Err(Diagnostic::new(cause)
            .remedy("Compare the file with a run of the same settings: `ttt-stats plot A B`."));
    }
    let board = stated.board();
    let rules = arguments
        .board
        .rules_or(board, stated.rules.unwrap_or_default())?;

    let flags = arguments.pairing.built_in()?;
    let pairing = Pairing {
        x: expected_bot(Player::X, flags.x, stated.bots.x)?,
        o: expected_bot(Player::O, flags.o, stated.bots.o)?,
    };
    if pairing.x.is_slow(board) || pairing.o.is_slow(board) {
        return Err(Diagnostic::new(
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
) -> Result<BotKind, Diagnostic> {
    if let Some(kind) = from_flag {
        return Ok(kind);
    }
    let Some(bot) = from_file else {
        return Ok(BotKind::Hard);
    };
    bot.kind().ok_or_else(|| {
        let name = bot.name();
        let message = format!("the odds of the {name} player of {player} are not known");
        Diagnostic::new(message).remedy("Say with --x and --o which bots to test against.")
    })
}
