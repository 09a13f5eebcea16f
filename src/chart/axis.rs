//! An axis of percentages from 0.

pub(super) struct Axis {
    /// As a share.
    pub(super) top: f64,
    /// Each as a share, with its label.
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Reaches `highest` in at most `most_steps`.
    pub(super) fn new(highest: f64, most_steps: f64) -> Self {
        let (highest, most_steps) = (
            100.0 * highest.min(1.0) - 1e-9,
            most_steps.clamp(1.0, 6.0).floor(),
        );
        let steps = [
            0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0,
        ];
        let step: f64 = steps
            .into_iter()
            .find(|step| highest <= most_steps * step)
            .unwrap_or(100.0);
        let (count, decimals) = (
            (highest / step).ceil().max(1.0),
            usize::from(step < 1.0) + usize::from(step < 0.1),
        );
        let tick = |number: u32| {
            (
                f64::from(number) * step / 100.0,
                format!("{:.decimals$}%", f64::from(number) * step),
            )
        };
        Self {
            top: count * step / 100.0,
            ticks: (0..=count as u32).map(tick).collect(),
        }
    }
}
