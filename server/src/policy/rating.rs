//! Ratings, by Glicko-2. Each match is a rating period of its own.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

/// A player's strength on one board. The default is a newcomer's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rating {
    pub(crate) value: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    /// The highest value that is known, or None if only the present one is.
    pub(crate) peak: Option<f64>,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
        Self { value: rating, deviation, volatility, peak: None }
    }
}

impl Rating {
    /// The number that players see.
    pub(crate) fn points(self) -> i64 {
        self.value.round() as i64
    }

    /// It is higher than any that the player had up to `before`.
    pub(crate) fn is_new_high(self, before: Self) -> bool {
        self.points() > before.highest().round() as i64
    }

    /// Everybody has had a newcomer's rating.
    fn highest(self) -> f64 {
        self.peak.unwrap_or(Self::default().value).max(self.value)
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.value, deviation: self.deviation, volatility: self.volatility }
    }
}

/// The ratings after a match, by seat. Each player has beaten all who are placed below them.
pub(crate) fn after_match(before: &[Rating], places: &[u32]) -> Vec<Rating> {
    let seats = || before.iter().zip(places).enumerate();
    let rate = |(seat, (own, place)): (usize, (&Rating, &u32))| {
        let games = seats().filter(|(other, _)| *other != seat).map(|(_, (rival, rivals_place))| {
            let outcome = match place.cmp(rivals_place) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            (rival.glicko(), outcome)
        });
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&own.glicko(), &games.collect::<Vec<_>>(), &Glicko2Config::new());
        Rating { value: rating, deviation, volatility, peak: Some(own.highest().max(rating)) }
    };
    seats().map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(ratings: &[Rating]) -> Vec<i64> {
        ratings.iter().map(|rating| rating.points()).collect()
    }

    #[test]
    fn two_newcomers_move_apart_unless_they_draw() {
        let newcomers = [Rating::default(); 2];
        assert_eq!(points(&after_match(&newcomers, &[2, 1])), [1338, 1662]);
        assert_eq!(points(&after_match(&newcomers, &[1, 1])), [1500, 1500]);
    }

    /// Mark Glickman, "Example of the Glicko-2 system": one win and two losses.
    #[test]
    fn a_match_of_four_gives_the_figures_of_glickmans_example() {
        let before = [(1500.0, 200.0), (1400.0, 30.0), (1550.0, 100.0), (1700.0, 300.0)]
            .map(|(value, deviation)| Rating { value, deviation, ..Rating::default() });
        let after = after_match(&before, &[3, 4, 2, 1])[0];
        assert_eq!((after.points(), (after.deviation * 10.0).round()), (1464, 1515.0));
    }

    #[test]
    fn winning_back_lost_points_is_no_new_high() {
        let lost = after_match(&[Rating::default(); 2], &[2, 1]);
        let won_back = after_match(&[lost[0], lost[0]], &[1, 2])[0];
        assert!(lost[1].is_new_high(Rating::default()));
        assert!(won_back.value > lost[0].value && !won_back.is_new_high(lost[0]));
    }
}
