//! What `--database` names. No error from here repeats it, because it may hold a password.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use sqlx::ConnectOptions as _;
use sqlx::any::AnyConnectOptions;

/// The driver would log any other with its value, which may be a misspelt password.
const PARAMETERS: [&str; 11] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "options",
];
const URL_FORM: &str = "postgres://USER:PASSWORD@HOST:PORT/NAME";

pub(super) enum Location {
    File(PathBuf),
    Postgres(Box<AnyConnectOptions>),
}

impl Location {
    pub(super) fn parse(database: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let url = database.trim();
        let Some(rest) = ["postgres://", "postgresql://"].iter().find_map(|scheme| url.strip_prefix(scheme))
        else {
            let is_path =
                !["://", "postgres:", "postgresql:", "password="].iter().any(|part| url.contains(part));
            ensure!(is_path, "a database is the path of a SQLite file, or {URL_FORM}");
            return Ok(Self::File(database.into()));
        };
        let malformed =
            || anyhow!("the database's URL is not {URL_FORM}; percent-encode any / ? # or @ in a password");
        // An @ beyond the host means that a password has been cut in two.
        if rest.split_once(['/', '?', '#']).is_some_and(|(_, beyond)| beyond.contains('@')) {
            return Err(malformed());
        }
        let options: AnyConnectOptions = url.parse().map_err(|_| malformed())?;
        ensure!(
            options.database_url.query_pairs().all(|(name, _)| PARAMETERS.contains(&&*name)),
            "the database's URL takes only these parameters: {}",
            PARAMETERS.join(", ")
        );
        Ok(Self::Postgres(Box::new(options.disable_statement_logging())))
    }

    pub(super) fn cannot_use(&self) -> String {
        match self {
            Self::File(path) => format!("cannot use the database {}", path.display()),
            Self::Postgres(options) => {
                let url = &options.database_url;
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                format!(
                    "cannot use the database postgres://{}{port}{}",
                    url.host_str().unwrap_or_default(),
                    url.path()
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_message_has_the_password() {
        for (database, is_taken) in [
            ("postgres://ann:secret@localhost:5/arcade?sslmode=require", true),
            (" postgresql://localhost/arcade?password=secret\n", true),
            ("postgres://ann:secret@secret@localhost/arcade", true),
            ("postgres://ann:1/secret@localhost/arcade", false),
            ("postgres://ann:secret#1@localhost/arcade", false),
            ("postgres://ann:secret/arcade", false),
            ("postgres://localhost/arcade?pasword=secret", false),
            ("postgres:/ann:secret@localhost/arcade", false),
            ("mysql://ann:secret@localhost/arcade", false),
            ("host=localhost password=secret", false),
        ] {
            let location = Location::parse(database);
            assert_eq!(location.is_ok(), is_taken, "{database}");
            let message =
                location.map_or_else(|error| format!("{error:#}"), |location| location.cannot_use());
            assert!(!message.contains("secret"), "{message}");
        }
    }
}
