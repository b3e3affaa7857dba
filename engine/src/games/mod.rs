//! The games, a folder each.

use crate::registry::register;

register! {
    grid_strike::GridStrike,
    sky_raid::SkyRaid,
    mines::Mines,
    link::Link,
    rabbit::Rabbit,
}
