//! What can go wrong between a frame and its picture.

use batchlab_base::geometry::UVec2;

const REMEDY: &str = if cfg!(windows) {
    "install the graphics card's driver. With no card, as in a virtual machine, put Mesa's opengl32.dll beside batchlab"
} else if cfg!(target_os = "macos") {
    "update the graphics driver"
} else {
    "install Mesa's EGL driver, which needs no GPU: `apt install libegl1 libegl-mesa0 libgl1-mesa-dri` on Debian and \
     Ubuntu, `dnf install mesa-libEGL mesa-dri-drivers` on Fedora"
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GlError {
    #[error("there is no OpenGL to draw with ({0}); {REMEDY}")]
    NoContext(String),
    #[error(
        "{driver} offers OpenGL {version}, and drawing needs 2.1 with framebuffer objects, or OpenGL ES 2.0; {REMEDY}"
    )]
    OldContext { version: String, driver: String },
    #[error("the frame is {}x{}; this GL driver draws 1 to {limit} pixels a side", size.x, size.y)]
    FrameSize { size: UVec2, limit: u32 },
    #[error("the texture \"{name}\" is {}x{}; this GL driver allows {limit} pixels a side", size.x, size.y)]
    TextureSize { name: String, size: UVec2, limit: u32 },
    #[error("a palette of {size} slots is too large; this GL driver holds {limit}")]
    PaletteSize { size: u32, limit: u32 },
    #[error("a draw call uses a texture that its frame does not hold")]
    MissingTexture,
    #[error("a draw call uses a shader that its frame does not hold")]
    MissingProgram,
    #[error(
        "a RenderTexture has been painted, and not cleared, for longer than the limit of {} MiB of commands holds; \
         ask for an earlier frame",
        batchlab_batch::MAX_HISTORY_BYTES >> 20
    )]
    HistoryLost,
    #[error("{0}")]
    Shader(String),
    #[error("the GL driver failed: {0}")]
    Driver(String),
}

impl From<GlError> for batchlab_base::error::Error {
    fn from(error: GlError) -> Self {
        Self::new(error)
    }
}
