//! What rooms and request handlers share.

use std::sync::Arc;

use crate::config::Limits;
use crate::quotas::Quotas;
use crate::store::{Journal, Store};
use crate::telemetry::Telemetry;
use crate::tick_slots::TickSlots;

pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) journal: Arc<Journal>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) quotas: Quotas,
    pub(crate) telemetry: Telemetry,
    pub(crate) tick_slots: TickSlots,
}

impl Services {
    pub(crate) fn new(store: Store, limits: Limits) -> Self {
        Self {
            store,
            journal: Arc::default(),
            tick_slots: TickSlots::new(limits.tick),
            quotas: Quotas::new(&limits),
            limits: Arc::new(limits),
            telemetry: Telemetry::new(),
        }
    }
}
