//! What rooms and request handlers share.

use std::sync::Arc;

use crate::config::Limits;
use crate::quotas::Quotas;
use crate::room::Beats;
use crate::store::{Journal, Store};
use crate::telemetry::Telemetry;

pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) journal: Arc<Journal>,
    pub(crate) limits: Limits,
    pub(crate) quotas: Quotas,
    pub(crate) telemetry: Telemetry,
    pub(crate) beats: Beats,
}

impl Services {
    pub(crate) fn new(store: Store, limits: Limits) -> Self {
        Self {
            store,
            journal: Arc::default(),
            beats: Beats::new(limits.tick),
            quotas: Quotas::new(&limits),
            limits,
            telemetry: Telemetry::new(),
        }
    }
}
