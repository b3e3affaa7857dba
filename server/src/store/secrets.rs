//! The arcade's own keys, which all of its nodes share.

use hmac::{Hmac, KeyInit as _};
use sha2::Sha256;

use super::{Result, Store};
use crate::random;

impl Store {
    /// The first server to ask makes it.
    pub(crate) async fn key(&self, name: &str) -> Result<Hmac<Sha256>> {
        let sql = "INSERT INTO secrets (name, secret) VALUES ($1, $2)
                   ON CONFLICT (name) DO UPDATE SET secret = secrets.secret RETURNING secret";
        let secret: Vec<Vec<u8>> =
            sqlx::query_scalar(sql).bind(name).bind(&random::secret()[..]).fetch_all(&self.writer).await?;
        Ok(Hmac::new_from_slice(&secret.concat()).expect("HMAC takes a key of any length"))
    }
}
