//! A frame's commands in visit order, with all that they refer to.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Command, Geometry, Quad, Vertex};
use crate::assets::{Texture, TextureId};
use crate::geometry::{Rect, UVec2, Vec2};

#[derive(Clone, Default)]
pub struct DisplayList {
    pub commands: Vec<Command>,
    pub quads: Vec<Quad>,
    pub vertices: Vec<Vertex>,
    pub textures: FxHashMap<TextureId, Arc<Texture>>,
    /// The frame, in pixels.
    pub size: UVec2,
    /// The part of the frame that the scene draws in, if bars surround it.
    pub viewport: Option<Rect>,
    pub clear_color: [f32; 4],
    /// The engine keeps this in one shared program, so the last clip visited sets it for all.
    pub alpha_threshold: f32,
}

/// How much a list holds at some moment, and so a place in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extent {
    pub commands: u32,
    pub quads: u32,
    pub vertices: u32,
}

impl DisplayList {
    #[inline]
    pub fn extent(&self) -> Extent {
        let (commands, quads, vertices) = (self.commands.len(), self.quads.len(), self.vertices.len());
        Extent { commands: commands as u32, quads: quads as u32, vertices: vertices as u32 }
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.quads.clear();
        self.vertices.clear();
        self.textures.clear();
    }

    /// Whether an edited node changes nothing but the geometry of its own subtree's commands.
    pub fn is_patchable(&self) -> bool {
        true
    }

    /// The vertices of a geometry, with quads as pairs of triangles.
    pub fn vertices_of(&self, geometry: Geometry) -> impl Iterator<Item = Vertex> + '_ {
        let (quads, vertices) = match geometry {
            Geometry::Quads(span) => (&self.quads[span.range()], &[][..]),
            Geometry::Triangles(span) | Geometry::Lines(span) | Geometry::Points(span) => {
                (&[][..], &self.vertices[span.range()])
            }
        };
        let triangles = |quad: &Quad| {
            let corners = quad.vertices();
            Quad::TRIANGLES.map(|corner| corners[corner])
        };
        quads.iter().flat_map(triangles).chain(vertices.iter().copied())
    }

    pub fn bounds_of(&self, geometry: Geometry) -> Rect {
        Rect::around(self.vertices_of(geometry).map(|vertex| vertex.position))
    }

    pub fn area(&self) -> Rect {
        Rect { origin: Vec2::ZERO, size: self.size.as_vec2() }
    }
}
