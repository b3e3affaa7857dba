//! The host's own certificate.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result};
use tokio::time::sleep;

use super::certificate::{Certificate, Presented};
use crate::config::PemFiles;
use crate::telemetry::Telemetry;
use crate::wall_clock;

const READ_EVERY: Duration = Duration::from_secs(1);

pub(super) fn load(PemFiles { certificate, key }: &PemFiles) -> Result<Certificate> {
    let read = |flag, file: &Path| {
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {flag} {}", file.display()))?;
        anyhow::Ok(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).to_vec())
    };
    Certificate::from_pem(&read("--tls-cert", certificate)?, &read("--tls-key", key)?).with_context(|| {
        format!("cannot use --tls-cert {} with --tls-key {}", certificate.display(), key.display())
    })
}

/// Runs until it is dropped. Files that are of no use, as when only one is new yet, leave the last good pair in place.
pub(super) async fn watch(files: &PemFiles, presented: &Presented, telemetry: &Telemetry) {
    let mut last_trouble = None;
    loop {
        let loaded = load(files).and_then(|certificate| {
            if !presented.get().is_some_and(|old| old.is_same_as(&certificate)) {
                presented.replace(&certificate);
                tracing::info!(until = wall_clock::rfc3339(certificate.ends_at), "read a new certificate");
            }
            telemetry.certificate_ends.set(certificate.ends_at as f64 / 1000.0);
            anyhow::ensure!(certificate.ends_at > wall_clock::now(), "--tls-cert has expired; renew it");
            Ok(())
        });
        let trouble = loaded.err().map(|error| format!("{error:#}"));
        if let Some(error) = trouble.as_ref().filter(|_| trouble != last_trouble) {
            telemetry.certificate_failures.increment(1);
            tracing::warn!(error, "the certificate stays as it was");
        }
        last_trouble = trouble;
        sleep(READ_EVERY).await;
    }
}
