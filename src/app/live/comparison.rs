//! Two states of a scene, side by side.

use std::rc::Rc;

use crate::assets::Image;
use crate::batch::Frame;
use crate::report::Report;
use crate::report::diff::Diff;
use crate::session::Session;

/// One frame, kept after its session has moved on.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub report: Rc<Report>,
    frame: Rc<Frame>,
    brightness: [f32; 4],
}

impl Snapshot {
    pub fn new(session: &Session) -> Self {
        let (report, frame) = (Rc::new(Report::new(session)), Rc::new(session.frame().clone()));
        Self { report, frame, brightness: session.world.brightness }
    }
}

pub struct Comparison {
    pub diff: Diff,
    /// The number of the frame that was compared.
    pub frame: u32,
    /// Kept until their pictures have been compared.
    sides: Option<[Snapshot; 2]>,
}

impl Comparison {
    pub(super) fn new(old: Snapshot, new: Snapshot) -> Self {
        let (diff, frame) = (Diff::new(&old.report, &new.report), new.report.frame);
        Self { diff, frame, sides: (old.report.frame == frame).then_some([old, new]) }
    }

    /// On the first call, counts the pixels that changed and gives the two pictures.
    pub fn develop(&mut self, mut paint: impl FnMut(&Frame, [f32; 4]) -> Option<Image>) -> Option<[Image; 2]> {
        let [old, new] = self.sides.take()?.map(|side| paint(&side.frame, side.brightness));
        let (old, new) = old.zip(new)?;
        self.diff = std::mem::take(&mut self.diff).with_pictures(&old, &new);
        Some([old, new])
    }
}
