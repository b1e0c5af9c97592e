//! The GL layer, on frames built by hand. A binary of its own, because it holds Mesa to GLES 2.0.

mod calls;
mod effects;
mod frames;
mod pictures;
mod spy;
mod updates;

use std::sync::Once;

use batchlab_gl::Camera;

/// Every test calls this before it touches GL.
fn require_gles2() {
    static SET: Once = Once::new();
    // SAFETY: Mesa, which reads the environment without Rust's lock, is loaded by no test until this returns.
    SET.call_once(|| unsafe { std::env::set_var("MESA_GLES_VERSION_OVERRIDE", "2.0") });
}

fn camera() -> Camera {
    require_gles2();
    Camera::new().unwrap()
}
