//! The seeded generator. Its ranges and shuffles are our own, so that no upgrade can change an old replay.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::rngs::ChaCha8Rng;
use rand::{Rng as _, SeedableRng};

/// 256 bits that decide a match. They stay on the server until it is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn new(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

/// For tests and measurements, which count their seeds.
impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Keeps a live seed out of the logs.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "a seed is 64 hexadecimal digits";
        let digits: Vec<u32> =
            text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>().ok_or(EXPECTED)?;
        let digits: [u32; 64] = digits.try_into().map_err(|_| EXPECTED)?;
        Ok(Self(std::array::from_fn(|at| (digits[2 * at] << 4 | digits[2 * at + 1]) as u8)))
    }
}

/// What a stream of one seed is for. Drawing from one never moves another.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Stream {
    Dealer,
    Rules,
    Bot(heroboard_shared::Seat),
}

/// ChaCha8.
pub struct Rng(ChaCha8Rng);

impl Rng {
    pub(crate) fn new(seed: Seed, stream: Stream) -> Self {
        let mut chacha = ChaCha8Rng::from_seed(seed.0);
        chacha.set_stream(match stream {
            Stream::Dealer => 0,
            Stream::Rules => 1,
            Stream::Bot(seat) => 2 + u64::from(seat.0),
        });
        Self(chacha)
    }

    /// For tests and measurements.
    pub fn seeded(number: u64) -> Self {
        Self::new(number.into(), Stream::Dealer)
    }

    /// A generator of its own, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self(ChaCha8Rng::from_seed(std::array::from_fn(|_| self.0.next_u32() as u8)))
    }

    /// Each of `0..bound` is equally likely. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bound = bound.max(1);
        let biased_below = bound.wrapping_neg() % bound;
        // Each draw succeeds more than half of the time.
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            if product as u32 >= biased_below {
                return (product >> 32) as u32;
            }
        }
    }

    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start().wrapping_add_unsigned(self.below(range.start().abs_diff(*range.end()) + 1))
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

impl Clone for Rng {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl PartialEq for Rng {
    fn eq(&self, other: &Self) -> bool {
        self.0.serialize_state() == other.0.serialize_state()
    }
}

impl Eq for Rng {}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rng(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_published_chacha8() {
        // The first bytes of ChaCha8's key stream for an all-zero key and nonce.
        assert_eq!(Rng::seeded(0).0.next_u32().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
    }

    #[test]
    fn draws_never_change_because_replays_depend_on_them() {
        let mut rng = Rng::new(7.into(), Stream::Rules);
        let mut cards = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut cards);
        let draws = (cards, rng.below(1000), rng.range(-50..=50), rng.fork().below(1000));
        assert_eq!(draws, ([3, 5, 2, 0, 7, 4, 6, 1], 796, 28, 487));
    }

    #[test]
    fn a_range_covers_both_its_ends_evenly() {
        let mut rng = Rng::seeded(1);
        let mut counts = [0; 5];
        (0..5000).for_each(|_| counts[(rng.range(-2..=2) + 2) as usize] += 1);
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn a_seed_survives_being_written_down() {
        let seed = Seed::from(0xFEED_F00D);
        assert_eq!(seed.to_string().parse(), Ok(seed));
        assert!("feed".parse::<Seed>().is_err());
    }
}
