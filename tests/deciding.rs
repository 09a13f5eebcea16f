//! Claims about the best opening, against the exact odds.

use ttt_stats::{
    Bot, Class, Easy, Experiment, FieldSet, Hard, Metric, Position, Results, Rules, Stop,
    exact_odds,
};

const SEEDS: u64 = 200;

struct Setting {
    rules: Rules,
    bots: [&'static dyn Bot; 2],
    metric: Metric,
    /// Per field.
    truth: Vec<f64>,
}

impl Setting {
    fn new(size: usize, win: usize, bots: [&'static dyn Bot; 2], metric: Metric) -> Self {
        let rules = Rules::new(size, win).unwrap();
        let draw = [
            (Metric::Wins, 0.0),
            (Metric::Score, 0.5),
            (Metric::Unbeaten, 1.0),
        ]
        .into_iter()
        .find(|pair| pair.0 == metric)
        .unwrap()
        .1;
        let truth = exact_odds(rules, bots[0], bots[1])
            .unwrap()
            .iter()
            .map(|odds| odds.win + draw * odds.draw)
            .collect();
        Self {
            rules,
            bots,
            metric,
            truth,
        }
    }

    fn runs(&self, goal: fn(Experiment<'static>) -> Experiment<'static>) -> Vec<Results> {
        let experiment = |seed| {
            Experiment::new(self.rules, self.bots[0], self.bots[1])
                .metric(self.metric)
                .seed(seed)
                .threads(1)
        };
        (0..SEEDS)
            .map(|seed| goal(experiment(seed)).run().unwrap())
            .collect()
    }

    /// How far a class is truly behind the best.
    fn gap(&self, class: &Class) -> f64 {
        self.truth.iter().copied().fold(0.0, f64::max)
            - self.truth[class.fields.iter().next().unwrap().index()]
    }

    fn keeps_the_best(&self, results: &Results) -> bool {
        results
            .classes()
            .unwrap()
            .iter()
            .all(|class| class.contender || self.gap(class) > 1e-12)
    }
}

fn settings() -> [Setting; 7] {
    [
        Setting::new(3, 3, [&Hard, &Hard], Metric::Wins),
        Setting::new(3, 3, [&Hard, &Hard], Metric::Score),
        Setting::new(3, 3, [&Hard, &Hard], Metric::Unbeaten),
        Setting::new(3, 3, [&Easy, &Hard], Metric::Wins),
        Setting::new(3, 3, [&Hard, &Easy], Metric::Unbeaten),
        Setting::new(4, 3, [&Hard, &Hard], Metric::Wins),
        Setting::new(4, 4, [&Hard, &Hard], Metric::Wins),
    ]
}

#[test]
fn a_run_until_decided_is_wrong_in_at_most_5_percent() {
    for (place, setting) in settings().into_iter().enumerate() {
        let runs = setting.runs(|experiment| experiment.until_decided(0.1));
        let is_right = |results: &&Results| {
            let rate = |class: &&Class| class.estimate.unwrap().rate;
            let leader = results
                .classes()
                .unwrap()
                .iter()
                .max_by(|one, other| rate(one).total_cmp(&rate(other)))
                .unwrap();
            setting.keeps_the_best(results) && setting.gap(leader) <= 0.001
        };
        let right = runs.iter().filter(is_right).count();
        let mut games: Vec<u64> = runs
            .iter()
            .map(|results| results.tallies()[0].games())
            .collect();
        games.sort();
        println!("setting {place}: {right} right, median {}", games[100]);
        assert!(right >= 190 && (place > 0 || games[100] <= 1500));
        // On 4x4 with four in a line, corner and centre tie exactly.
        let by_tolerance = runs
            .iter()
            .filter(is_right)
            .filter(|results| results.stop() == Some(Stop::Tolerance))
            .count();
        assert!(
            setting.rules.win() < 4 || by_tolerance >= 190,
            "{by_tolerance}"
        );
    }
}

#[test]
fn a_best_class_is_a_contender_in_95_percent_of_short_runs() {
    for setting in settings() {
        assert!(
            setting
                .runs(|experiment| experiment)
                .iter()
                .filter(|results| setting.keeps_the_best(results))
                .count()
                >= 190
        );
    }
}

#[test]
fn the_fields_of_a_lopsided_bot_race_by_themselves() {
    struct Lowest;
    impl Bot for Lowest {
        fn candidates(&self, position: &Position) -> FieldSet {
            position.free().iter().take(1).collect()
        }
    }
    let (setting, mut looks) = (
        Setting::new(3, 3, [&Lowest, &Easy], Metric::Wins),
        Vec::new(),
    );
    let experiment = Experiment::new(setting.rules, &Lowest, &Easy)
        .seed(1)
        .until_decided(1.0)
        .on_progress(|progress| {
            looks.push(progress.in_the_race.len());
            std::ops::ControlFlow::Continue(())
        });
    let results = experiment.run().unwrap();
    drop(experiment);
    let best = setting.truth[results.best().iter().next().unwrap().index()];
    assert!(results.classes().is_none() && setting.truth.iter().all(|&rate| rate <= best + 0.01));
    assert!(
        looks.iter().any(|&racing| (2..9).contains(&racing)),
        "{looks:?}"
    );
}
