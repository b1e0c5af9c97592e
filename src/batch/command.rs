//! What a node asks the renderer to do. Positions are in pixels of the frame.

use std::ops::Range;

use batchlab_base::geometry::{Affine2, Rect, Rgba, Vec2, Vec4, Vec4Swizzles};
use bytemuck::{Pod, Zeroable};

use crate::{DrawKind, Material, StateChange};

/// Who issued a command. The batcher only hands it back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    pub owner: Owner,
    pub global_z: f32,
    pub op: Op,
}

const _: () = assert!(size_of::<Command>() == 36);

impl Command {
    #[inline]
    pub fn draw(&self) -> Option<&Draw> {
        if let Op::Draw(draw) = &self.op { Some(draw) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Draw(Draw),
    /// The commands up to the matching `CloseGroup` get global Z queues of their own, and move as one.
    OpenGroup,
    CloseGroup,
    State(StateChange),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    pub kind: DrawKind,
    pub material: Material,
    pub geometry: Geometry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    /// Of [`crate::DisplayList::quads`].
    Quads(Span),
    Mesh(MeshId),
    /// This and the rest are vertices of the list with no indices, as a DrawNode has them.
    Triangles(Span),
    Lines(Span),
    Points(Span),
}

/// A place in a display list's meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshId(pub u32);

impl Geometry {
    /// Whether it is made of triangles.
    pub fn is_area(self) -> bool {
        !matches!(self, Self::Lines(_) | Self::Points(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline]
    pub fn between(start: usize, end: usize) -> Self {
        Self { start: start as u32, len: (end - start) as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec2,
    /// (0, 0) is the top left of the image.
    pub uv: Vec2,
    pub color: Rgba,
}

/// A parallelogram: the point `origin + s * across + t * up` shows the texel `uv_start + (s, t) * (uv_end - uv_start)`.
/// Flipped and rotated frames need no flag, only other axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad {
    pub origin: Vec2,
    pub across: Vec2,
    pub up: Vec2,
    pub uv_start: Vec2,
    pub uv_end: Vec2,
    pub color: Rgba,
}

impl Quad {
    /// The two triangles, as positions in [`Self::vertices`]. They are the engine's, whose order affects rounding.
    pub const TRIANGLES: [usize; 6] = [2, 0, 3, 1, 3, 0];

    /// Shows the part `uv` of an image, measured from its top left, the right way up in `area`.
    #[inline]
    pub fn upright(area: Rect, uv: Rect, color: Rgba) -> Self {
        let (across, up) = (area.size.with_y(0.0), area.size.with_x(0.0));
        let (uv_start, uv_end) = (uv.origin.with_y(uv.max().y), uv.max().with_y(uv.origin.y));
        Self { origin: area.origin, across, up, uv_start, uv_end, color }
    }

    #[inline]
    pub fn transformed(&self, transform: &Affine2) -> Self {
        // Both sides at once.
        let (by, sides) = (Vec4::from_array(transform.matrix2.to_cols_array()), Vec4::from((self.across, self.up)));
        let sides = by.xyxy() * sides.xxzz() + by.zwzw() * sides.yyww();
        Self { origin: transform.transform_point2(self.origin), across: sides.xy(), up: sides.zw(), ..*self }
    }

    #[inline]
    pub fn triangles(&self) -> [Vertex; 6] {
        let corners = self.vertices();
        Self::TRIANGLES.map(|corner| corners[corner])
    }

    /// The corners at (s, t) = (0, 0), (1, 0), (0, 1) and (1, 1).
    #[inline]
    pub fn vertices(&self) -> [Vertex; 4] {
        let vertex = |position, uv| Vertex { position, uv, color: self.color };
        let (start, end, top) = (self.uv_start, self.uv_end, self.origin + self.up);
        [
            vertex(self.origin, start),
            vertex(self.origin + self.across, start.with_x(end.x)),
            vertex(top, start.with_y(end.y)),
            vertex(top + self.across, end),
        ]
    }
}
