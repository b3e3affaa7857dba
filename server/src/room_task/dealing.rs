//! Getting the deal that a room has asked for.

use heroboard_engine::{Deal, Match, Rejected, Setup};
use heroboard_shared::MatchId;
use heroboard_shared::api::ErrorCode;

use crate::policy::DealFrom;
use crate::quotas::Payer;
use crate::random;
use crate::services::Services;

pub(super) async fn deal(
    services: &Services,
    setup: Setup,
    from: DealFrom,
    payer: Option<&Payer>,
) -> Result<(Deal, Box<dyn Match>), Rejected> {
    let known = match from {
        DealFrom::Fresh => None,
        DealFrom::Match(id) => Some(deal_of(services, &id).await?),
    };
    let dealt = services.quotas.dealers.run(payer, move || {
        let deal = known.map_or_else(|| setup.deal(random::seed()), Ok)?;
        deal.start().map(|game| (deal, game))
    });
    let dealt = dealt.await.map_err(|error| Rejected::new(ErrorCode::Busy, error.to_string()))?;
    dealt.map_err(|bad| Rejected::new(bad.code, bad.message))
}

async fn deal_of(services: &Services, id: &MatchId) -> Result<Deal, Rejected> {
    let deal = services.store.finished_deal(id).await;
    let deal = deal.map_err(|error| Rejected::new(ErrorCode::Busy, error.to_string()))?;
    deal.ok_or_else(|| {
        Rejected::new(ErrorCode::ReplayExpired, format!("the deal of the match {id} is not kept"))
    })
}
