//! The renderer of 4.0 and Axmol, whose Program and ProgramState replace GLProgram.

/// Nodes batch by their program, and not by the state object that they have.
#[derive(Debug)]
pub struct Backend {
    /// Whether `updateBatchId` lets a custom program batch. Without it, none ever does.
    pub has_batch_ids: bool,
    /// Whether a widget compiles a program of its own each time that it turns grey or back.
    pub widgets_compile_programs: bool,
    /// Whether a sprite goes back to the default program when it is given a texture.
    pub textures_reset_program: bool,
    /// What the built-in shaders call the vertex colour between their stages, and the node's texture.
    pub color_varying: &'static str,
    pub sampler: &'static str,
    /// The built-in programs that a sprite can have: each `ProgramType`, and the name of its fragment shader.
    pub programs: &'static [(u32, &'static str)],
    /// The `ProgramType` of every other program.
    pub custom_type: u32,
}
