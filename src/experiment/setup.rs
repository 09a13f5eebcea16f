//! What decides the games of a run, as values that can be compared.

use std::fmt;

use crate::analysis::{Metric, Tolerance};
use crate::bots::{BotKind, Pairing};
use crate::rules::{Board, PerPlayer, Player, Rules};
use crate::sim::{Contestant, Seed};
use crate::text::counted;

/// A bot as a summary knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BotName {
    BuiltIn(BotKind),
    /// A library user's own.
    Custom,
    /// With the number that tells it from other engines.
    Engine(u64),
}

impl BotName {
    pub(crate) fn of(player: Contestant<'_>) -> Self {
        match player {
            Contestant::Bot(bot) => BotKind::of(bot).map_or(Self::Custom, Self::BuiltIn),
            Contestant::Engine(engine) => Self::Engine(engine.id()),
        }
    }

    pub(crate) fn parse(text: &str, engine: u64) -> Option<Self> {
        BotKind::ALL
            .iter()
            .copied()
            .map(Self::BuiltIn)
            .chain([Self::Custom, Self::Engine(engine)])
            .find(|bot| bot.name() == text)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(kind) => kind.name(),
            Self::Custom => "custom",
            Self::Engine(_) => "engine",
        }
    }

    pub(crate) fn kind(self) -> Option<BotKind> {
        match self {
            Self::BuiltIn(kind) => Some(kind),
            Self::Custom | Self::Engine(_) => None,
        }
    }
}

/// As much as is known: a file of rows tells only the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) board: Board,
    pub(crate) rules: Option<Rules>,
    pub(crate) bots: PerPlayer<Option<BotName>>,
    pub(crate) seed: Option<Seed>,
    /// That of the master bot, if it plays.
    pub(crate) revision: Option<u32>,
}

impl Setup {
    pub(crate) fn of_board(board: Board) -> Self {
        Self {
            board,
            rules: None,
            bots: PerPlayer::default(),
            seed: None,
            revision: None,
        }
    }

    /// Whether it tells all that it takes to know the games.
    pub(crate) fn is_complete(self) -> bool {
        self.rules.is_some()
            && self.bots.x.is_some()
            && self.bots.o.is_some()
            && self.seed.is_some()
    }

    pub(crate) fn has(self, is_it: impl Fn(BotName) -> bool) -> bool {
        [self.bots.x, self.bots.o].into_iter().flatten().any(is_it)
    }

    pub(crate) fn has_engine(self) -> bool {
        self.has(|bot| matches!(bot, BotName::Engine(_)))
    }

    pub(crate) fn has_master(self) -> bool {
        self.has(|bot| bot == BotName::BuiltIn(BotKind::Master))
    }

    /// None unless both bots are known, and built in.
    pub(crate) fn pairing(self) -> Option<Pairing> {
        Some(Pairing {
            x: self.bots.x?.kind()?,
            o: self.bots.o?.kind()?,
        })
    }

    pub(crate) fn settings(self) -> impl Iterator<Item = Setting> {
        let bot = |player: Player| self.bots[player].map(|name| Setting::Bot(player, name));
        let [win, at_least] = [
            |rules: Rules| Setting::Win(rules.win()),
            |rules: Rules| Setting::AtLeast(rules.at_least()),
        ]
        .map(|setting| self.rules.map(setting));
        [
            Some(Setting::Size(self.board)),
            win,
            at_least,
            bot(Player::X),
            bot(Player::O),
            self.seed.map(Setting::Seed),
            Some(Setting::Revision(self.revision.unwrap_or(0))),
        ]
        .into_iter()
        .flatten()
    }
}

/// One thing that all parts of a run have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Size(Board),
    Win(usize),
    AtLeast(bool),
    Bot(Player, BotName),
    Seed(Seed),
    Revision(u32),
    Games(u64),
    Shards(u32),
    Metric(Metric),
    Tolerance(Tolerance),
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match *self {
            Self::Size(board) => format!("the board {board}"),
            Self::Win(win) => format!("lines of exactly {win}"),
            Self::AtLeast(true) => "longer runs that win too".to_owned(),
            Self::AtLeast(false) => "only exact runs that win".to_owned(),
            Self::Bot(player, BotName::Engine(id)) => format!("the engine {id:016x} ({player})"),
            Self::Revision(revision) => format!("revision {revision} of the master bot"),
            Self::Bot(player, bot) => format!("the bot {} ({player})", bot.name()),
            Self::Seed(seed) => format!("the seed {}", seed.0),
            Self::Games(games) => counted(games, "game"),
            Self::Shards(count) => counted(count.into(), "shard"),
            Self::Metric(metric) => format!("the metric {}", metric.name()),
            Self::Tolerance(tolerance) => format!("the tolerance {}", tolerance.0),
        })
    }
}
