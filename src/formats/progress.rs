//! The progress file of an unfinished run: a signature with the version, a checksum, and JSON.

use serde::{Deserialize, Serialize};

use super::encode::to_json;
use super::summary;
use crate::analysis::Tolerance;
use crate::experiment::{Goal, Stage};
use crate::sim::{MAX_GAMES, Shard};
use crate::text::{excerpt, fingerprint};

const SIGNATURE: &str = "ttt-stats progress ";
const VERSION: &str = "1";
pub(crate) const MAX_BYTES: usize = 1024 * 1024;

/// All that it takes to go on with a run.
pub(crate) struct Checkpoint {
    pub(crate) stage: Stage,
    /// Names the file that holds the result of each game, in a run with rows.
    pub(crate) spool: Option<u32>,
    /// Likewise for the moves of slow players, and the file that all moves are to go to.
    pub(crate) records: Option<u32>,
    pub(crate) moves: Option<String>,
    pub(crate) chart: bool,
    /// None for the usual chart.
    pub(crate) chart_options: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    games: Option<u64>,
    tolerance: Option<f64>,
    shard: Option<Shard>,
    spool: Option<u32>,
    records: Option<u32>,
    moves: Option<String>,
    chart: bool,
    chart_options: Option<serde_json::Value>,
    played: serde_json::Value,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgressError {
    #[error("it is damaged")]
    Damaged,
    #[error("its format version is {0}, and this ttt-stats knows version {VERSION}")]
    Version(String),
}

impl Checkpoint {
    pub(crate) fn to_text(&self) -> String {
        let Goal {
            games,
            tolerance,
            shard,
        } = self.stage.goal;
        let played =
            serde_json::from_str(&summary::to_json(&self.stage.results)).expect("our own JSON");
        let tolerance = tolerance.map(|tolerance| tolerance.0);
        let json = to_json(&Stored {
            games,
            tolerance,
            shard,
            spool: self.spool,
            records: self.records,
            moves: self.moves.clone(),
            chart: self.chart,
            chart_options: self.chart_options.clone(),
            played,
        });
        format!(
            "{SIGNATURE}{VERSION}\n{:016x}\n{json}",
            fingerprint(json.as_bytes())
        )
    }

    pub(crate) fn parse(text: &str) -> Result<Self, ProgressError> {
        match text
            .strip_prefix(SIGNATURE)
            .and_then(|rest| rest.split_once('\n'))
        {
            Some((VERSION, body)) => Self::parse_body(body).ok_or(ProgressError::Damaged),
            Some((version, _)) if version.parse::<u32>().is_ok() => {
                Err(ProgressError::Version(excerpt(version)))
            }
            _ => Err(ProgressError::Damaged),
        }
    }

    fn parse_body(body: &str) -> Option<Self> {
        let (checksum, json) = body.split_once('\n')?;
        let Stored {
            games,
            tolerance,
            shard,
            spool,
            records,
            moves,
            chart,
            chart_options,
            played,
        } = serde_json::from_str(json).ok()?;
        let (results, goal) = (
            summary::parse(played.to_string().as_bytes()).ok()?,
            Goal {
                games,
                tolerance: tolerance.map(Tolerance),
                shard,
            },
        );
        let is_sound = checksum == format!("{:016x}", fingerprint(json.as_bytes()))
            && results.setup.is_complete()
            && goal.max_games() <= MAX_GAMES
            && shard.is_none_or(Shard::is_valid)
            && (goal
                .share_of(results.setup.board, goal.max_games())
                .into_iter()
                .zip(results.tallies()))
            .all(|(games, tally)| tally.games() <= games.end - games.start);
        is_sound.then_some(Self {
            stage: Stage {
                results,
                goal,
                is_finished: false,
            },
            spool,
            records,
            moves,
            chart,
            chart_options,
        })
    }
}
