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
    /// What a NodeGrid's children were drawn into, on its grid.
    Grid,
    /// The quad with which a camera fills the frame.
    Brush,
    /// What ends a batch of skeletons under two-colour tint.
    TwoColorSkeleton,
    /// It would join its neighbours, but has or has had a program that may not.
    Unbatched,
    RadialGradient,
    /// What a GLNode's script draws.
    Direct,
    /// A marked box in place of a node that batchlab lacks.
    Placeholder,
    /// The full-screen quad with which a clip resets its stencil bit.
    StencilClear,
}
