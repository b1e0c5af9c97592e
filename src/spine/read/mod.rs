//! The two readers of skeleton files. Each only decodes, and leaves meaning, limits and checks to the builder.

mod binary;
mod build;
mod json;
mod keys;

use crate::{Result, SkeletonData};

const MAX_BYTES: usize = 32 << 20;

impl SkeletonData {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        json::read(within_limit(bytes)?)
    }

    pub fn from_binary(bytes: &[u8]) -> Result<Self> {
        binary::read(within_limit(bytes)?)
    }
}

fn within_limit(bytes: &[u8]) -> Result<&[u8]> {
    match bytes.len() {
        0 => Err("the file is empty".into()),
        1..=MAX_BYTES => Ok(bytes),
        _ => Err(format!("the file is larger than the limit of {} MiB for a skeleton", MAX_BYTES >> 20)),
    }
}

/// Says in which part of the file an error is.
fn within<T>(kind: &str, name: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|cause| format!("{kind} \"{name:.60}\": {cause}"))
}

/// An index into a list of `count` things.
fn checked(index: usize, count: usize, kind: &str) -> Result<usize> {
    if index < count { Ok(index) } else { Err(format!("it names {kind} {index}, of {count}")) }
}
