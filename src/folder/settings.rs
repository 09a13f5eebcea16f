//! Merges the settings that a folder has stored with those that are given to resume it.
//!
//! This is a pure function: it reads no file and knows no clock.

use crate::analysis::Metric;
use crate::chart_options::ChartFile;
use crate::experiment::{Goal, Outputs, Plan, Setting, Setup, Stage};
use crate::sim::MAX_GAMES;

/// The settings that come with a request to resume. What is None is taken from the stored run.
#[derive(Clone, Debug)]
pub(super) struct Given {
    /// It has the seed of the stored run, unless another is given.
    pub(super) setup: Setup,
    pub(super) metric: Option<Metric>,
    pub(super) goal: Goal,
    pub(super) outputs: Outputs,
}

/// A setting was given with which the stored run cannot go on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("it has {stored}, not {given}")]
pub(crate) struct Conflict {
    pub(crate) stored: Setting,
    pub(crate) given: Setting,
}

/// The plan by which the `stored` run goes on.
pub(super) fn merge(stored: &Plan, given: &Given) -> Result<Plan, Conflict> {
    let results = &stored.stage.results;
    let setup = results.setup.with_code_from(given.setup);
    let metric = results.counts.metric();
    check_same_games(setup, metric, given)?;
    let goal = merge_goals(&stored.stage, given.goal)?;
    let stage = Stage::unfinished(setup, metric, goal, results.counts.games().clone());
    Ok(Plan {
        stage: stage.in_round(stored.stage.round),
        outputs: merge_outputs(&stored.outputs, &given.outputs),
        continues: stored.continues,
    })
}

/// What decides the games, and the metric that they are judged by, cannot change within a run.
fn check_same_games(
    stored_setup: Setup,
    stored_metric: Metric,
    given: &Given,
) -> Result<(), Conflict> {
    let mut stored_settings = stored_setup.settings();
    stored_settings.push(Setting::Metric(stored_metric));

    let mut given_settings = given.setup.settings();
    given_settings.push(Setting::Metric(given.metric.unwrap_or(stored_metric)));

    match Setting::first_difference(stored_settings, given_settings) {
        Some((stored, given)) => Err(Conflict { stored, given }),
        None => Ok(()),
    }
}

/// A goal can be taken further, by more games, by playing until decided or by a smaller tolerance,
/// but not taken back.
fn merge_goals(stored: &Stage, given: Goal) -> Result<Goal, Conflict> {
    let is_racing = stored.goal.tolerance.is_some() && !stored.is_finished;
    let begins_race = given.tolerance.is_some() && !is_racing;
    let (fewest_played, most_played) = stored.results.counts.games_per_field();
    let fewest_games = match stored.goal.games {
        Some(planned) if !begins_race => planned,
        _ => most_played,
    };
    if let Some(games) = given.games {
        check_games(games, fewest_games, stored.goal)?;
    }
    if is_racing
        && let Some(stored) = stored.goal.tolerance
        && let Some(given) = given.tolerance
        && given.0 > stored.0
    {
        return Err(Conflict {
            stored: Setting::Tolerance(stored),
            given: Setting::Tolerance(given),
        });
    }

    let mut goal = stored.goal;
    goal.tolerance = given.tolerance.or(goal.tolerance);
    if begins_race {
        goal.games = given.games;
    } else if let Some(games) = given.games {
        goal.games = Some(games);
        if stored.is_finished && games > fewest_played {
            // A race that is over would stop again at once, without playing the games.
            goal.tolerance = None;
        }
    }
    Ok(goal)
}

fn check_games(given: u64, fewest: u64, stored: Goal) -> Result<(), Conflict> {
    // Which games are a shard's depends on the games of the whole run, so those must stay.
    let most = match stored.shard {
        Some(_) => fewest,
        None => MAX_GAMES,
    };
    if (fewest..=most).contains(&given) {
        return Ok(());
    }
    Err(Conflict {
        stored: Setting::Games(fewest),
        given: Setting::Games(given),
    })
}

/// Each path and option that is given takes the place of the stored one, and the others stay.
fn merge_outputs(stored: &Outputs, given: &Outputs) -> Outputs {
    let asks_for_chart = given.chart != ChartFile::default();
    Outputs {
        // The rows of the games so far cannot be had afterwards.
        has_rows: given.has_rows && stored.has_rows,
        has_chart: given.has_chart && (stored.has_chart || asks_for_chart),
        chart: given.chart.clone().or(stored.chart.clone()),
        moves: given.moves.clone().or(stored.moves.clone()),
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::analysis::Tolerance;
    use crate::bots::Hard;
    use crate::chart_options::ChartOptions;
    use crate::experiment::{BotName, CountedGames, Experiment};
    use crate::rules::{Player, Rules};
    use crate::sim::{Seed, Shard, Tally};

    const PLAYED: u64 = 50;
    const UNFINISHED: bool = false;
    const FINISHED: bool = true;

    /// A run of the hard bots with the seed 7, after 50 games per field.
    fn stored_plan() -> Plan {
        let experiment = Experiment::new(Rules::default(), &Hard, &Hard).seed(7);
        let tallies = vec![Tally::of_wins(0, PLAYED); 9];
        Plan {
            stage: experiment
                .start()
                .unwrap()
                .with_games(CountedGames::never_compared(tallies)),
            outputs: Outputs::default(),
            continues: None,
        }
    }

    fn nothing_given() -> Given {
        Given {
            setup: stored_plan().stage.results.setup,
            metric: None,
            goal: Goal::default(),
            outputs: Outputs::default(),
        }
    }

    fn games(games: u64) -> Goal {
        Goal {
            games: Some(games),
            ..Goal::default()
        }
    }

    fn race(tolerance: f64, games: Option<u64>) -> Goal {
        Goal {
            games,
            tolerance: Some(Tolerance(tolerance)),
            shard: None,
        }
    }

    fn shard_of(games: u64) -> Goal {
        Goal {
            games: Some(games),
            tolerance: None,
            shard: Some(Shard { index: 1, count: 2 }),
        }
    }

    fn merged_goal(stored: Goal, is_finished: bool, given: Goal) -> Result<Goal, Conflict> {
        let stage = Stage {
            goal: stored,
            is_finished,
            ..stored_plan().stage
        };
        merge_goals(&stage, given)
    }

    #[test]
    fn a_goal_stays_unless_it_is_taken_further() {
        let none = Goal::default();
        let endless = race(1.0, None);
        let decided = race(1.0, Some(PLAYED));
        let cases = [
            (games(200), UNFINISHED, none, games(200)),
            (games(200), UNFINISHED, games(300), games(300)),
            (games(200), UNFINISHED, endless, endless),
            (none, UNFINISHED, games(60), games(60)),
            (endless, UNFINISHED, none, endless),
            (endless, UNFINISHED, race(0.5, None), race(0.5, None)),
            (endless, UNFINISHED, games(80), race(1.0, Some(80))),
            (shard_of(200), UNFINISHED, games(200), shard_of(200)),
            (games(PLAYED), FINISHED, games(80), games(80)),
            (decided, FINISHED, none, decided),
            (decided, FINISHED, games(PLAYED), decided),
            (decided, FINISHED, games(80), games(80)),
            (decided, FINISHED, race(0.5, None), race(0.5, None)),
        ];
        for (stored, is_finished, given, expected) in cases {
            let merged = merged_goal(stored, is_finished, given);
            assert_eq!(merged, Ok(expected), "{stored:?} with {given:?}");
        }
    }

    #[test]
    fn a_goal_that_takes_something_back_is_a_conflict() {
        let cases = [
            (games(200), games(199), "it has 200 games, not 199 games"),
            (
                games(200),
                race(1.0, Some(49)),
                "it has 50 games, not 49 games",
            ),
            (shard_of(200), games(300), "it has 200 games, not 300 games"),
            (
                race(1.0, None),
                race(2.0, None),
                "it has the tolerance 1, not the tolerance 2",
            ),
        ];
        for (stored, given, message) in cases {
            let conflict = merged_goal(stored, UNFINISHED, given).unwrap_err();
            assert_eq!(conflict.to_string(), message);
        }
    }

    #[test]
    fn what_decides_the_games_must_agree() {
        let conflict_after = |change: fn(&mut Given)| {
            let mut given = nothing_given();
            change(&mut given);
            let conflict = merge(&stored_plan(), &given).err();
            conflict.map(|conflict| conflict.given)
        };
        assert_eq!(conflict_after(|_| {}), None);
        assert_eq!(
            conflict_after(|given| given.setup.seed = Seed(8)),
            Some(Setting::Seed(Seed(8)))
        );
        assert_eq!(
            conflict_after(|given| given.metric = Some(Metric::Score)),
            Some(Setting::Metric(Metric::Score))
        );
        assert_eq!(
            conflict_after(|given| given.setup.bots.o = BotName::Custom(None)),
            Some(Setting::Bot(Player::O, BotName::Custom(None)))
        );
        assert_eq!(
            conflict_after(
                |given| given.setup.question = Rules::default().with_at_least(true).into()
            ),
            Some(Setting::AtLeast(true))
        );
    }

    fn chart(path: Option<&str>, options: ChartOptions) -> Outputs {
        Outputs {
            has_chart: true,
            chart: ChartFile::new(path.map(Into::into), options),
            ..Outputs::default()
        }
    }

    #[test]
    fn each_output_that_is_given_replaces_the_stored_one_and_no_other() {
        let plain = ChartOptions::default;
        let usual = || chart(None, plain());
        let no_chart = || Outputs {
            has_chart: false,
            ..usual()
        };
        let no_rows = || Outputs {
            has_rows: false,
            ..usual()
        };
        let moves = |path: &str| Outputs {
            moves: Some(path.into()),
            ..usual()
        };
        let late = || chart(Some("late.svg"), plain());
        let cases = [
            (no_chart(), usual(), no_chart()),
            (usual(), no_chart(), no_chart()),
            (no_chart(), late(), late()),
            (no_rows(), usual(), no_rows()),
            (usual(), no_rows(), no_rows()),
            (moves("a"), usual(), moves("a")),
            (moves("a"), moves("b"), moves("b")),
            (
                chart(Some("a.svg"), plain().title("A").x_label("X")),
                chart(None, plain().title("T")),
                chart(Some("a.svg"), plain().title("T").x_label("X")),
            ),
        ];
        for (stored, given, expected) in cases {
            assert_eq!(merge_outputs(&stored, &given), expected);
        }
    }
}
