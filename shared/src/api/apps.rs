//! Apps: other games, whose own servers report scores to boards here.

use super::{Holder, Metadata, Unit};

words! {
    /// Which scores are the better ones on an app's board.
    Better {
        High = "high",
        Low = "low",
    }
}

words! {
    /// What a player's record is made of, in each period.
    Keep {
        /// Their best score.
        Best = "best",
        /// Their latest score.
        Last = "last",
        /// All of their scores, added up.
        Sum = "sum",
    }
}

bodies! {
    /// The apps that the host has added.
    pub struct Apps {
        pub apps: Vec<App>,
    }

    /// Another game, and its boards.
    pub struct App {
        /// As it stands in paths.
        pub name: String,
        /// As it is shown.
        pub title: String,
        pub boards: Vec<AppBoard>,
    }

    /// One app's boards.
    pub struct AppBoards {
        pub boards: Vec<AppBoard>,
    }

    /// Makes a board. Its `order` and `keep` can never change.
    pub struct NewAppBoard {
        pub order: Better,
        pub keep: Keep,
        /// As it is shown, in up to 40 characters. The default is its name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub title: Option<String>,
        /// How its scores are shown: `points`, which is the default, `ms` or `moves`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub unit: Option<Unit>,
    }

    /// A board whose scores an app reports.
    pub struct AppBoard {
        /// `app.{app}.{name}`, for the routes that read any board.
        pub id: String,
        pub app: String,
        pub name: String,
        pub title: String,
        pub order: Better,
        pub keep: Keep,
        pub unit: Unit,
        pub periods: Vec<String>,
    }

    /// A score that an app reports.
    pub struct NewScore {
        /// The `id` is the app's own: 1–128 characters, with no comma. The `name` has 1–40.
        pub player: Holder,
        pub score: i64,
        /// Of two equal scores, that with the lower subscore ranks first. The default is 0.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub subscore: Option<i64>,
        /// Up to 2,048 bytes, which anybody can read with the record.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>))]
        pub metadata: Option<Metadata>,
        /// 1–128 characters. For 30 days, a score of this player on this board that repeats it is not counted.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub submission_id: Option<String>,
    }

    /// One of an app's players, as moderators see them.
    pub struct AppPlayer {
        pub app: String,
        /// The app's own.
        pub id: String,
        pub name: String,
        pub banned: bool,
    }
}
