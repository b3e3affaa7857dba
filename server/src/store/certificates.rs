//! Certificates from an authority. They are here so that every node has them, and no restart asks for another.

use std::time::Duration;

use super::{Result, Store};
use crate::wall_clock;

/// A text is empty until it is known.
#[derive(Default)]
pub(crate) struct StoredCertificate {
    pub(crate) account: String,
    /// The private key and the chain.
    pub(crate) pem: String,
    /// To the authority's challenge.
    pub(crate) answer: String,
}

impl Store {
    pub(crate) async fn certificate(&self, name: &str) -> Result<StoredCertificate> {
        let query =
            sqlx::query_as("SELECT account, pem, answer FROM certificates WHERE name = $1").bind(name);
        let (account, pem, answer) = query.fetch_optional(&self.readers).await?.unwrap_or_default();
        Ok(StoredCertificate { account, pem, answer })
    }

    /// Takes the turn to replace `pem`. False if another node has the turn, or has replaced it already.
    pub(crate) async fn begin_renewal(&self, name: &str, pem: &str, turn: Duration) -> Result<bool> {
        let sql = "INSERT INTO certificates (name, taken_until) VALUES ($1, $2) ON CONFLICT (name)
                   DO UPDATE SET taken_until = $2 WHERE certificates.pem = $3 AND certificates.taken_until <= $4";
        // On SQLite, a turn that is taken can only be that of this server's last run.
        let until = wall_clock::now() + if self.node().is_some() { wall_clock::millis(turn) } else { 0 };
        let query = sqlx::query(sql).bind(name).bind(until).bind(pem).bind(wall_clock::now());
        Ok(query.execute(&self.writer).await?.rows_affected() > 0)
    }

    pub(crate) async fn save_certificate(&self, name: &str, stored: &StoredCertificate) -> Result<()> {
        let sql = "UPDATE certificates SET account = $2, pem = $3, answer = $4 WHERE name = $1";
        let query = sqlx::query(sql).bind(name).bind(&stored.account).bind(&stored.pem).bind(&stored.answer);
        Ok(query.execute(&self.writer).await.map(drop)?)
    }

    pub(crate) async fn end_renewal(&self, name: &str) -> Result<()> {
        let query = sqlx::query("UPDATE certificates SET taken_until = 0 WHERE name = $1").bind(name);
        Ok(query.execute(&self.writer).await.map(drop)?)
    }
}
