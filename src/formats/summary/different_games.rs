//! The key `different_games`, which a summary has if an engine played.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::analysis::DifferentGames;
use crate::formats::damage::Damage;
use crate::sim::Tally;

/// The different games of one field. `count` and `checksums` are null if there are too many.
#[derive(Serialize, Deserialize)]
pub(super) struct DifferentGamesEntry {
    field: usize,
    among: u64,
    #[serde(skip_deserializing)]
    count: Option<usize>,
    checksums: Option<Vec<String>>,
}

impl DifferentGamesEntry {
    /// An entry for each field of which any games were compared.
    pub(super) fn list(fields: &[DifferentGames]) -> Vec<Self> {
        let in_hex = |checksums: &BTreeSet<u64>| {
            let texts = checksums.iter().map(|checksum| format!("{checksum:016x}"));
            texts.collect()
        };
        fields
            .iter()
            .enumerate()
            .filter(|(_, games)| games.among > 0)
            .map(|(field, games)| Self {
                field,
                among: games.among,
                count: games.checksums.as_ref().map(BTreeSet::len),
                checksums: games.checksums.as_ref().map(in_hex),
            })
            .collect()
    }

    /// The different games of each field that has one of `tallies`.
    pub(super) fn read_list(
        entries: &[Self],
        tallies: &[Tally],
    ) -> Result<Vec<DifferentGames>, Damage> {
        let mut fields = vec![DifferentGames::default(); tallies.len()];
        for entry in entries {
            let field = entry.field;
            let is_first_of_its_field = fields.get(field).is_some_and(|games| games.among == 0);
            match entry.parse() {
                Some(games) if is_first_of_its_field && are_possible(&games, tallies[field]) => {
                    fields[field] = games;
                }
                _ => return Err(Damage::DifferentGames { field }),
            }
        }
        Ok(fields)
    }

    fn parse(&self) -> Option<DifferentGames> {
        let checksums = match &self.checksums {
            Some(texts) => Some(parse_checksums(texts)?),
            None => None,
        };
        Some(DifferentGames {
            among: self.among,
            checksums,
        })
    }
}

fn parse_checksums(texts: &[String]) -> Option<BTreeSet<u64>> {
    if texts.len() > DifferentGames::MAX_COUNTED {
        return None;
    }
    texts
        .iter()
        .map(|text| u64::from_str_radix(text, 16).ok())
        .collect()
}

/// Whether these can be different games among those of `tally`.
fn are_possible(games: &DifferentGames, tally: Tally) -> bool {
    (1..=games.among).contains(&games.at_least()) && games.among <= tally.games()
}
