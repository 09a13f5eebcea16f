//! Exact odds as fractions, for boards of up to 9 fields. The denominators of larger ones do not fit.

use num_rational::Ratio;

use super::chances::{Chances, Probability};
use super::solver::Solver;
use crate::bots::BotError;

impl Probability for Ratio<u64> {
    fn whole(number: u8) -> Self {
        Self::from_integer(number.into())
    }
}

impl Solver<'_> {
    /// The chances of a win, a draw and a loss, for each start field in ascending order.
    pub(crate) fn fractions(&self) -> Result<Vec<[Ratio<u64>; 3]>, BotError> {
        let per_opening = self.chances_per_opening()?;
        Ok(per_opening.into_iter().map(Chances::to_array).collect())
    }
}
