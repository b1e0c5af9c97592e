//! Where each node is in a frame's picture, so that a page can light it up.

use batchlab_base::geometry::{Rect, UVec2, Vec2};
use batchlab_batch::{DisplayList, Draw, DrawKind, Geometry, Stencil};
use batchlab_snapshot::Snapshot;

use super::{clip_areas, draws};
use crate::Rule;

/// After this many shapes, the remaining nodes get the bounding box of their draw call.
const MOST_SHAPES: usize = 30_000;
/// A node with more quads than this gets its bounding box.
const MOST_QUADS: usize = 300;

/// It holds nothing of the run, and so may outlive it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlines {
    pub size: UVec2,
    /// The rule that each draw call broke.
    pub rules: Vec<Option<Rule>>,
    /// In draw order.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub draw: usize,
    pub label: String,
    pub source: String,
    /// False for a stencil, which colours nothing.
    pub is_seen: bool,
    pub corners: [Vec2; 4],
}

impl Outlines {
    pub fn of(snapshot: &Snapshot) -> Self {
        let rules = snapshot.frame.batches.iter().map(|batch| Rule::behind(batch.reason)).collect();
        Self { size: snapshot.frame.list.size, rules, shapes: shapes(snapshot) }
    }
}

fn shapes(snapshot: &Snapshot) -> Vec<Shape> {
    let (frame, mut shapes) = (&snapshot.frame, Vec::<Shape>::new());
    let clips = clip_areas(frame);
    for (index, owner, draw) in draws(frame) {
        let state = frame.batches[index].state;
        let is_seen = !matches!(state.stencil, Stencil::Write { .. });
        let clip = if is_seen { clips[index] } else { frame.list.area() };
        if state.target.is_some() || draw.kind == DrawKind::StencilClear {
            continue;
        }
        for corners in outlines(&frame.list, draw).into_iter().filter_map(|corners| clipped(corners, clip)) {
            let is_full = shapes.len() >= MOST_SHAPES;
            if let Some(last) = shapes.last_mut().filter(|last| is_full && last.draw == index) {
                last.corners = Rect::around(last.corners.into_iter().chain(corners)).corners();
                continue;
            }
            let source = snapshot.source(snapshot.tree.id_of(owner)).map(ToString::to_string).unwrap_or_default();
            shapes.push(Shape { draw: index, label: snapshot.node(owner).label().into(), source, is_seen, corners });
        }
    }
    shapes
}

/// A quad as it is, scattered quads one by one, and anything else as its bounds.
fn outlines(list: &DisplayList, draw: &Draw) -> Vec<[Vec2; 4]> {
    let is_scattered = matches!(draw.kind, DrawKind::SpriteBatch | DrawKind::Particles | DrawKind::ParticleBatch);
    match draw.geometry {
        Geometry::Quads(quads) if quads.len == 1 || (is_scattered && quads.range().len() <= MOST_QUADS) => {
            let vertices: Vec<_> = list.vertices_of(draw.geometry).map(|vertex| vertex.position).collect();
            vertices.chunks_exact(6).map(|quad| [quad[0], quad[1], quad[3], quad[2]]).collect()
        }
        geometry => vec![list.bounds_of(geometry).corners()],
    }
}

fn clipped(corners: [Vec2; 4], clip: Rect) -> Option<[Vec2; 4]> {
    if corners.iter().all(|&corner| clip.contains(corner)) {
        return Some(corners);
    }
    let bounds = Rect::around(corners).intersection(clip);
    (bounds.size.min_element() > 0.0).then(|| bounds.corners())
}
