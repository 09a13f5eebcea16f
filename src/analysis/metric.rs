//! The measures by which openings are ranked.

/// What makes an opening good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The share of games that the player who takes the start field wins.
    #[default]
    Wins,
    /// Wins and half the draws.
    Score,
    /// Wins and draws.
    Unbeaten,
}

impl Metric {
    pub(crate) const ALL: &[Self] = &[Self::Wins, Self::Score, Self::Unbeaten];

    /// The word for this metric on the command line and in the JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Score => "score",
            Self::Unbeaten => "unbeaten",
        }
    }

    /// What headings and sentences call a rate by this metric.
    #[cfg(feature = "chart")]
    pub(crate) fn rate_name(self) -> &'static str {
        match self {
            Self::Wins => "win rate",
            Self::Score => "score",
            Self::Unbeaten => "unbeaten rate",
        }
    }

    /// What a draw is worth, where a win is worth 1 and a loss 0.
    pub(crate) fn draw_value(self) -> f64 {
        match self {
            Self::Wins => 0.0,
            Self::Score => 0.5,
            Self::Unbeaten => 1.0,
        }
    }
}
