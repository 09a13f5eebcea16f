//! What a caption calls engines, so that two can be told apart.
//!
//! Results know an engine only by the checksum of its command. So its program can be named in the
//! run that is given the command, but not from a stored file.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiment::{BotName, Results};
#[cfg(feature = "cli")]
use crate::{
    engines::{Engine, program_name},
    rules::PerPlayer,
    sim::Contestant,
    text::printable,
};

/// A caption shows this many of the 16 hexadecimal digits that a summary has for an engine.
const CHECKSUM_DIGITS: usize = 8;

/// The words that follow `engine` in a caption.
#[derive(Default)]
pub(crate) struct EngineNames {
    by_checksum: BTreeMap<u64, String>,
}

impl EngineNames {
    /// Names engines by their programs, or by their whole commands if the programs have one name.
    #[cfg(feature = "cli")]
    pub(crate) fn of_players(players: PerPlayer<Contestant<'_>>) -> Self {
        let mut engines: Vec<&Engine> = Vec::new();
        for player in [players.x, players.o] {
            if let Contestant::Engine(engine) = player {
                engines.push(engine);
            }
        }
        let program = |engine: &Engine| program_name(&engine.command());
        let are_namesakes = match engines[..] {
            [x, o] => x.id() != o.id() && program(x) == program(o),
            _ => false,
        };
        let mut names = Self::default();
        for engine in engines {
            let name = if are_namesakes {
                engine.command()
            } else {
                program(engine)
            };
            names.by_checksum.insert(engine.id(), printable(&name));
        }
        names
    }

    /// Names the engines of `files` by their checksums. One that is alone needs no name.
    pub(super) fn of_files(files: &[Results]) -> Self {
        let mut checksums = BTreeSet::new();
        for file in files {
            for bot in [file.setup.bots.x, file.setup.bots.o] {
                if let Some(BotName::Engine(checksum)) = bot {
                    checksums.insert(checksum);
                }
            }
        }
        let mut names = Self::default();
        if checksums.len() > 1 {
            for checksum in checksums {
                let mut digits = format!("{checksum:016x}");
                digits.truncate(CHECKSUM_DIGITS);
                names.by_checksum.insert(checksum, digits);
            }
        }
        names
    }

    /// Names the engines of one file.
    pub(super) fn of_file(file: &Results) -> Self {
        Self::of_files(std::slice::from_ref(file))
    }

    /// What a caption calls a player, as in `hard`, `engine` or `engine rapfi`.
    pub(super) fn of(&self, bot: BotName) -> String {
        if let BotName::Engine(checksum) = bot
            && let Some(name) = self.by_checksum.get(&checksum)
        {
            return format!("engine {name}");
        }
        bot.name().to_owned()
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::analysis::Metric;
    use crate::bots::Hard;
    use crate::experiment::Setup;
    use crate::rules::Board;
    use crate::sim::Tally;

    fn engine(command: &str) -> Engine {
        let words = command.split(' ').map(String::from).collect();
        Engine::new(words, Duration::from_secs(1))
    }

    fn in_a_run(x: Contestant<'_>, o: Contestant<'_>) -> String {
        let players = PerPlayer { x, o };
        let names = EngineNames::of_players(players);
        players
            .map(|player| names.of(BotName::of(player)))
            .to_string()
    }

    fn in_a_run_of_engines(x: &str, o: &str) -> String {
        in_a_run(
            Contestant::Engine(&engine(x)),
            Contestant::Engine(&engine(o)),
        )
    }

    fn in_a_file(x: u64, o: u64) -> String {
        let bots = PerPlayer { x, o }.map(BotName::Engine);
        let mut setup = Setup::of_board(Board::CLASSIC);
        setup.bots = bots.map(Some);
        let file = Results::new(setup, vec![Tally::default(); 9], Metric::Wins);
        let names = EngineNames::of_file(&file);
        bots.map(|bot| names.of(bot)).to_string()
    }

    #[test]
    fn a_run_names_an_engine_by_its_program() {
        let rapfi = engine("/opt/rapfi --fast");
        assert_eq!(
            in_a_run(Contestant::Engine(&rapfi), Contestant::Bot(&Hard)),
            "engine rapfi (X) against hard (O)"
        );
        assert_eq!(
            in_a_run_of_engines("./old", "./new"),
            "engine old (X) against engine new (O)"
        );
        assert_eq!(
            in_a_run_of_engines("./bot 1", "./bot 1"),
            "engine bot (X) against engine bot (O)"
        );
    }

    #[test]
    fn two_engines_of_one_name_show_their_commands() {
        assert_eq!(
            in_a_run_of_engines("old/bot", "new/bot 3"),
            "engine old/bot (X) against engine new/bot 3 (O)"
        );
    }

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        assert!(!in_a_run_of_engines("a\u{1b}[2J", "b").contains('\u{1b}'));
    }

    #[test]
    fn a_file_tells_two_engines_apart_by_their_checksums() {
        assert_eq!(in_a_file(7, 7), "engine (X) against engine (O)");
        assert_eq!(
            in_a_file(0x0123_4567_89ab_cdef, u64::MAX),
            "engine 01234567 (X) against engine ffffffff (O)"
        );
    }
}
