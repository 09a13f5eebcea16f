//! What decides the games of a run, as values that can be compared.

use std::fmt;

use crate::analysis::{Metric, Tolerance};
use crate::bots::{BotKind, Master};
use crate::engines::EngineId;
use crate::rules::{Board, Field, FieldSet, Openings, PerPlayer, Player, Question, Rules};
use crate::sim::{Contestant, Seed};
use crate::text::{counted, fingerprint};

/// A bot as a summary knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BotName {
    BuiltIn(BotKind),
    /// A library user's own bot, with the checksum of its identity if it states one.
    Custom(Option<u64>),
    Engine(EngineId),
}

impl BotName {
    pub(crate) fn of(player: Contestant<'_>) -> Self {
        match player {
            Contestant::Engine(engine) => Self::Engine(engine.id()),
            Contestant::Bot(bot) => match BotKind::of(bot) {
                Some(kind) => Self::BuiltIn(kind),
                None => Self::Custom(bot.identity().map(|text| fingerprint(text.as_bytes()))),
            },
        }
    }

    /// The bot that [`Self::name`] calls so. `checksum` tells it from others of that name, and so
    /// does the checksum of an engine's `code`.
    pub(crate) fn parse(name: &str, checksum: Option<u64>, code: Option<u64>) -> Option<Self> {
        let built_in = BotKind::ALL.iter().copied().map(Self::BuiltIn);
        let command = checksum.unwrap_or(0);
        let others = [
            Self::Custom(checksum),
            Self::Engine(EngineId { command, code }),
        ];
        built_in.chain(others).find(|bot| bot.name() == name)
    }

    pub(crate) fn engine(self) -> Option<EngineId> {
        match self {
            Self::Engine(id) => Some(id),
            Self::BuiltIn(_) | Self::Custom(_) => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(kind) => kind.name(),
            Self::Custom(_) => "custom",
            Self::Engine(_) => "engine",
        }
    }

    pub(crate) fn kind(self) -> Option<BotKind> {
        match self {
            Self::BuiltIn(kind) => Some(kind),
            Self::Custom(_) | Self::Engine(_) => None,
        }
    }
}

/// All that decides the games of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) question: Question,
    pub(crate) bots: PerPlayer<BotName>,
    pub(crate) seed: Seed,
    /// The revision of the master bot, if it plays.
    pub(crate) revision: Option<u32>,
}

impl Setup {
    /// The setup of a run by this version of the bots.
    pub(super) fn new(question: Question, bots: PerPlayer<BotName>, seed: Seed) -> Self {
        let has_master = [bots.x, bots.o].contains(&BotName::BuiltIn(BotKind::Master));
        Self {
            question,
            bots,
            seed,
            revision: has_master.then_some(Master::REVISION),
        }
    }

    pub(crate) fn openings(&self) -> &Openings {
        self.question.openings()
    }

    pub(crate) fn board(&self) -> Board {
        self.openings().board()
    }

    /// Whether `bot` plays on either side.
    pub(crate) fn has(self, bot: BotName) -> bool {
        self.bots.x == bot || self.bots.o == bot
    }

    pub(crate) fn has_engine(self) -> bool {
        self.bots.x.engine().is_some() || self.bots.o.engine().is_some()
    }

    /// This setup, in which an engine whose code is not known is taken to have that of `other`.
    pub(crate) fn with_code_from(mut self, other: Self) -> Self {
        for side in [Player::X, Player::O] {
            if let BotName::Engine(own) = &mut self.bots[side]
                && let BotName::Engine(others) = other.bots[side]
            {
                own.code = own.code.or(others.code);
            }
        }
        self
    }

    /// Its settings. Any two setups give the same kinds, up to their first difference.
    pub(crate) fn settings(self) -> Vec<Setting> {
        let rules = self.question.rules();
        let mut settings = vec![
            Setting::Size(rules.board()),
            Setting::AtLeast(rules.at_least()),
            Setting::Win(rules),
            Setting::From(rules.board(), self.question.moves().to_vec()),
            Setting::Fields(rules.board(), self.question.fields()),
        ];
        for player in [Player::X, Player::O] {
            match self.bots[player] {
                BotName::Engine(id) => {
                    settings.push(Setting::Bot(player, BotName::Engine(id.without_code())));
                    settings.push(Setting::Code(player, id.code.unwrap_or(0)));
                }
                bot => settings.push(Setting::Bot(player, bot)),
            }
        }
        settings.push(Setting::Seed(self.seed));
        settings.push(Setting::Revision(self.revision.unwrap_or(0)));
        settings
    }
}

/// One thing that all parts of a run have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Size(Board),
    AtLeast(bool),
    /// The length of a winning line. Its words depend on the rest of the rules.
    Win(Rules),
    /// The moves before the start field.
    From(Board, Vec<Field>),
    Fields(Board, FieldSet),
    Bot(Player, BotName),
    /// The checksum of an engine's program and script.
    Code(Player, u64),
    Seed(Seed),
    Revision(u32),
    Games(u64),
    #[cfg(feature = "cli")]
    Shards(u32),
    Metric(Metric),
    Tolerance(Tolerance),
}

impl Setting {
    /// The first two settings that stand in the same place of their lists and differ.
    pub(crate) fn first_difference(one: Vec<Self>, other: Vec<Self>) -> Option<(Self, Self)> {
        one.into_iter().zip(other).find(|(one, other)| one != other)
    }

    /// What a user of the program sets it with.
    #[cfg(feature = "cli")]
    pub(crate) fn flag(&self) -> &'static str {
        match self {
            Self::Size(_) => "--size",
            Self::Win(_) => "--win",
            Self::AtLeast(_) => "--at-least",
            Self::From(..) => "--from",
            Self::Fields(..) => "--fields",
            Self::Bot(Player::X, _) => "--x",
            Self::Bot(Player::O, _) => "--o",
            Self::Code(..) => "build of the engine",
            Self::Revision(_) => "version of ttt-stats",
            Self::Seed(_) => "--seed",
            Self::Games(_) => "--games",
            Self::Shards(_) => "--shard",
            Self::Metric(_) => "--metric",
            Self::Tolerance(_) => "--tolerance",
        }
    }
}

/// The words follow "it has", as in "it has the seed 7, not the seed 8".
impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match *self {
            Self::Size(board) => format!("the board {board}"),
            Self::Win(rules) if rules.at_least() => format!("at least {} in a line", rules.win()),
            Self::Win(rules) => format!("exactly {} in a line", rules.win()),
            Self::AtLeast(true) => "the rule that longer lines win too".to_owned(),
            Self::AtLeast(false) => "the rule that longer lines do not win".to_owned(),
            Self::From(_, ref moves) if moves.is_empty() => "the empty board".to_owned(),
            Self::From(board, ref moves) => {
                format!("the position after {}", board.joined_labels(moves))
            }
            Self::Fields(board, fields) => format!("the start fields {}", board.ranges(fields)),
            Self::Bot(player, BotName::Engine(id)) => {
                format!("the engine {:016x} ({player})", id.command)
            }
            Self::Code(player, code) => format!("the build {code:016x} of the engine ({player})"),
            Self::Bot(player, BotName::Custom(Some(id))) => {
                format!("the custom bot with the identity {id:016x} ({player})")
            }
            Self::Bot(player, BotName::Custom(None)) => {
                format!("a custom bot without an identity ({player})")
            }
            Self::Bot(player, bot) => format!("the bot {} ({player})", bot.name()),
            Self::Revision(revision) => format!("revision {revision} of the master bot"),
            Self::Seed(seed) => format!("the seed {}", seed.0),
            Self::Games(games) => counted(games, "game"),
            #[cfg(feature = "cli")]
            Self::Shards(count) => counted(count.into(), "shard"),
            Self::Metric(metric) => format!("the metric {}", metric.name()),
            Self::Tolerance(tolerance) => format!("the tolerance {}", tolerance.0),
        };
        formatter.write_str(&words)
    }
}
