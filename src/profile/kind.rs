//! The kinds of drawing that an engine tells apart.

/// What is drawn, as far as the batching rules and their explanations care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawKind {
    Sprite,
    BitmapText,
    ShadowedText,
    TrueTypeText,
    ColorLayer,
    ProgressTimer,
    Shapes,
    MotionStreak,
    SpriteBatch,
    Particles,
    ParticleBatch,
    TileLayer,
    /// Also an attachment of a Spine skeleton.
    SkinnedMesh,
    /// The texture with a NodeGrid's children, drawn on its grid.
    Grid,
    /// The quad with which a camera fills the frame.
    Brush,
    /// The last draw in a batch of skeletons with two-colour tint.
    TwoColorSkeleton,
    /// A kind that normally batches, on a node that has or once had a program which cannot.
    Unbatched,
    RadialGradient,
    /// What a GLNode's script draws.
    Direct,
    /// A marked box in place of a node that batchlab lacks.
    Placeholder,
    /// The full-screen quad with which a clip resets its stencil bit.
    StencilClear,
}
