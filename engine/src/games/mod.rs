//! The games, a folder each.

use crate::registry::register;

register! {
    grid_strike::GridStrike,
    mines::Mines,
    link::Link,
    rabbit::Rabbit,
}
