//! `check`: whether a file can have come from a correct program.

use std::process::ExitCode;

use super::input;
use crate::bots::BotKind;
use crate::check::Examiner;
use crate::cli::args::Check;
use crate::cli::failure::{DOES_NOT_FIT, Failure};
use crate::cli::flags::TableOrJson;
use crate::cli::output;
use crate::experiment::{BotName, Setup};
use crate::render;
use crate::rules::{PerPlayer, Player};

pub(in crate::cli) fn check(arguments: &Check) -> Result<ExitCode, Failure> {
    let results = input::load(&arguments.file, &arguments.input, arguments.board.size)?;
    let Setup { board, rules: known, bots, .. } = results.setup;
    let rules = arguments.board.rules_or(board, known.unwrap_or_default())?;
    let bot = |player: Player| {
        let kind =
            arguments.pairing.given()[player].or(bots[player].map_or(Some(BotKind::Hard), BotName::kind));
        kind.ok_or_else(|| {
            Failure::new(format!("{player} was played by a custom bot, whose odds are not known"))
                .remedy("Say with --x and --o which bots to test against.")
        })
    };
    let pairing = PerPlayer { x: bot(Player::X)?, o: bot(Player::O)? };
    if rules.size() > 3 && known.is_none() && arguments.board.win.is_none() {
        output::warning(
            "rows do not tell the length of a line, so 3 is assumed; pass --win if it is another",
        );
    }
    let fit = Examiner::new(rules, pairing, results.games_per_field().1)?.examine(results.tallies());
    output::print(&match arguments.format {
        TableOrJson::Json => fit.to_json(),
        TableOrJson::Table => format!("{rules}; {pairing}\n{}", render::fit::page(&fit)),
    })?;
    Ok(if fit.fits() { ExitCode::SUCCESS } else { DOES_NOT_FIT.into() })
}
