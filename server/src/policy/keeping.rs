//! What a score that an app reports does to its player's record.

use heroboard_shared::api::{Better, Keep};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Points {
    pub(crate) score: i64,
    pub(crate) subscore: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Overflow;

impl Points {
    /// Whichever way scores run, the lower subscore breaks a tie, as on our own boards.
    pub(crate) fn beats(self, other: Self, better: Better) -> bool {
        let by_score = self.score.cmp(&other.score);
        let by_score = if better == Better::High { by_score.reverse() } else { by_score };
        by_score.then(self.subscore.cmp(&other.subscore)).is_lt()
    }
}

/// The new record, or None if the old one stays.
pub(crate) fn after(
    (keep, better): (Keep, Better),
    record: Option<Points>,
    new: Points,
) -> Result<Option<Points>, Overflow> {
    match (keep, record) {
        (Keep::Best, Some(old)) => Ok(new.beats(old, better).then_some(new)),
        (Keep::Sum, Some(old)) => {
            let sums = old.score.checked_add(new.score).zip(old.subscore.checked_add(new.subscore));
            sums.map(|(score, subscore)| Some(Points { score, subscore })).ok_or(Overflow)
        }
        _ => Ok(Some(new)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_keeps_what_it_says() {
        let points = |(score, subscore)| Points { score, subscore };
        for (rule, new, kept) in [
            ((Keep::Best, Better::High), (11, 9), Ok(Some((11, 9)))),
            ((Keep::Best, Better::High), (10, 4), Ok(Some((10, 4)))),
            ((Keep::Best, Better::High), (10, 5), Ok(None)),
            ((Keep::Best, Better::Low), (11, 0), Ok(None)),
            ((Keep::Best, Better::Low), (i64::MIN, 9), Ok(Some((i64::MIN, 9)))),
            ((Keep::Last, Better::High), (3, 0), Ok(Some((3, 0)))),
            ((Keep::Sum, Better::High), (-3, 1), Ok(Some((7, 6)))),
            ((Keep::Sum, Better::High), (i64::MAX, 0), Err(Overflow)),
            ((Keep::Sum, Better::Low), (0, i64::MAX), Err(Overflow)),
        ] {
            assert_eq!(after(rule, Some(points((10, 5))), points(new)), kept.map(|kept| kept.map(points)));
            assert_eq!(after(rule, None, points(new)), Ok(Some(points(new))));
        }
    }
}
