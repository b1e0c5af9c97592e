//! What the screens need from outside egui: GL to paint frames with, and the terminal.

use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_batch::Frame;
use batchlab_gl::{GlError, PaintOptions, Painter, Stats};
use egui::TextureId;

/// Called after each load with a line that ends in its draw calls, and with each error.
pub type Announce = Box<dyn FnMut(Result<String>)>;

/// Its painters draw into their own textures, so the interface never adds to a frame's draw calls.
pub struct Host {
    /// Holds the picture on the screen.
    pub painter: Painter,
    /// For all other pictures.
    pub spare: Painter,
    texture: TextureId,
    /// The revision and the options of the picture on the screen, and how painting it went.
    painted: Option<(u64, PaintOptions, Result<Stats, GlError>)>,
    pub announce: Announce,
}

impl Host {
    /// The context must stay current. `register` makes a GL texture known to egui.
    pub fn new(
        gl: Arc<glow::Context>,
        register: impl FnOnce(glow::Texture) -> TextureId,
        announce: Announce,
    ) -> Result<Self> {
        let (painter, spare) = (Painter::new(gl.clone())?, Painter::new(gl)?);
        Ok(Self { texture: register(painter.texture()), painter, spare, painted: None, announce })
    }

    /// Holds the picture on the screen, with its bottom row at v = 0.
    pub fn texture(&self) -> TextureId {
        self.texture
    }

    /// Puts a frame in [`Self::texture`], unless it is there already.
    pub fn present(&mut self, frame: &Frame, options: PaintOptions) -> Result<Stats, GlError> {
        self.painted.take_if(|(revision, used, _)| (*revision, *used) != (frame.revision, options));
        let paint = || (frame.revision, options, self.painter.paint(frame, &options));
        self.painted.get_or_insert_with(paint).2.clone()
    }

    /// A frame's picture in the normal view.
    pub fn capture(&mut self, frame: &Frame, brightness: [f32; 4]) -> Result<Image> {
        self.spare.paint(frame, &PaintOptions { brightness, ..PaintOptions::default() })?;
        Ok(self.spare.read())
    }
}
