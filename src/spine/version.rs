//! The versions of Spine whose exports can be read.

use std::fmt;

use crate::Result;

/// The major and minor number. Exports of one such pair have one format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8, pub u8);

pub(crate) const V2_1: Version = Version(2, 1);
pub(crate) const V3_5: Version = Version(3, 5);
pub(crate) const V3_6: Version = Version(3, 6);
pub(crate) const V3_7: Version = Version(3, 7);
pub(crate) const V3_8: Version = Version(3, 8);
pub(crate) const V4_0: Version = Version(4, 0);
pub(crate) const V4_1: Version = Version(4, 1);
pub(crate) const V4_2: Version = Version(4, 2);

const KNOWN: [Version; 8] = [V2_1, V3_5, V3_6, V3_7, V3_8, V4_0, V4_1, V4_2];

impl Version {
    /// From text such as `3.8.99` or `4.2.40-beta`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(['.', '-']).map(str::parse);
        Some(Self(numbers.next()?.ok()?, numbers.next()?.ok()?))
    }

    pub(crate) fn of_export(text: &str, is_binary: bool) -> Result<Self> {
        Self::parse(text).filter(|&version| KNOWN.contains(&version) && !(is_binary && version == V2_1)).ok_or_else(
            || {
                let form = if is_binary { "a binary" } else { "a JSON" };
                format!("it is {form} export of Spine {text:.20}; batchlab reads 2.1 JSON, 3.5 to 3.8, and 4.0 to 4.2")
            },
        )
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}
