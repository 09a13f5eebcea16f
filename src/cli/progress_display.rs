//! The progress bar of a long run.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::experiment::RunProgress;
use crate::rules::Board;

/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Indicatif draws only on a terminal, and clears the bar when it is dropped.
pub(super) struct ProgressDisplay {
    board: Board,
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl ProgressDisplay {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            start: Instant::now(),
            bar: OnceLock::new(),
        }
    }

    pub(super) fn show(&self, progress: &RunProgress) {
        if self.start.elapsed() < PATIENCE {
            return;
        }
        let bar = self.bar.get_or_init(|| begin(progress));
        if bar.length() != Some(progress.planned) {
            bar.set_length(progress.planned);
            bar.set_message(self.in_the_race(progress));
        }
        bar.set_position(progress.played);
    }

    /// Lets `print` write without the bar in its line.
    pub(super) fn make_way(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn in_the_race(&self, progress: &RunProgress) -> String {
        let classes = self
            .board
            .mirror_classes()
            .into_iter()
            .filter(|class| progress.in_the_race.contains(&class.fields));
        let names: Vec<String> = classes.map(|class| class.name).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("{} in the race: {}", names.len(), names.join("; "))
        }
    }
}

/// A run until decided cannot know how long it will take.
fn begin(progress: &RunProgress) -> ProgressBar {
    let template = match progress.in_the_race[..] {
        [] => "{wide_bar} {percent:>3}%  {rate} games/s  {eta} left",
        _ => "{human_pos} games; {wide_msg}",
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is valid")
        .with_key(
            "rate",
            |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
            },
        );
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_position(progress.played);
    // The games of an earlier run took none of this one's time.
    bar.reset_eta();
    bar
}
