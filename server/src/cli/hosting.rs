//! The flags of `serve` for HTTPS and for backups.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::values;
use crate::config::{Acme, Backups, Https, PemFiles};

#[derive(Args)]
#[command(next_help_heading = "HTTPS")]
pub(super) struct HttpsFlags {
    /// Get and renew a certificate for this name, which means agreeing to the authority's terms
    #[arg(long, env = "HEROBOARD_DOMAIN", value_name = "NAME", value_parser = values::domain)]
    #[arg(conflicts_with_all = ["tls_cert", "tls_key"])]
    domain: Option<String>,
    /// The authority
    #[arg(long, env = "HEROBOARD_ACME_DIRECTORY", value_name = "URL", requires = "domain")]
    #[arg(default_value = instant_acme::LetsEncrypt::Production.url())]
    acme_directory: String,
    /// A PEM certificate by which to trust the authority's own HTTPS [default: the system's]
    #[arg(long, env = "HEROBOARD_ACME_ROOT", value_name = "FILE", requires = "domain")]
    acme_root: Option<PathBuf>,
    /// Where to answer the authority's challenge, and redirect to HTTPS [default: port 80 of --listen's host]
    #[arg(long, env = "HEROBOARD_REDIRECT_LISTEN", value_name = "HOST:PORT", requires = "domain")]
    redirect_listen: Option<String>,
    /// Your own certificate and its chain, as PEM. It is read again when it changes
    #[arg(long, env = "HEROBOARD_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, as PEM
    #[arg(long, env = "HEROBOARD_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
}

impl HttpsFlags {
    pub(super) fn usual_listen(&self) -> &'static str {
        if self.domain.is_some() { "0.0.0.0:443" } else { "127.0.0.1:7878" }
    }

    pub(super) fn into_config(self) -> Option<Https> {
        let (directory, root, redirect_listen) =
            (self.acme_directory.trim().into(), self.acme_root, self.redirect_listen);
        let files = self.tls_cert.zip(self.tls_key).map(|(certificate, key)| PemFiles { certificate, key });
        let acme = self.domain.map(|domain| Acme { domain, directory, root, redirect_listen });
        acme.map(Https::Acme).or(files.map(Https::Files))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Backups")]
pub(super) struct BackupFlags {
    /// Back the SQLite file up into this folder
    #[arg(long, env = "HEROBOARD_BACKUP_DIR", value_name = "FOLDER")]
    backup_dir: Option<PathBuf>,
    /// How often, such as 90s, 30m, 24h or 7d
    #[arg(long, env = "HEROBOARD_BACKUP_EVERY", value_name = "TIME", value_parser = values::interval)]
    #[arg(default_value = "24h", requires = "backup_dir")]
    backup_every: Duration,
    /// How many to keep
    #[arg(
        long,
        env = "HEROBOARD_BACKUP_KEEP",
        value_name = "N",
        default_value = "7",
        requires = "backup_dir"
    )]
    backup_keep: NonZeroUsize,
}

impl BackupFlags {
    pub(super) fn into_config(self) -> Option<Backups> {
        self.backup_dir.map(|folder| Backups { folder, every: self.backup_every, keep: self.backup_keep })
    }
}
