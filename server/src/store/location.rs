//! What `--database` names. No error from here repeats it, because it may hold a password.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use sqlx::ConnectOptions as _;
use sqlx::any::AnyConnectOptions;

/// The driver would log any other with its value, which may be a misspelt password.
const PARAMETERS: &[&str] = &[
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
/// Providers hand these out. A node has its own name and time limits, and the driver has none of the rest.
const IGNORED: &[&str] = &[
    "application_name",
    "fallback_application_name",
    "connect_timeout",
    "tcp_user_timeout",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "client_encoding",
    "channel_binding",
    "gssencmode",
    "sslnegotiation",
    "target_session_attrs",
];
const URL_FORM: &str = "postgres://USER:PASSWORD@HOST:PORT/NAME";

pub(super) enum Location {
    File(PathBuf),
    Postgres(Box<AnyConnectOptions>),
}

impl Location {
    pub(super) fn parse(database: &str) -> Result<Self> {
        super::install_drivers();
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
        let mut options: AnyConnectOptions = url.parse().map_err(|_| malformed())?;
        let given: Vec<_> = options.database_url.query_pairs().into_owned().collect();
        options.database_url.set_query(None);
        for (name, value) in given {
            match (name.as_str(), value.as_str()) {
                ("channel_binding", "require") => {
                    tracing::warn!(
                        "channel_binding is not supported; sslmode=verify-full proves the host instead"
                    );
                }
                (name, _) if IGNORED.contains(&name) => {}
                (name, value) if PARAMETERS.contains(&name) => {
                    options.database_url.query_pairs_mut().append_pair(name, value);
                }
                _ => bail!("the database's URL takes only these parameters: {}", PARAMETERS.join(", ")),
            }
        }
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
            (
                "postgres://localhost/a?connect_timeout=9&application_name=secret&channel_binding=require",
                true,
            ),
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
