//! A database for one test: a SQLite file, or with `HEROBOARD_TEST_DATABASE=postgres`, one in a real PostgreSQL.

use std::sync::LazyLock;

use tempfile::TempDir;

use crate::Postgres;

/// One for all the tests of a program.
static POSTGRES: LazyLock<Postgres> =
    LazyLock::new(|| Postgres::new(&["fsync=off", "max_connections=1000"]).start_for_good());

pub struct TestDatabase {
    location: String,
    _folder: Option<TempDir>,
}

impl TestDatabase {
    /// Of the kind that this run of the tests is on.
    pub fn fresh() -> Self {
        match std::env::var("HEROBOARD_TEST_DATABASE").as_deref() {
            Ok("postgres") => Self { location: POSTGRES.new_database(), _folder: None },
            Ok("sqlite") | Err(_) => Self::sqlite(),
            Ok(other) => panic!("HEROBOARD_TEST_DATABASE is sqlite or postgres, not {other:?}"),
        }
    }

    /// For a test that is about the file.
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { location: folder.path().join("arcade.db").to_str().unwrap().into(), _folder: Some(folder) }
    }

    /// As `--database` takes it.
    pub fn location(&self) -> &str {
        &self.location
    }
}
