//! Bindings.

use super::prelude::*;

pub fn bind(_api: &mut Api) {}
