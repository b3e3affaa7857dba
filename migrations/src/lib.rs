//! Heroboard's database schema, in a crate so that packages hold it. Internal: it may change in any release.
//!
//! A released migration is never edited. Add the next one.

#![doc(hidden)]

/// The name and SQL of each migration. The first is schema version 1.
pub type Migrations = &'static [(&'static str, &'static str)];

pub const SQLITE: Migrations = &[
    ("arcade", include_str!("../sqlite/0001_arcade.sql")),
    ("limits", include_str!("../sqlite/0002_limits.sql")),
    ("specs", include_str!("../sqlite/0003_specs.sql")),
    ("trust", include_str!("../sqlite/0004_trust.sql")),
    ("meeting", include_str!("../sqlite/0005_meeting.sql")),
    ("daily", include_str!("../sqlite/0006_daily.sql")),
    ("apps", include_str!("../sqlite/0007_apps.sql")),
    ("hosting", include_str!("../sqlite/0008_hosting.sql")),
    ("speed", include_str!("../sqlite/0009_speed.sql")),
    ("transfers", include_str!("../sqlite/0010_transfers.sql")),
];

/// Version for version, the same tables and columns as [`SQLITE`].
pub const POSTGRES: Migrations = &[
    ("arcade", include_str!("../postgres/0001_arcade.sql")),
    ("limits", include_str!("../postgres/0002_limits.sql")),
    ("specs", include_str!("../postgres/0003_specs.sql")),
    ("trust", include_str!("../postgres/0004_trust.sql")),
    ("meeting", include_str!("../postgres/0005_meeting.sql")),
    ("daily", include_str!("../postgres/0006_daily.sql")),
    ("apps", include_str!("../postgres/0007_apps.sql")),
    ("hosting", include_str!("../postgres/0008_hosting.sql")),
    ("speed", include_str!("../postgres/0009_speed.sql")),
    ("transfers", include_str!("../postgres/0010_transfers.sql")),
];
