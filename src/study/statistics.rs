//! Averages with their margins of error.

use serde::Serialize;

use gorgon_core::self_play::Z_95;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    /// Half the width of the 95% interval.
    pub(super) margin: f64,
}

impl Estimate {
    /// The sum of the amounts over the sum of the sizes, each game giving one pair. There must be
    /// two games or more.
    pub(super) fn ratio(games: &[(f64, f64)]) -> Self {
        let count = games.len() as f64;
        let size = games.iter().map(|game| game.1).sum::<f64>().max(1.0);
        let value = games.iter().map(|game| game.0).sum::<f64>() / size;
        let squares: f64 = games.iter().map(|(amount, size)| (amount - value * size).powi(2)).sum();
        Self { value, margin: Z_95 * (squares * count / (count - 1.0)).sqrt() / size }
    }

    pub(super) fn mean(values: impl Iterator<Item = f64>) -> Self {
        Self::ratio(&values.map(|value| (value, 1.0)).collect::<Vec<_>>())
    }

    /// The mean of values from 0 to 1. Its margin counts two more at each end, after Agresti and
    /// Coull, so that what was never seen is not called impossible.
    pub(super) fn share(values: impl Iterator<Item = f64> + Clone) -> Self {
        let margin = Self::mean(values.clone().chain([0.0, 0.0, 1.0, 1.0])).margin;
        Self { margin, ..Self::mean(values) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_are_the_textbook_ones() {
        let mean = Estimate::mean([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter());
        assert_eq!(format!("{:.3} {:.3}", mean.value, mean.margin), "5.000 1.482");
        let never = Estimate::share([0.0; 96].into_iter());
        assert_eq!(format!("{:.3} {:.3}", never.value, never.margin), "0.000 0.028");
    }
}
