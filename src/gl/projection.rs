//! The way from a frame's pixels into clip space.

use batchlab_base::geometry::{Affine2, Mat4, Vec2, lift, vec2};
use batchlab_batch::{Batch, DrawKind, Frame, Pass};

/// As shaders/emit.glsl reads it.
#[derive(Clone, Copy, PartialEq)]
pub struct Projection {
    pub to_model: [f32; 4],
    pub matrix: Mat4,
}

impl Projection {
    pub fn new(matrix: Mat4) -> Self {
        Self { to_model: [0.0, 0.0, 1.0, 1.0], matrix }
    }

    /// Whether all of a frame's batches have its first pass's.
    pub fn is_constant(frame: &Frame) -> bool {
        frame.list.passes.len() < 2 && frame.list.targets.is_empty() && frame.list.atlas_transforms.is_empty()
    }

    pub fn of(frame: &Frame, batch: &Batch) -> Self {
        let (list, first) = (&frame.list, frame.members(batch).next().and_then(|member| member.draw()));
        let matrix = match batch.state.target {
            None => list.pass(batch.state.pass).projection,
            // A quad of the frame's size must cover all of the target.
            Some(_) if first.is_some_and(|draw| draw.kind == DrawKind::StencilClear) => Pass::orthographic(list.area()),
            Some(target) => Pass::orthographic(list.target(target).area),
        };
        let atlas = first.and_then(|draw| list.atlas_transform_of(draw.geometry));
        atlas.and_then(|transform| Self::from_model(matrix, transform)).unwrap_or(Self::new(matrix))
    }

    /// Takes vertices back to their node's space, and has one matrix place and project them, as the engine does. That
    /// changes only rounding, which matters where the texels of an upright node line up with the pixels' centres.
    fn from_model(projection: Mat4, transform: Affine2) -> Option<Self> {
        let (scale, origin) = (vec2(transform.x_axis.x, transform.y_axis.y), transform.translation);
        let is_upright = transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
        let is_moderate = scale.abs().max(scale.abs().recip()).cmplt(Vec2::splat(1024.0)).all() && origin.is_finite();
        (is_upright && is_moderate).then(|| Self {
            to_model: [origin.x, origin.y, scale.x.recip(), scale.y.recip()],
            matrix: projection * lift(transform, 0.0),
        })
    }
}
