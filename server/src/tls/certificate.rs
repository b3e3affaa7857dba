//! A certificate with its key, and the one that handshakes are shown.

use std::sync::{Arc, PoisonError, RwLock};

use anyhow::{Context as _, Result, anyhow};
use rustls::pki_types::pem::PemObject as _;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::wall_clock::UnixMs;

#[derive(Debug, Clone)]
pub(super) struct Certificate {
    signer: Arc<CertifiedKey>,
    begins_at: UnixMs,
    pub(super) ends_at: UnixMs,
}

impl Certificate {
    pub(super) fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain)
            .collect::<Result<_, _>>()
            .context("the certificate is cut short or damaged; copy it again")?;
        let own = chain.first().context("there is no BEGIN CERTIFICATE; give the certificate as PEM")?;
        let (_, parsed) =
            x509_parser::parse_x509_certificate(own).context("the certificate is damaged; copy it again")?;
        let [begins_at, ends_at] =
            [parsed.validity.not_before, parsed.validity.not_after].map(|time| time.timestamp() * 1000);
        let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| {
            anyhow!("there is no whole BEGIN PRIVATE KEY; give the key as PEM, with no passphrase")
        })?;
        let signer = CertifiedKey::from_der(chain, key, &rustls::crypto::aws_lc_rs::default_provider())
            .context("the key does not work with the first certificate; give its own key, and put it before its chain")?;
        Ok(Self { signer: Arc::new(signer), begins_at, ends_at })
    }

    /// When a third of its life is left.
    pub(super) fn due_at(&self) -> UnixMs {
        self.ends_at - (self.ends_at - self.begins_at) / 3
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.signer.cert == other.signer.cert
    }
}

#[derive(Debug, Default)]
pub(super) struct Presented(RwLock<Option<Certificate>>);

impl Presented {
    pub(super) fn get(&self) -> Option<Certificate> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn replace(&self, certificate: &Certificate) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Some(certificate.clone());
    }
}

impl ResolvesServerCert for Presented {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.get().map(|certificate| certificate.signer)
    }
}
