//! Rate limits. They are our own because some costs are known only afterwards, or are refunded.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use super::Limited;
use crate::config::Rate;

/// A limiter remembers so many callers. Beyond that it turns new ones away, until old ones are forgotten.
const MOST_CALLERS: usize = 100_000;

/// One caller's allowance, as the moment at which it will be whole again.
#[derive(Clone, Copy)]
pub(crate) struct Allowance(Instant);

impl Allowance {
    pub(crate) fn whole() -> Self {
        Self(Instant::now())
    }

    /// Takes one, or says how long until there is one.
    pub(crate) fn take(&mut self, rate: Rate, now: Instant) -> Result<(), Duration> {
        self.check(rate, now).map(|()| self.charge(rate, now, 1.0))
    }

    pub(crate) fn check(self, rate: Rate, now: Instant) -> Result<(), Duration> {
        let wait = (self.0 - now + rate.interval()).saturating_sub(rate.interval() * rate.burst);
        if wait.is_zero() { Ok(()) } else { Err(wait) }
    }

    /// It may run into debt, but one charge takes a burst at most.
    pub(crate) fn charge(&mut self, rate: Rate, now: Instant, units: f64) {
        self.0 = self.0.max(now) + rate.interval().mul_f64(units.min(rate.burst.into()));
    }
}

pub(crate) struct RateLimiter<Key> {
    /// None lets everybody through.
    rate: Option<Rate>,
    what: &'static str,
    allowances: Mutex<BTreeMap<Key, Allowance>>,
}

impl<Key: Ord + Clone> RateLimiter<Key> {
    /// `what` completes "too many …".
    pub(super) fn new(rate: Option<Rate>, what: &'static str) -> Self {
        Self { rate, what, allowances: Mutex::default() }
    }

    fn allowances(&self) -> MutexGuard<'_, BTreeMap<Key, Allowance>> {
        self.allowances.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_allowance(
        &self,
        key: &Key,
        act: impl FnOnce(&mut Allowance, Rate, Instant) -> Result<(), Duration>,
    ) -> Result<(), Limited> {
        let Some(rate) = self.rate else { return Ok(()) };
        let mut allowances = self.allowances();
        let done = if allowances.len() < MOST_CALLERS || allowances.contains_key(key) {
            act(allowances.entry(key.clone()).or_insert_with(Allowance::whole), rate, Instant::now())
        } else {
            Err(rate.interval())
        };
        done.map_err(|wait| Limited { what: self.what, wait })
    }

    pub(crate) fn pass(&self, key: &Key) -> Result<(), Limited> {
        self.with_allowance(key, Allowance::take)
    }

    /// Fails when [`Self::pass`] would, and takes nothing.
    pub(crate) fn check(&self, key: &Key) -> Result<(), Limited> {
        self.with_allowance(key, |allowance, rate, now| allowance.check(rate, now))
    }

    /// For what has been done already. If the caller has none left then, it says how long until they have.
    pub(crate) fn charge(&self, key: &Key, units: f64) -> Option<Duration> {
        let charged = self.with_allowance(key, |allowance, rate, now| {
            allowance.charge(rate, now, units);
            allowance.check(rate, now)
        });
        charged.err().map(|limited| limited.wait)
    }

    /// Gives back what [`Self::pass`] took.
    pub(crate) fn refund(&self, key: &Key) {
        if let (Some(rate), Some(allowance)) = (self.rate, self.allowances().get_mut(key)) {
            allowance.0 -= rate.interval();
        }
    }

    /// Forgets callers whose allowance is whole.
    pub(super) fn tidy(&self) {
        let now = Instant::now();
        self.allowances().retain(|_, allowance| allowance.0 > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: Option<Rate> = Some(Rate { burst: 3, per_minute: 6 });

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_refilled_at_the_rate_and_then_forgotten() {
        let limiter = RateLimiter::new(RATE, "tries");
        let passes = |key| (0..9).take_while(|_| limiter.pass(&key).is_ok()).count();
        assert_eq!((passes(1), passes(1), passes(2)), (3, 0, 3));

        tokio::time::advance(Duration::from_secs(10)).await;
        assert_eq!(passes(1), 1);
        limiter.refund(&1);
        assert_eq!(passes(1), 1);

        tokio::time::advance(Duration::from_secs(30)).await;
        limiter.tidy();
        assert!(limiter.allowances().is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn a_debt_is_waited_off_and_one_charge_is_at_most_a_burst() {
        let limiter = RateLimiter::new(RATE, "tries");
        assert_eq!(limiter.charge(&1, 2.0), None);
        assert_eq!(limiter.charge(&1, 1000.0), Some(Duration::from_secs(30)));
        assert_eq!(limiter.check(&1).unwrap_err().wait, Duration::from_secs(30));
    }
}
