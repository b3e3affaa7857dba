//! Rate limits. They are our own because only wrong guesses are charged, which takes a check or a refund.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use super::{Answer, ApiError};
use crate::config::{Limits, Rate};

/// A gate remembers so many callers. Beyond that it turns new ones away, until old ones are forgotten.
const MOST_CALLERS: usize = 100_000;

/// One caller's allowance, as the moment at which it will be whole again.
#[derive(Clone, Copy)]
pub(super) struct Allowance(Instant);

impl Allowance {
    pub(super) fn whole() -> Self {
        Self(Instant::now())
    }

    /// Takes one, or says how long until there is one.
    pub(super) fn take(&mut self, rate: Rate, now: Instant) -> Result<(), Duration> {
        let whole_at = self.0.max(now) + rate.interval();
        let wait = (whole_at - now).saturating_sub(rate.interval() * rate.burst);
        if !wait.is_zero() {
            return Err(wait);
        }
        self.0 = whole_at;
        Ok(())
    }
}

pub(super) struct Gate<Key> {
    /// None lets everybody through.
    rate: Option<Rate>,
    what: &'static str,
    allowances: Mutex<BTreeMap<Key, Allowance>>,
}

impl<Key: Ord> Gate<Key> {
    fn new(rate: Option<Rate>, what: &'static str) -> Self {
        Self { rate, what, allowances: Mutex::default() }
    }

    fn allowances(&self) -> MutexGuard<'_, BTreeMap<Key, Allowance>> {
        self.allowances.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn pass(&self, key: Key) -> Answer<()> {
        let Some(rate) = self.rate else { return Ok(()) };
        let mut allowances = self.allowances();
        let taken = if allowances.len() < MOST_CALLERS || allowances.contains_key(&key) {
            allowances.entry(key).or_insert_with(Allowance::whole).take(rate, Instant::now())
        } else {
            Err(rate.interval())
        };
        taken.map_err(|wait| self.refusal(wait))
    }

    /// Fails when [`Gate::pass`] would, and takes nothing.
    pub(super) fn check(&self, key: &Key) -> Answer<()> {
        let (Some(rate), Some(mut allowance)) = (self.rate, self.allowances().get(key).copied()) else {
            return Ok(());
        };
        allowance.take(rate, Instant::now()).map_err(|wait| self.refusal(wait))
    }

    /// Gives back what [`Gate::pass`] took.
    pub(super) fn refund(&self, key: &Key) {
        if let (Some(rate), Some(allowance)) = (self.rate, self.allowances().get_mut(key)) {
            allowance.0 -= rate.interval();
        }
    }

    fn refusal(&self, wait: Duration) -> ApiError {
        ApiError::too_many("rate_limited", format!("too many {}; wait a little", self.what), wait)
    }

    fn tidy(&self) {
        let now = Instant::now();
        self.allowances().retain(|_, allowance| allowance.0 > now);
    }
}

pub(crate) struct Gates {
    pub(super) guests: Gate<IpAddr>,
    pub(super) logins: Gate<IpAddr>,
    pub(super) wrong_passwords: Gate<String>,
    pub(super) wrong_codes: Gate<IpAddr>,
}

impl Gates {
    pub(super) fn new(limits: &Limits) -> Self {
        let by_address = |rate, what| Gate::new(Some(rate).filter(|_| limits.limit_addresses), what);
        Self {
            guests: by_address(limits.guests, "new guests from your address"),
            logins: by_address(limits.logins, "passwords from your address"),
            wrong_passwords: Gate::new(Some(limits.logins_per_name), "wrong passwords for this name"),
            wrong_codes: by_address(limits.wrong_codes, "wrong room codes from your address"),
        }
    }

    /// Forgets callers whose allowance is whole.
    pub(crate) fn tidy(&self) {
        [&self.guests, &self.logins, &self.wrong_codes].into_iter().for_each(Gate::tidy);
        self.wrong_passwords.tidy();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_refilled_at_the_rate_and_then_forgotten() {
        let gate = Gate::new(Some(Rate { burst: 3, per_minute: 6 }), "tries");
        let passes = |key| (0..9).take_while(|_| gate.pass(key).is_ok()).count();
        assert_eq!((passes(1), passes(1), passes(2)), (3, 0, 3));

        tokio::time::advance(Duration::from_secs(10)).await;
        assert_eq!(passes(1), 1);
        gate.refund(&1);
        assert_eq!(passes(1), 1);

        tokio::time::advance(Duration::from_secs(30)).await;
        gate.tidy();
        assert!(gate.allowances().is_empty());
    }
}
