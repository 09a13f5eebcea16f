//! Works out what the atlas says about one board.

use std::error::Error;
use std::ops::RangeInclusive;
use std::time::Duration;

use ttt_stats::{
    Bot, Class, Experiment, Expert, Hard, Limits, Proof, Results, Rules, Stop, Value, solve,
    solve_best,
};

/// The sizes of the squares. The lines that win go from the smallest size up to that of the board.
pub const SIZES: RangeInclusive<usize> = 3..=10;
pub const SEED: u64 = 1;

/// Openings whose win rates differ by less than this many percentage points count as level.
pub const TOLERANCE: f64 = 0.01;

/// The most games per field between hard bots.
const MAX_GAMES: u64 = 1_000_000_000;

/// Limits the time for a board between experts, who are slower. That time grows with the games per
/// field times the square of the number of fields, and this is the most that the product may be.
const MAX_EXPERT_EFFORT: u64 = 120_000_000;

/// The time for the fields of one board, and again for its value with at least W.
pub const TIME_TO_PROVE: Duration = Duration::from_secs(60);

/// What the atlas says about one board.
pub struct Entry {
    pub rules: Rules,
    pub hard: Finding,
    pub expert: Finding,
    /// The classes between hard bots after equal games, from the highest win rate down. A race tells
    /// too little of the weak ones. There are none unless the proofs set some fields apart.
    pub all_classes: Vec<Class>,
    /// Has a proof for each field.
    pub proofs: Vec<Proof>,
    /// The value of the empty board if longer lines win too.
    pub with_at_least: Value,
}

impl Entry {
    pub fn work_out(rules: Rules) -> Result<Self, Box<dyn Error>> {
        eprintln!("{rules}");
        let fields = (rules.rows() * rules.columns()) as u64;
        let max_expert_games = MAX_EXPERT_EFFORT / (fields * fields);
        let limits = Limits::default().time(TIME_TO_PROVE);
        let hard = Finding::play(rules, &Hard, MAX_GAMES)?;
        let proofs = solve(rules.into(), limits);
        let all_classes = if has_different_values(&proofs) {
            let experiment = Experiment::new(rules, &Hard, &Hard).seed(SEED);
            ranked_classes(&experiment.games(hard.games_per_field()).run()?)?
        } else {
            Vec::new()
        };
        Ok(Self {
            rules,
            hard,
            all_classes,
            expert: Finding::play(rules, &Expert, max_expert_games)?,
            proofs,
            with_at_least: solve_best(rules.with_at_least(true).into(), limits).value,
        })
    }

    /// The board, as in `6x7`.
    pub fn board(&self) -> String {
        format!("{}x{}", self.rules.rows(), self.rules.columns())
    }

    /// The proven value that all fields of `class` have.
    pub fn value_of(&self, class: &Class) -> Value {
        let field = class.fields.iter().next().expect("a class has a field");
        self.proofs[field.index()].value
    }
}

/// What the games of one bot against itself showed about one board.
pub struct Finding {
    /// The classes of mirror fields, from the highest win rate down. Those that were ruled out come last.
    pub classes: Vec<Class>,
    /// Whether the first class is known to be ahead of all others.
    pub is_decided: bool,
}

impl Finding {
    /// Plays until the best opening is known, the best ones are level, or `max_games` are used up.
    fn play(rules: Rules, bot: &dyn Bot, max_games: u64) -> Result<Self, Box<dyn Error>> {
        let results = Experiment::new(rules, bot, bot)
            .seed(SEED)
            .games(max_games)
            .until_decided(TOLERANCE)
            .run()?;
        let mut classes = ranked_classes(&results)?;
        classes.sort_by_key(|class| !class.contender);
        Ok(Self {
            classes,
            is_decided: results.stop() == Some(Stop::Decided),
        })
    }

    /// How often X wins from the best opening, in percent.
    pub fn best_percent(&self) -> f64 {
        win_percent(&self.classes[0])
    }

    /// The games of each field that played to the end.
    pub fn games_per_field(&self) -> u64 {
        games_per_field(&self.classes[0])
    }

    /// How far the best class is ahead of its last rival, in percentage points.
    pub fn lead(&self) -> f64 {
        let mut rivals = self.classes[1..].iter();
        let last_rival = rivals.find(|class| games_per_field(class) == self.games_per_field());
        self.best_percent() - win_percent(last_rival.expect("the last round had a rival"))
    }

    /// Whether X wins so rarely that no opening is worth naming.
    pub fn is_hopeless(&self) -> bool {
        !self.is_decided && self.best_percent() < TOLERANCE
    }
}

/// Whether some field is proven to be better than another.
fn has_different_values(proofs: &[Proof]) -> bool {
    let mut settled = vec![Value::Win, Value::Draw, Value::Loss];
    settled.retain(|&value| proofs.iter().any(|proof| proof.value == value));
    settled.len() > 1
}

/// The classes from the highest win rate down.
fn ranked_classes(results: &Results) -> Result<Vec<Class>, Box<dyn Error>> {
    let mut classes = results
        .classes()
        .ok_or("built-in bots have classes")?
        .to_vec();
    classes.sort_by(|one, other| win_percent(other).total_cmp(&win_percent(one)));
    Ok(classes)
}

fn games_per_field(class: &Class) -> u64 {
    class.tally.games() / class.fields.len() as u64
}

pub fn win_percent(class: &Class) -> f64 {
    match class.estimate {
        Some(estimate) => 100.0 * estimate.rate,
        None => 0.0,
    }
}
