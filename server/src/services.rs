//! What rooms and request handlers share.

use std::sync::Arc;

use hmac::Hmac;
use sha2::Sha256;

use crate::bus::Bus;
use crate::config::{DAY, Limits};
use crate::policy::Day;
use crate::quotas::Quotas;
use crate::store::{AddressKey, Journal, Store, StoreError};
use crate::telemetry::Telemetry;
use crate::tick_slots::TickSlots;
use crate::wall_clock::{self, UnixMs};

pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) journal: Arc<Journal>,
    pub(crate) bus: Bus,
    pub(crate) address_key: AddressKey,
    /// With it, one node shows another that it is of the same arcade.
    pub(crate) peer_key: Hmac<Sha256>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) quotas: Quotas,
    pub(crate) telemetry: Telemetry,
    pub(crate) tick_slots: TickSlots,
}

impl Services {
    pub(crate) async fn open(store: Store, limits: Limits) -> Result<Self, StoreError> {
        Ok(Self {
            bus: Bus::open(store.clone()).await?,
            address_key: store.address_key().await?,
            peer_key: store.key("peers").await?,
            store,
            journal: Arc::default(),
            tick_slots: TickSlots::new(limits.tick),
            quotas: Quotas::new(&limits),
            limits: Arc::new(limits),
            telemetry: Telemetry::new(),
        })
    }

    /// What daily deals and their seals go by.
    pub(crate) fn time_of_day(&self) -> UnixMs {
        wall_clock::now() + self.limits.days_ahead * wall_clock::millis(DAY)
    }

    pub(crate) fn today(&self) -> Day {
        Day::at(self.time_of_day())
    }

    /// It takes no writes, or answers no reads. A player who drops now may be unable to come back.
    pub(crate) fn is_database_failing(&self) -> bool {
        self.journal.is_failing() || self.bus.is_cut_off()
    }
}
