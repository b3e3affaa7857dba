//! The shooters that are measured: each one's view, and the limits on its streams.

use heroboard_shared::games::{grid_strike, sky_raid};

use crate::report::{Budget, Check, Shooter};

pub(crate) static SHOOTERS: &[&dyn Check] = &[
    &Shooter::<grid_strike::GridView> {
        id: "grid-strike",
        budgets: &[Budget {
            level: "normal",
            part: "all of play",
            during: |_| true,
            bytes_per_second: 500.0,
        }],
    },
    &Shooter::<sky_raid::Sky> {
        id: "sky-raid",
        budgets: &[
            Budget { level: "classic", part: "all of play", during: |_| true, bytes_per_second: 500.0 },
            Budget {
                level: "arcade",
                part: "boss fights",
                during: |sky| sky.planes.values().any(|plane| plane.kind.is_boss()),
                bytes_per_second: 1500.0,
            },
        ],
    },
];
