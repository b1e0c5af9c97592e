//! Draws finished frames on GLES2.
