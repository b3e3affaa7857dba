//! A record's place in its ranking, as bytes that sort best first.

use heroboard_shared::api::Order;

use crate::store::{Result, damaged};

/// Score, subscore and arrival. No two records of a ranking have the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey([u8; 24]);

impl SortKey {
    /// Before every record, since arrivals count from 1.
    pub(super) const FIRST: Self = Self([0; 24]);

    pub(super) fn new(order: Order, score: i64, subscore: i64, arrival: i64) -> Self {
        let score = if order == Order::Desc { !score } else { score };
        // Flipping the sign bit makes big-endian bytes sort as the numbers do.
        let parts = [score, subscore, arrival].map(|part| (part ^ i64::MIN).to_be_bytes());
        Self(std::array::from_fn(|at| parts[at / 8][at % 8]))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self)
    }

    pub(super) fn stored(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(bytes).ok_or_else(|| damaged("a sort key has the wrong length"))
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}
