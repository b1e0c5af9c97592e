//! What a page needs of a frame besides its report: pictures, and where each node is in them.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, UVec2, Vec2};
use batchlab_batch::{DisplayList, Draw, DrawKind, Geometry, Stencil};
use batchlab_gl::{Camera, PaintOptions, View};
use batchlab_report::{Rule, cost};
use batchlab_snapshot::Snapshot;

use crate::Picture;

/// Past this many, the rest of a frame's nodes light up as the bounds of their draw call.
const MOST_SHAPES: usize = 30_000;
/// A node of more quads than this lights up as its bounds.
const MOST_QUADS: usize = 300;
pub(crate) const MOST_TEXTURES: usize = 100;
const THUMBNAIL_SIDE: u32 = 96;
const COMPACT_SIDE: u32 = 1280;

/// It holds nothing of the run, and so may outlive it.
pub struct Shot {
    pub(crate) size: UVec2,
    /// Empty without GL.
    pub(crate) views: Vec<(View, Picture)>,
    /// For the first of the report's textures.
    pub(crate) thumbnails: Vec<Option<Picture>>,
    /// The rule that each draw call broke.
    pub(crate) rules: Vec<Option<Rule>>,
    /// In draw order.
    pub(crate) shapes: Vec<Shape>,
}

pub(crate) struct Shape {
    pub draw: usize,
    pub label: String,
    pub source: String,
    /// False for a stencil, which colours nothing.
    pub is_seen: bool,
    pub corners: [Vec2; 4],
}

impl Shot {
    /// With exact pictures of the frame, its batches and its overdraw, if there is a camera.
    pub fn take(snapshot: &Snapshot, camera: Option<&mut Camera>) -> Result<Self> {
        let mut views = Vec::new();
        if let Some(camera) = camera {
            for view in [View::Normal, View::Batches, View::Overdraw] {
                let options = PaintOptions { view, brightness: snapshot.brightness, draw_limit: None };
                views.push((view, Picture::exact(&camera.capture(&snapshot.frame, &options)?)?));
            }
        }
        let thumbnail = |(id, _)| {
            let texture = snapshot.textures[&id].texture.upgrade()?;
            let image = &texture.state().image;
            Some(Picture::thumbnail(image, THUMBNAIL_SIDE))
        };
        let thumbnails = cost::textures(snapshot).into_iter().take(MOST_TEXTURES).map(thumbnail);
        let thumbnails = thumbnails.map(Option::transpose).collect::<Result<_>>()?;
        Ok(Self { views, thumbnails, ..Self::compact(snapshot, None)? })
    }

    /// For a page of many frames: with a lossy copy of the frame's picture, and no other.
    pub fn compact(snapshot: &Snapshot, picture: Option<&Image>) -> Result<Self> {
        let picture = picture.map(|image| Picture::compact(image, COMPACT_SIDE)).transpose()?;
        Ok(Self {
            size: snapshot.frame.list.size,
            views: picture.into_iter().map(|picture| (View::Normal, picture)).collect(),
            thumbnails: Vec::new(),
            rules: snapshot.frame.batches.iter().map(|batch| Rule::behind(batch.reason)).collect(),
            shapes: shapes(snapshot),
        })
    }
}

fn shapes(snapshot: &Snapshot) -> Vec<Shape> {
    let (frame, mut shapes) = (&snapshot.frame, Vec::<Shape>::new());
    let clips = cost::clip_areas(frame);
    for (index, owner, draw) in cost::draws(frame) {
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
