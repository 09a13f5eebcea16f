//! The progress bar of a long run.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::experiment::RunProgress;

/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Indicatif draws only on a terminal, and clears the bar when it is dropped.
pub(super) struct Meter {
    bar: ProgressBar,
    shown: bool,
}

impl Meter {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {rate} games/s  {eta} left")
            .expect("the template is valid")
            .with_key("rate", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
            });
        Self {
            bar: ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_style(style),
            shown: false,
        }
    }

    pub(super) fn show(&mut self, progress: &RunProgress) {
        if !self.shown && self.bar.elapsed() >= PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.shown = true;
        }
        self.bar.set_length(progress.planned);
        self.bar.set_position(progress.played);
    }
}
