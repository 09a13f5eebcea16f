//! What a caption calls engines, so that two can be told apart.
//!
//! Results know an engine only by its checksums. So its program can be named in the run that is
//! given the command, but not from a stored file. The command itself is never shown, since its
//! paths and arguments may be private.

use std::collections::{BTreeMap, BTreeSet};

use crate::engines::EngineId;
use crate::experiment::{BotName, Stated};
#[cfg(feature = "cli")]
use crate::{engines::program_name, rules::PerPlayer, sim::Contestant, text::printable};

/// A caption shows this many of the 16 hexadecimal digits of a checksum.
const CHECKSUM_DIGITS: usize = 8;

/// The words that follow `engine` in a caption.
#[derive(Default)]
pub(crate) struct EngineNames {
    by_id: BTreeMap<EngineId, String>,
}

impl EngineNames {
    /// Names engines by their programs, and adds their checksums if the programs have one name.
    #[cfg(feature = "cli")]
    pub(crate) fn of_players(players: PerPlayer<Contestant<'_>>) -> Self {
        let mut by_id: BTreeMap<EngineId, String> = BTreeMap::new();
        for player in [players.x, players.o] {
            if let Contestant::Engine(engine) = player {
                by_id.insert(engine.id(), printable(&program_name(&engine.command())));
            }
        }
        let programs: BTreeSet<&String> = by_id.values().collect();
        if programs.len() < by_id.len() {
            for (id, name) in &mut by_id {
                *name += &format!(" {}", first_digits(id.command));
            }
        }
        Self { by_id }
    }

    /// Names the engines of `files` by their checksums. One that is alone needs no name.
    pub(super) fn of_files(files: impl IntoIterator<Item = Stated>) -> Self {
        let bots = files
            .into_iter()
            .flat_map(|file| [file.bots.x, file.bots.o]);
        let ids: BTreeSet<EngineId> = bots.filter_map(|bot| bot?.engine()).collect();
        let mut names = Self::default();
        if ids.len() == 1 {
            return names;
        }
        for &id in &ids {
            let builds = ids.iter().filter(|other| other.command == id.command);
            let checksum = match id.code {
                Some(code) if builds.count() > 1 => code,
                _ => id.command,
            };
            names.by_id.insert(id, first_digits(checksum));
        }
        names
    }

    /// What a caption calls a player, as in `hard`, `engine` or `engine rapfi`.
    pub(super) fn of(&self, bot: BotName) -> String {
        match bot.engine().and_then(|id| self.by_id.get(&id)) {
            Some(name) => format!("engine {name}"),
            None => bot.name().to_owned(),
        }
    }
}

fn first_digits(checksum: u64) -> String {
    let mut digits = format!("{checksum:016x}");
    digits.truncate(CHECKSUM_DIGITS);
    digits
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::bots::Hard;
    use crate::engines::Engine;
    use crate::rules::Rules;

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

    fn id(command: u64, code: u64) -> EngineId {
        let code = Some(code);
        EngineId { command, code }
    }

    fn in_a_file(x: EngineId, o: EngineId) -> String {
        let bots = PerPlayer { x, o }.map(BotName::Engine);
        let file = Stated {
            bots: bots.map(Some),
            ..Stated::of_question(Rules::default().into())
        };
        let names = EngineNames::of_files([file]);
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
    fn a_name_cannot_steer_the_terminal() {
        assert!(!in_a_run_of_engines("a\u{1b}[2J", "b").contains('\u{1b}'));
    }

    #[test]
    fn a_file_tells_two_engines_apart_by_their_checksums() {
        assert_eq!(
            in_a_file(id(7, 1), id(7, 1)),
            "engine (X) against engine (O)"
        );
        let [one, other] = [0x0123_4567_89ab_cdef, u64::MAX];
        let told_apart = "engine 01234567 (X) against engine ffffffff (O)";
        assert_eq!(in_a_file(id(one, 1), id(other, 1)), told_apart);
        assert_eq!(in_a_file(id(7, one), id(7, other)), told_apart);
    }
}
