//! The typed binary diff and the JSON patch, written once for fields, grids and id-keyed tables. Games only list their fields.

mod collections;
mod patch;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::patch::{JsonField, PatchWriter};

/// A value whose changes can be sent on their own. A snapshot is the diff from `Default`.
pub trait Diff: Clone + Default + PartialEq + Serialize {
    /// Writes what turns `self` into `new`.
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>);

    /// Takes one diff off the front of `input`.
    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame>;

    /// Writes what turns the JSON of `self` into that of `new`, which differs.
    fn write_patch(&self, new: &Self, patch: &mut PatchWriter) {
        patch.replace(new);
    }
}

/// A frame that is cut short, or does not fit the view.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a frame could not be read: {0}")]
pub struct BadFrame(pub String);

impl BadFrame {
    pub fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Appends `value` in postcard's form, in which small numbers take one byte.
pub fn put<T: Serialize>(value: &T, out: &mut Vec<u8>) {
    postcard::to_io(value, out).expect("plain data always serialises into a Vec");
}

/// The inverse of [`put`].
pub fn take<T: DeserializeOwned>(input: &mut &[u8]) -> Result<T, BadFrame> {
    let (value, rest) = postcard::take_from_bytes(input).map_err(BadFrame::because)?;
    *input = rest;
    Ok(value)
}

/// Implements [`Diff`] for a struct: a mask of the fields that changed, then their diffs.
///
/// Leaving a field out does not compile. List the busiest first: the first seven share one mask byte. Put `#[flat]` before
/// one that serde flattens, and `#[optional]` before one that it leaves out while it is empty.
#[doc(hidden)]
#[macro_export]
macro_rules! diff_fields {
    ($name:ident $(<$param:ident>)? { $($(#[$mark:ident])* $field:ident),+ $(,)? }) => {
        impl$(<$param: $crate::diff::Diff>)? $crate::diff::Diff for $name$(<$param>)? {
            fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
                let Self { $($field: _),+ } = self;
                let changed = [$(self.$field != new.$field),+];
                $crate::diff::put(&changed.iter().rev().fold(0, |mask, &bit| mask << 1 | u64::from(bit)), out);
                let mut changed = changed.into_iter();
                $(if changed.next() == Some(true) {
                    $crate::diff::Diff::write_diff(&self.$field, &new.$field, out);
                })+
            }

            fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), $crate::diff::BadFrame> {
                let mask: u64 = $crate::diff::take(input)?;
                let mut changed = (0..u64::BITS).map(|bit| mask >> bit & 1 == 1);
                $(if changed.next() == Some(true) {
                    $crate::diff::Diff::apply_diff(&mut self.$field, input)?;
                })+
                Ok(())
            }

            fn write_patch(&self, new: &Self, patch: &mut $crate::diff::PatchWriter) {
                $(let $field = const { $crate::diff::JsonField::named(stringify!($field))$(.$mark())* };)+
                if $($field.comes_or_goes(&self.$field, &new.$field))||+ {
                    return patch.compare_trees(self, new);
                }
                $(patch.field($field, &self.$field, &new.$field);)+
            }
        }
    };
}

/// Implements [`Diff`] for small values, such as plain enums, by sending the new one whole.
#[doc(hidden)]
#[macro_export]
macro_rules! diff_whole {
    ($($name:ty),+) => {$(
        impl $crate::diff::Diff for $name {
            fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
                $crate::diff::put(new, out);
            }

            fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), $crate::diff::BadFrame> {
                *self = $crate::diff::take(input)?;
                Ok(())
            }
        }
    )+};
}

diff_whole!(bool, u8, i8, crate::Seat);

/// Wide integers travel as the step from the old value, which is usually small.
macro_rules! diff_step {
    ($($name:ty as $signed:ty),+) => {$(
        impl Diff for $name {
            fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
                put(&(new.wrapping_sub(*self) as $signed), out);
            }

            fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
                *self = self.wrapping_add(take::<$signed>(input)? as $name);
                Ok(())
            }
        }
    )+};
}

diff_step!(u16 as i16, i16 as i16, u32 as i32, i32 as i32, u64 as i64, i64 as i64);
