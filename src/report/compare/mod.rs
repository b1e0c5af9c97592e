//! Whether two runs show the same picture and take touches in the same way. The puzzle judge, the optimizer and
//! regression scripts all ask here.

mod draws;
mod overlaps;
mod pixels;
mod touches;

pub use draws::DrawComparer;
pub use overlaps::{OverlapMap, digest};
pub use pixels::Difference;
pub use touches::TouchOrder;

pub use crate::cost::coverage::Coverage;
