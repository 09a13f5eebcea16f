//! Reads a file of rows or a summary for `check`, and tests it against a correct program.

use std::io::Read;
use std::path::Path;

use super::assumptions::Assumptions;
use super::input;
use super::run_beside::RunBeside;
use crate::analysis::Metric;
use crate::bots::{BotKind, Pairing};
use crate::check::{Checker, Examined, Expectation, Fit, Judgement};
use crate::cli::args::Check;
use crate::cli::failure::Failure;
use crate::experiment::{BotName, Results, Setup};
use crate::formats::input::Input;
use crate::formats::rows::ReadOptions;
use crate::rules::{Board, Player, Rules};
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
            // On a smaller board X always wins, so the rows of many a broken program would fit.
            smallest_board: Some(Board::CLASSIC),
            ..input::options(&arguments.input, arguments.board.size)?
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
    ) -> Result<Examined, Failure> {
        let input = input::read_games(bytes, name, &self.options, runs)?;
        let notes = input::notes_on(name, &input, runs);
        let mut warnings = input::warnings_on(name, &input);
        let results = self.trusted_results(&input, name)?;
        let expectation = expectation(self.arguments, results.setup)?;
        let order = input.order.as_ref();
        let fit = self.checker.check(&results, order, expectation)?;

        let flags = &self.arguments.board;
        if results.setup.rules.is_none()
            && let Some(assumptions) =
                Assumptions::of(expectation.rules, flags, results.is_board_inferred)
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

    /// The results of a file, with no more of their settings than a verdict may rest on.
    fn trusted_results(&self, input: &Input, name: &Path) -> Result<Results, Failure> {
        let mut results = input.results.clone();
        let setup = results.setup;
        if input.run.is_some() {
            // The file of an engine is checked to learn whether it plays as the hard bot does.
            let built_in = |bot: Option<BotName>| bot.filter(|bot| bot.kind().is_some());
            results.setup.bots = setup.bots.map(built_in);
            // `--win` replaces the rules whole, since no flag could take back their `--at-least`.
            results.setup.rules = setup.rules.filter(|_| self.arguments.board.win.is_none());
        }
        if !input.is_summary {
            return Ok(results);
        }

        let is_board_doubtful = if self.arguments.course {
            setup.board() != Board::CLASSIC
        } else {
            setup.rules.is_none() && setup.board().field_count() < Board::CLASSIC.field_count()
        };
        if is_board_doubtful && self.options.board.is_none() {
            let name = printable_path(name);
            let cause = format!("{name} claims the board {}", setup.board());
            return Err(Failure::new(cause).remedy("If that is right, pass it as --size."));
        }
        if self.arguments.course {
            let tallies = results.tallies().to_vec();
            results = Results::new(Setup::of_board(setup.board()), tallies, Metric::Wins);
            results.knows_draws = input.results.knows_draws;
        }
        Ok(results)
    }

    /// Other rules that the counts of a file fit, if they do not fit those that were only assumed.
    fn fitting_rules(
        &mut self,
        fit: &Fit,
        assumed: Expectation,
        assumptions: Assumptions,
    ) -> Result<Option<Rules>, Failure> {
        // A file that only lacks games, say, has the counts of the assumed rules.
        if fit.fits() || self.checker.might_fit(&fit.results, assumed)? {
            return Ok(None);
        }
        for rules in assumptions.alternatives() {
            let other = Expectation { rules, ..assumed };
            if self.checker.might_fit(&fit.results, other)? {
                return Ok(Some(rules));
            }
        }
        Ok(None)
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
