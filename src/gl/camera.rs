//! Turns frames into images, with no window.

use batchlab_assets::Image;
use batchlab_batch::Frame;

use crate::{GlError, Headless, PaintOptions, Painter};

/// A painter with a headless context of its own. A thread may use several in turn.
pub struct Camera {
    // First, so that it is dropped while its context lives.
    painter: Painter,
    headless: Headless,
}

impl Camera {
    pub fn new() -> Result<Self, GlError> {
        let headless = Headless::new()?;
        Ok(Self { painter: Painter::new(headless.gl())?, headless })
    }

    /// The painter, with its context made current.
    pub fn painter(&mut self) -> Result<&mut Painter, GlError> {
        self.headless.make_current()?;
        Ok(&mut self.painter)
    }

    pub fn capture(&mut self, frame: &Frame, options: &PaintOptions) -> Result<Image, GlError> {
        let painter = self.painter()?;
        painter.paint(frame, options)?;
        Ok(painter.read())
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        // Otherwise the painter would delete another context's objects.
        _ = self.headless.make_current();
    }
}
