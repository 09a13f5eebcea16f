//! The progress bars of a long run and of a long proof.

use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};

use crate::experiment::RunProgress;
use crate::rules::Openings;

/// How long a run goes on before its bar appears, so that a short run shows none.
const SHOW_AFTER: Duration = Duration::from_millis(300);

/// How long the games are counted before their speed is shown. Threads hand them in by the piece,
/// so a shorter time would tell nothing.
const MEASURE_FOR: Duration = Duration::from_millis(500);

/// Shows the progress of a run on standard error, if that is a terminal. The bar is cleared when
/// this is dropped.
pub(super) struct ProgressDisplay {
    openings: Openings,
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl ProgressDisplay {
    pub(super) fn new(openings: Openings) -> Self {
        Self {
            openings,
            start: Instant::now(),
            bar: OnceLock::new(),
        }
    }

    /// Brings the bar up to date.
    pub(super) fn show(&self, progress: &RunProgress) {
        if self.start.elapsed() < SHOW_AFTER {
            return;
        }
        let bar = self.bar.get_or_init(|| new_bar(progress));
        bar.set_position(progress.played);
        // A run until decided plans more games with each round, and may then drop classes.
        if bar.length() != Some(progress.planned) {
            bar.set_length(progress.planned);
            bar.set_message(self.race_message(progress));
            // Indicatif has now seen all the games so far, which took none of the bar's time. The
            // speed is measured from here on.
            bar.reset_elapsed();
        }
    }

    /// Hides the bar while `print` writes, so that the two do not share a line.
    pub(super) fn make_way(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Names the classes of fields that may still be the best, in a run until decided.
    fn race_message(&self, progress: &RunProgress) -> String {
        let names: Vec<String> = self
            .openings
            .mirror_classes()
            .into_iter()
            .filter(|class| progress.in_the_race.contains(&class.fields))
            .map(|class| self.openings.class_label(class.fields))
            .collect();
        if names.is_empty() {
            return String::new();
        }
        format!("{} in the race: {}", names.len(), names.join("; "))
    }
}

fn new_bar(progress: &RunProgress) -> ProgressBar {
    let template = if progress.in_the_race.is_empty() {
        "{wide_bar} {percent:>3}%{pace}"
    } else {
        // A run until decided cannot know how long it will take.
        "{human_pos} games; {wide_msg}"
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is valid")
        .with_key("pace", write_pace);
    ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style)
}

/// Writes the speed and the time that is left, once they are known.
fn write_pace(state: &ProgressState, out: &mut dyn fmt::Write) {
    let per_second = state.per_sec();
    if state.elapsed() < MEASURE_FOR || per_second <= 0.0 {
        return;
    }
    let speed = if per_second < 10.0 {
        format!("{per_second:.2}")
    } else {
        HumanCount(per_second as u64).to_string()
    };
    let left = HumanDuration(state.eta());
    // Indicatif collects the text in memory, which cannot fail.
    let _ = write!(out, "  {speed} games/s  {left:#} left");
}

/// Shows on standard error, if that is a terminal, how many fields are proven and how much of the
/// time is used. The bar is cleared when this is dropped.
pub(super) struct ProofDisplay {
    field_count: usize,
    time: Duration,
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl ProofDisplay {
    pub(super) fn new(field_count: usize, time: Duration) -> Self {
        Self {
            field_count,
            time,
            start: Instant::now(),
            bar: OnceLock::new(),
        }
    }

    /// Brings the bar up to date. The time on it runs by itself.
    pub(super) fn show(&self, proven: usize) {
        if self.start.elapsed() >= SHOW_AFTER {
            let bar = self.bar.get_or_init(|| self.new_bar());
            bar.set_position(proven as u64);
        }
    }

    fn new_bar(&self) -> ProgressBar {
        const TICK: Duration = Duration::from_millis(250);
        let template = "{wide_bar} {pos} of {len} fields proven  {elapsed} of at most {msg}s";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let length = Some(self.field_count as u64);
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
            .with_style(style)
            .with_message(self.time.as_secs_f64().to_string())
            .with_elapsed(self.start.elapsed());
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        bar
    }
}
