//! Where and by how much pictures changed.

use batchlab_assets::Image;
use batchlab_base::geometry::{IVec2, Rect, UVec2, uvec2};
use batchlab_batch::Stencil;
use batchlab_lang::{list, tr};
use batchlab_snapshot::{Snapshot, Span};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::cost;

/// Changed pixels are grouped into tiles of this size. Tiles that touch form one region.
const TILE: u32 = 16;
const MOST_REGIONS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PictureChanges {
    /// How many pixels changed on each frame. One that was not compared has no count.
    pub span: Span,
    pub frames_changed: u32,
    pub shown: Option<PixelChange>,
}

/// Of one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PixelChange {
    pub frame: u32,
    pub pixels: usize,
    /// The greatest difference in one channel, of 255.
    pub largest: u8,
    /// The largest first.
    pub regions: Vec<Region>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Region {
    /// From the bottom left, as taps are.
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub pixels: usize,
    pub largest: u8,
    /// The node, of either side, whose bounds fit it best.
    pub node: String,
    pub source: String,
}

/// A bounding box of changed pixels. `max` is inclusive.
#[derive(Clone, Copy)]
struct Patch {
    min: UVec2,
    max: UVec2,
    pixels: usize,
    largest: u8,
}

impl PictureChanges {
    pub fn push(&mut self, frame: u32, pixels: Option<u32>) {
        self.span.push(frame, pixels);
        self.frames_changed += u32::from(pixels > Some(0));
    }

    pub fn first_changed(&self) -> Option<u32> {
        self.span.stretches().find(|&(_, pixels)| pixels > Some(0)).map(|(frames, _)| *frames.start())
    }

    /// The changed pixels of the frame that changed most. `None` if no change was found, but some frames were not
    /// compared.
    pub fn most_pixels(&self) -> Option<usize> {
        (self.span.peak > 0 || self.span.gaps().next().is_none()).then_some(self.span.peak as usize)
    }

    /// A sentence about the whole span. `None` if the sentence about one frame is enough.
    pub(super) fn verdict(&self) -> Option<String> {
        let (frames, compared) = (self.span.frames().count() as u32, self.span.frames_drawn);
        let verdict = (frames > 1 && compared > 0).then(|| match self.frames_changed {
            0 if compared == frames => tr!("same-on-all-frames", frames),
            0 => tr!("same-on-some-frames", compared, frames),
            changed => tr!("changed-on-some-frames", changed, frames),
        })?;
        Some(if compared < frames { tr!("some-not-compared", verdict, rest = frames - compared) } else { verdict })
    }
}

impl PixelChange {
    /// Each pair is before and after.
    pub fn new([old, new]: &[Image; 2], snapshots: [&Snapshot; 2]) -> Self {
        let mut patches = if old.size == new.size {
            patches(old, new)
        } else {
            let max = old.size.max(new.size) - 1;
            vec![Patch { min: UVec2::ZERO, max, pixels: old.pixels_changed(new), largest: u8::MAX }]
        };
        patches.sort_by_key(|patch| (std::cmp::Reverse(patch.pixels), patch.min.to_array()));
        let nodes: Vec<_> = snapshots.into_iter().flat_map(drawn_nodes).collect();
        let region = |patch: &Patch| {
            let size = patch.max - patch.min + 1;
            let area = Rect { origin: patch.min.as_vec2(), size: size.as_vec2() };
            let fits = nodes.iter().map(|(bounds, snapshot, owner)| (fit(*bounds, area), snapshot, *owner));
            let best = fits.filter(|(fit, ..)| *fit > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
            let (node, source) = best.map_or_else(Default::default, |(_, snapshot, owner)| {
                let source = snapshot.source(snapshot.tree.id_of(owner)).map(ToString::to_string);
                (snapshot.node(owner).label().into(), source.unwrap_or_default())
            });
            let Patch { min: UVec2 { x, y }, pixels, largest, .. } = *patch;
            Region { x, y, width: size.x, height: size.y, pixels, largest, node, source }
        };
        Self {
            frame: snapshots[1].frame_number,
            pixels: patches.iter().map(|patch| patch.pixels).sum(),
            largest: patches.iter().map(|patch| patch.largest).max().unwrap_or_default(),
            regions: patches.iter().take(MOST_REGIONS).map(region).collect(),
        }
    }
}

impl Region {
    /// "48x32 at 100,200, near title". `escape` makes the node's name safe to show.
    pub fn place_and_node(&self, escape: fn(&str) -> String) -> String {
        let near = (!self.node.is_empty()).then(|| tr!("region.near", node = escape(&self.node)));
        list([self.place()].into_iter().chain(near))
    }

    /// "48x32 at 100,200".
    pub fn place(&self) -> String {
        tr!("region", width = self.width, height = self.height, x = self.x, y = self.y)
    }
}

impl Patch {
    fn join(&mut self, other: Self) {
        (self.min, self.max) = (self.min.min(other.min), self.max.max(other.max));
        (self.pixels, self.largest) = (self.pixels + other.pixels, self.largest.max(other.largest));
    }
}

fn patches(old: &Image, new: &Image) -> Vec<Patch> {
    let mut tiles = FxHashMap::<IVec2, Patch>::default();
    for (largest, place) in old.gaps(new).zip(0..).filter(|&(gap, _)| gap > 0) {
        let at = uvec2(place % new.size.x, new.size.y - 1 - place / new.size.x);
        let pixel = Patch { min: at, max: at, pixels: 1, largest };
        tiles.entry((at / TILE).as_ivec2()).and_modify(|tile| tile.join(pixel)).or_insert(pixel);
    }
    let mut patches = Vec::new();
    for start in Vec::from_iter(tiles.keys().copied()) {
        let Some(mut patch) = tiles.remove(&start) else { continue };
        let mut waiting = vec![start];
        while let Some(tile) = waiting.pop() {
            for next in (0..9).map(|way| tile + IVec2::new(way % 3, way / 3) - 1) {
                let Some(neighbour) = tiles.remove(&next) else { continue };
                patch.join(neighbour);
                waiting.push(next);
            }
        }
        patches.push(patch);
    }
    patches
}

fn drawn_nodes(snapshot: &Snapshot) -> impl Iterator<Item = (Rect, &Snapshot, batchlab_batch::Owner)> {
    let frame = &snapshot.frame;
    cost::draws(frame).filter_map(move |(batch, owner, draw)| {
        let state = frame.batches[batch].state;
        let shows = state.target.is_none() && !matches!(state.stencil, Stencil::Write { .. });
        shows.then(|| (frame.list.bounds_of(draw.geometry), snapshot, owner))
    })
}

/// Intersection over union.
fn fit(one: Rect, other: Rect) -> f32 {
    let [both, one, other] = [one.intersection(other), one, other].map(|area| area.size.element_product());
    both / (one + other - both)
}
