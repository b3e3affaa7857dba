//! Getting a certificate from an authority such as Let's Encrypt, by answering its challenge on port 80.

use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use instant_acme::{
    Account, AccountBuilder, AuthorizationStatus, ChallengeType, Error, Identifier, NewAccount, NewOrder,
    OrderStatus, RetryPolicy,
};
use tokio::time::{Instant, sleep, timeout};

use super::certificate::{Certificate, Presented};
use crate::config::Acme;
use crate::services::Services;
use crate::store::{Store, StoreError, StoredCertificate};
use crate::wall_clock;

const ORDER_WITHIN: Duration = Duration::from_secs(120);
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(ORDER_WITHIN);
/// For what another node may have got: at least, and at most.
const LOOK_AFTER: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];
/// Pauses double from these. The longer one keeps within Let's Encrypt's five failed challenges an hour.
const PAUSE_AFTER_SILENCE: Duration = Duration::from_secs(5);
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(120);
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);

/// What it is stored as.
pub(super) fn name(acme: &Acme) -> String {
    format!("{} {}", acme.domain, acme.directory)
}

pub(super) fn client(acme: &Acme) -> Result<AccountBuilder> {
    match &acme.root {
        Some(root) => Account::builder_with_root(root)
            .with_context(|| format!("cannot use --acme-root {}; give a certificate as PEM", root.display())),
        None => Account::builder().context("cannot read this system's authorities; install ca-certificates"),
    }
}

pub(super) async fn present_stored(
    acme: &Acme,
    store: &Store,
    presented: &Presented,
) -> Result<StoredCertificate, StoreError> {
    let stored = store.certificate(&name(acme)).await?;
    if let Ok(certificate) = Certificate::from_pem(stored.pem.as_bytes(), stored.pem.as_bytes()) {
        presented.replace(&certificate);
    }
    Ok(stored)
}

/// Runs until it is dropped.
pub(super) async fn renew(acme: &Acme, presented: &Presented, Services { store, telemetry, .. }: &Services) {
    let (mut failures, mut not_before) = (0, Instant::now());
    let due_in_ms = || presented.get().map_or(0, |certificate| certificate.due_at() - wall_clock::now());
    loop {
        // The database's troubles are logged by others.
        if let Ok(stored) = present_stored(acme, store, presented).await
            && due_in_ms() <= 0
            && Instant::now() >= not_before
            && store.begin_renewal(&name(acme), &stored.pem, ORDER_WITHIN).await.unwrap_or(false)
        {
            let ordered = timeout(ORDER_WITHIN, order(acme, store, stored)).await;
            let _ = store.end_renewal(&name(acme)).await;
            match ordered.context("the authority took too long").flatten() {
                Ok(certificate) => {
                    presented.replace(&certificate);
                    let until = wall_clock::rfc3339(certificate.ends_at);
                    tracing::info!(domain = acme.domain, until, "got a certificate");
                    // A clock that is far ahead would find each new one due.
                    let life_ms = (certificate.ends_at - certificate.due_at()).unsigned_abs();
                    (failures, not_before) = (0, Instant::now() + Duration::from_millis(life_ms));
                }
                Err(error) => {
                    let first =
                        if problem(&error).is_some() { PAUSE_AFTER_REFUSAL } else { PAUSE_AFTER_SILENCE };
                    let pause = first.saturating_mul(2u32.saturating_pow(failures)).min(LONGEST_PAUSE);
                    (failures, not_before) = (failures + 1, Instant::now() + pause);
                    telemetry.certificate_failures.increment(1);
                    let advice = advice(acme, &error);
                    tracing::error!(error = format!("{error:#}"), next_try_in = ?pause, "got no certificate: {advice}");
                }
            }
        }
        telemetry.certificate_ends.set(presented.get().map_or(0, |it| it.ends_at) as f64 / 1000.0);
        sleep(Duration::from_millis(due_in_ms().max(0).unsigned_abs()).clamp(LOOK_AFTER[0], LOOK_AFTER[1]))
            .await;
    }
}

async fn order(acme: &Acme, store: &Store, mut stored: StoredCertificate) -> Result<Certificate> {
    let (name, domains) = (name(acme), [Identifier::Dns(acme.domain.clone())]);
    let account = match serde_json::from_str(&stored.account) {
        Ok(credentials) => client(acme)?.from_credentials(credentials).await?,
        Err(_) => {
            let new = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
            let (account, credentials) = client(acme)?.create(&new, acme.directory.clone(), None).await?;
            stored.account = serde_json::to_string(&credentials)?;
            account
        }
    };
    let order = account.new_order(&NewOrder::new(&domains)).await.map_err(anyhow::Error::from);
    if order.as_ref().is_err_and(|error| problem(error) == Some("accountDoesNotExist")) {
        stored.account.clear();
    }
    store.save_certificate(&name, &stored).await?;

    let mut order = order?;
    let mut authorizations = order.authorizations();
    if let Some(mut asked) = authorizations.next().await.transpose()?
        && asked.status == AuthorizationStatus::Pending
    {
        let mut challenge =
            asked.challenge(ChallengeType::Http01).context("it offers no http-01 challenge")?;
        stored.answer = challenge.key_authorization().as_str().into();
        store.save_certificate(&name, &stored).await?;
        challenge.set_ready().await?;
    }
    let polled = order.poll_ready(&POLLING).await;
    if !matches!(polled, Ok(OrderStatus::Ready)) {
        // The cause is with the challenge, and not always with the order.
        if let Some(mut asked) = order.authorizations().next().await.transpose()?
            && let Some(cause) = asked.refresh().await?.challenges.iter().find_map(|it| it.error.clone())
        {
            bail!(Error::Api(cause));
        }
        bail!("the order is {:?}", polled?);
    }
    let key = order.finalize().await?;
    let chain = order.poll_certificate(&POLLING).await?;
    let certificate = Certificate::from_pem(chain.as_bytes(), key.as_bytes())?;
    (stored.pem, stored.answer) = (format!("{key}\n{chain}"), String::new());
    store.save_certificate(&name, &stored).await?;
    Ok(certificate)
}

/// The authority's word for why it has refused.
fn problem(error: &anyhow::Error) -> Option<&str> {
    let Error::Api(problem) = error.downcast_ref()? else { return None };
    problem.r#type.as_deref()?.rsplit(':').next()
}

fn advice(Acme { domain, directory, .. }: &Acme, error: &anyhow::Error) -> String {
    match problem(error) {
        Some("dns") => format!("give {domain} a DNS record with this machine's public address"),
        Some("connection") => format!(
            "give {domain} a DNS record with this machine's public address, and let the world reach port 80"
        ),
        Some("unauthorized" | "incorrectResponse") => {
            format!("something else answers on port 80 of {domain}; point its DNS record at this machine")
        }
        Some("rateLimited") => "the authority has been asked too often; wait".into(),
        Some(_) => format!("the authority refuses {domain}; with a certificate of your own, use --tls-cert"),
        None => format!("see that this machine reaches {directory}, and trusts it or has --acme-root"),
    }
}
