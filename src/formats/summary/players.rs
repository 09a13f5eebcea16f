//! The keys of a summary that say who played, and with which seed.

use serde::{Deserialize, Serialize};

use crate::experiment::{BotName, Stated};
use crate::formats::damage::{Damage, parsed};
use crate::rules::PerPlayer;
use crate::sim::Seed;

#[derive(Serialize, Deserialize)]
pub(super) struct PlayerKeys {
    x: Option<String>,
    o: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x_identity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    o_identity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) master_revision: Option<u32>,
    seed: Option<String>,
}

impl PlayerKeys {
    pub(super) fn of(stated: &Stated) -> Self {
        let PerPlayer { x, o } = stated.bots;
        Self {
            x: x.map(|bot| bot.name().to_owned()),
            o: o.map(|bot| bot.name().to_owned()),
            x_engine: x.and_then(engine_checksum),
            o_engine: o.and_then(engine_checksum),
            x_code: x.and_then(code_checksum),
            o_code: o.and_then(code_checksum),
            x_identity: x.and_then(identity_checksum),
            o_identity: o.and_then(identity_checksum),
            master_revision: stated.revision,
            seed: stated.seed.map(|seed| seed.0.to_string()),
        }
    }

    pub(super) fn bots(&self) -> Result<PerPlayer<Option<BotName>>, Damage> {
        let x_checksum = self.x_engine.as_deref().or(self.x_identity.as_deref());
        let o_checksum = self.o_engine.as_deref().or(self.o_identity.as_deref());
        Ok(PerPlayer {
            x: bot_named(self.x.as_deref(), x_checksum, self.x_code.as_deref())?,
            o: bot_named(self.o.as_deref(), o_checksum, self.o_code.as_deref())?,
        })
    }

    pub(super) fn seed(&self) -> Result<Option<Seed>, Damage> {
        let read = |text: &str| parsed(text, "a seed", |text| text.parse().ok().map(Seed));
        self.seed.as_deref().map(read).transpose()
    }
}

fn engine_checksum(bot: BotName) -> Option<String> {
    Some(format!("{:016x}", bot.engine()?.command))
}

fn code_checksum(bot: BotName) -> Option<String> {
    Some(format!("{:016x}", bot.engine()?.code?))
}

fn identity_checksum(bot: BotName) -> Option<String> {
    match bot {
        BotName::Custom(Some(checksum)) => Some(format!("{checksum:016x}")),
        _ => None,
    }
}

fn bot_named(
    name: Option<&str>,
    checksum: Option<&str>,
    code: Option<&str>,
) -> Result<Option<BotName>, Damage> {
    let checksum = checksum.map(checksum_in).transpose()?;
    let code = code.map(checksum_in).transpose()?;
    let read = |name: &str| {
        parsed(name, "a bot that this version knows", |name| {
            BotName::parse(name, checksum, code)
        })
    };
    name.map(read).transpose()
}

fn checksum_in(text: &str) -> Result<u64, Damage> {
    parsed(text, "the checksum of a player", |text| {
        u64::from_str_radix(text, 16).ok()
    })
}
