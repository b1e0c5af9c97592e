//! A frame's commands in visit order, with all that they refer to.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::geometry::{Rect, UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::{Command, Geometry, History, Quad, Shadings, Skin, Target, TargetId, Vertex};

#[derive(Clone, Default)]
pub struct DisplayList {
    /// Add to them with [`Self::push`].
    pub commands: Vec<Command>,
    /// Whether a command has a global Z other than zero, so that they need sorting.
    pub has_global_z: bool,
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
    pub targets: Vec<Target>,
    /// What earlier frames drew into targets.
    pub history: History,
    pub shadings: Shadings,
    /// By the first of their posed vertices.
    pub skins: FxHashMap<u32, Skin>,
}

impl DisplayList {
    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.has_global_z = false;
        self.quads.clear();
        self.vertices.clear();
        self.textures.clear();
        self.targets.clear();
        self.shadings = Shadings::default();
        self.skins.clear();
    }

    #[inline]
    pub fn push(&mut self, command: Command) {
        self.has_global_z |= command.global_z != 0.0;
        self.commands.push(command);
    }

    /// Whether an edited node changes nothing but the geometry of its own subtree's commands.
    pub fn is_patchable(&self) -> bool {
        self.skins.is_empty() && self.shadings.model_views.is_empty()
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.0 as usize]
    }

    pub fn skin_of(&self, geometry: Geometry) -> Option<&Skin> {
        if let Geometry::Triangles(posed) = geometry { self.skins.get(&posed.start) } else { None }
    }

    /// The palette slots that a geometry takes, if the palette renderer can draw it.
    pub fn slots_of(&self, geometry: Geometry) -> Option<u32> {
        match geometry {
            Geometry::Quads(quads) => Some(quads.len),
            _ => self.skin_of(geometry).map(|skin| skin.bones.len() as u32),
        }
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
