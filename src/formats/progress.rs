//! The progress file of an unfinished run: a line with the format's version, a line with a
//! checksum, and JSON.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::damage::check_version;
use super::encode::to_json;
use super::question::VERSION;
use super::summary::{Counted, Summary};
use crate::analysis::Tolerance;
use crate::chart_options::ChartFile;
use crate::diagnostic::Diagnostic;
use crate::experiment::{Goal, Outputs, Plan, Round, Stage};
use crate::sim::{MAX_GAMES, Shard};
use crate::text::fingerprint;

const SIGNATURE: &str = "ttt-stats progress ";
pub(crate) const MAX_BYTES: usize = 1024 * 1024;

/// All that it takes to go on with a run.
pub(crate) struct Checkpoint {
    pub(crate) plan: Plan,
    /// The number in the name of the spool that records which games were won, in a run with rows.
    pub(crate) wins_spool: Option<u32>,
    /// The number in the name of the spool with the moves of each game, in a run of slow players.
    pub(crate) moves_spool: Option<u32>,
}

/// The JSON of a progress file.
#[derive(Serialize, Deserialize)]
struct ProgressDocument {
    games: Option<u64>,
    tolerance: Option<f64>,
    shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<RoundKeys>,
    #[serde(rename = "spool")]
    wins_spool: Option<u32>,
    #[serde(rename = "records")]
    moves_spool: Option<u32>,
    moves: Option<PathBuf>,
    #[serde(rename = "chart")]
    has_chart: bool,
    /// Is null for the usual chart in its usual place.
    #[serde(rename = "chart_options")]
    chart: Option<ChartFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    continues: Option<u64>,
    played: Summary,
}

/// A [`Round`] as the JSON has it.
#[derive(Serialize, Deserialize)]
struct RoundKeys {
    fields: Vec<usize>,
    games: u64,
}

impl Checkpoint {
    /// The numbers of its spools.
    pub(crate) fn spools(&self) -> Vec<u32> {
        self.wins_spool
            .into_iter()
            .chain(self.moves_spool)
            .collect()
    }

    pub(crate) fn to_text(&self) -> String {
        let json = to_json(&self.to_document());
        format!("{SIGNATURE}{VERSION}\n{}\n{json}", checksum_line(&json))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let damaged = || Diagnostic::new("it is damaged");
        let (version, body) = split_off_version(text).ok_or_else(damaged)?;
        check_version(version, VERSION)?;
        Self::parse_body(body).ok_or_else(damaged)
    }

    /// Parses what follows the first line, unless it is damaged.
    fn parse_body(body: &str) -> Option<Self> {
        let (checksum, json) = body.split_once('\n')?;
        if checksum != checksum_line(json) {
            return None;
        }
        let document: ProgressDocument = serde_json::from_slice(json.as_bytes()).ok()?;
        let Counted::Run(results) = document.played.read().ok()? else {
            return None;
        };
        let round = match document.round {
            Some(keys) => Some(Round {
                fields: results.setup.openings().only(&keys.fields).ok()?.fields(),
                games: keys.games,
            }),
            None => None,
        };
        let stage = Stage {
            round,
            results: *results,
            goal: Goal {
                games: document.games,
                tolerance: document.tolerance.map(Tolerance),
                shard: document.shard,
            },
            is_finished: false,
        };
        if !is_reachable(&stage) {
            return None;
        }
        let outputs = Outputs {
            has_rows: document.wins_spool.is_some(),
            has_chart: document.has_chart,
            chart: document.chart.unwrap_or_default(),
            moves: document.moves,
        };
        Some(Self {
            plan: Plan {
                stage,
                outputs,
                continues: document.continues,
            },
            wins_spool: document.wins_spool,
            moves_spool: document.moves_spool,
        })
    }

    fn to_document(&self) -> ProgressDocument {
        let goal = self.plan.stage.goal;
        let outputs = &self.plan.outputs;
        let chart = ChartFile {
            path: outputs.chart.path.as_deref().and_then(storable_path),
            options: outputs.chart.options.clone(),
        };
        ProgressDocument {
            games: goal.games,
            tolerance: goal.tolerance.map(|tolerance| tolerance.0),
            shard: goal.shard,
            round: self.plan.stage.round.map(|round| RoundKeys {
                fields: round.fields.indices(),
                games: round.games,
            }),
            wins_spool: self.wins_spool,
            moves_spool: self.moves_spool,
            moves: outputs.moves.as_deref().and_then(storable_path),
            has_chart: outputs.has_chart,
            chart: (chart != ChartFile::default()).then_some(chart),
            continues: self.plan.continues,
            played: Summary::of_run(&self.plan.stage.results),
        }
    }
}

fn checksum_line(json: &str) -> String {
    format!("{:016x}", fingerprint(json.as_bytes()))
}

/// The version that the first line names, and the text after that line.
fn split_off_version(text: &str) -> Option<(u64, &str)> {
    let (version, body) = text.strip_prefix(SIGNATURE)?.split_once('\n')?;
    Some((version.parse().ok()?, body))
}

/// Whether a run can have come to this stage.
fn is_reachable(stage: &Stage) -> bool {
    let has_valid_settings =
        stage.goal.max_games() <= MAX_GAMES && stage.goal.shard.is_none_or(Shard::is_valid);
    if !has_valid_settings {
        return false;
    }
    let (_, most_played) = stage.results.counts.games_per_field();
    let fits_round = |round: Round| {
        round.fields.is_subset(stage.question().fields()) && round.games >= most_played.max(1)
    };
    if !stage.round.is_none_or(fits_round) {
        return false;
    }
    let game_numbers = stage.game_numbers();
    let mut per_field = game_numbers.iter().zip(stage.results.tallies());
    per_field.all(|(games, tally)| tally.games() <= games.end - games.start)
}

/// The path as a progress file holds it: absolute, because the run may be resumed from another
/// working folder. JSON cannot hold a path that is not Unicode, so that has to be given again.
fn storable_path(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    absolute.to_str().is_some().then_some(absolute)
}
