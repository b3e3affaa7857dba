//! The JSON bodies of the HTTP API under `/api/v1`. Times are RFC 3339, in UTC.

/// Declares API structs: open to new fields, and described in the OpenAPI file.
macro_rules! bodies {
    ($($(#[$attribute:meta])* pub struct $name:ident $fields:tt)*) => {$(
        $(#[$attribute])*
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        #[non_exhaustive]
        pub struct $name $fields

        $crate::construct::count_fields!($name $fields);
    )*};
}

/// Declares an enum of fixed words, the first being the default. A word added later reads as `Unknown`.
/// The words are `tt`, because utoipa does not see through a `literal`.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident {
        $(#[$first_doc:meta])* $first:ident = $first_word:tt,
        $($(#[$variant_doc:meta])* $variant:ident = $word:tt,)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        #[non_exhaustive]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            #[serde(rename = $first_word)]
            $first,
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)*
            /// A word that this version does not know.
            #[serde(other, skip_serializing)]
            Unknown,
        }

        impl $name {
            /// The word as it is written in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    Self::$first => $first_word,
                    $(Self::$variant => $word,)*
                    Self::Unknown => "unknown",
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

pub(crate) use words;

mod apps;
mod arcade;
mod boards;
mod daily;
mod error_code;
mod ghosts;
mod lobby;
mod matches;
mod moderation;
mod players;
mod rooms;
mod tournaments;

pub use apps::*;
pub use arcade::*;
pub use boards::*;
pub use daily::*;
pub use error_code::ErrorCode;
pub use ghosts::*;
pub use lobby::*;
pub use matches::*;
pub use moderation::*;
pub use players::*;
pub use rooms::*;
pub use tournaments::*;

bodies! {
    /// The body of every answer that is not a success.
    pub struct ErrorBody {
        pub error: Problem,
    }

    /// What went wrong.
    pub struct Problem {
        /// A fixed word for programs, such as `name_taken`.
        pub code: String,
        /// The cause, for people.
        pub message: String,
        /// With `match_not_found`: the match exists, and is not over.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub unfinished: bool,
    }
}
