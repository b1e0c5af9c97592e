//! The textures that a run holds, and how much of each its frame shows.

use batchlab_assets::{TextureId, Wrap};
use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Geometry, NodeId};
use batchlab_snapshot::{Snapshot, TextureInfo};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::{draws, rounded};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextureReport {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub format: String,
    pub bytes: u64,
    /// The share of its texels that this frame draws from, 0 to 1.
    pub used: f64,
    /// The line that loaded it or, for text, that made the first node to show it.
    pub source: String,
    /// Indices of the draw calls that use it.
    pub draws: Vec<usize>,
}

#[derive(Default)]
struct Usage {
    first_node: Option<NodeId>,
    draws: Vec<usize>,
    /// Texture coordinates, as bits, so that what many nodes show is measured once.
    rectangles: FxHashSet<[u32; 4]>,
    triangles: FxHashSet<[u32; 6]>,
}

/// The largest first.
pub fn textures(snapshot: &Snapshot) -> Vec<(TextureId, TextureReport)> {
    let mut usages = usages(snapshot);
    let report = |(&id, info): (&TextureId, &TextureInfo)| {
        let usage = usages.remove(&id).unwrap_or_default();
        let source = info.source.as_ref().or_else(|| snapshot.source(usage.first_node?));
        let report = TextureReport {
            name: info.name.clone(),
            width: info.stored_size.x,
            height: info.stored_size.y,
            format: info.format.name(),
            bytes: info.bytes,
            used: rounded(usage.share_of(info)),
            source: source.map(ToString::to_string).unwrap_or_default(),
            draws: usage.draws,
        };
        (id, report)
    };
    let mut all: Vec<_> = snapshot.textures.iter().map(report).collect();
    all.sort_by(|(_, a), (_, b)| (b.bytes, &a.name, &a.source, &a.draws).cmp(&(a.bytes, &b.name, &b.source, &b.draws)));
    all
}

fn usages(snapshot: &Snapshot) -> FxHashMap<TextureId, Usage> {
    let (frame, mut usages) = (&snapshot.frame, FxHashMap::<_, Usage>::default());
    for (index, batch) in frame.batches.iter().enumerate() {
        usages.entry(batch.material.texture).or_default().draws.push(index);
    }
    for (_, owner, draw) in draws(frame) {
        let usage = usages.entry(draw.material.texture).or_default();
        usage.first_node.get_or_insert(snapshot.tree.id_of(owner));
        if let Geometry::Quads(span) = draw.geometry {
            let corners = frame.list.quads[span.range()].iter().map(|quad| [quad.uv_start, quad.uv_end]);
            usage.rectangles.extend(corners.map(bytemuck::cast::<_, [u32; 4]>));
        } else if draw.material.texture != TextureId::NONE {
            let corners: Vec<_> = frame.list.vertices_of(draw.geometry).map(|vertex| vertex.uv).collect();
            usage.triangles.extend(corners.as_chunks::<3>().0.iter().copied().map(bytemuck::cast::<_, [u32; 6]>));
        }
    }
    for (node, sprite) in snapshot.tree.nodes().filter_map(|node| Some((node.id, node.sprite?))) {
        usages.entry(sprite.texture).or_default().first_node.get_or_insert(node);
    }
    usages
}

impl Usage {
    fn share_of(&self, info: &TextureInfo) -> f64 {
        let (size, whole) = (info.stored_size, Rect::of_size(Vec2::ONE));
        let rectangles = || self.rectangles.iter().map(|&bits| Rect::around(bytemuck::cast::<_, [Vec2; 2]>(bits)));
        let repeats = info.texture.upgrade().is_some_and(|texture| texture.state().sampling.wrap != [Wrap::Clamp; 2]);
        if rectangles().any(|area| area == whole || (repeats && area.intersection(whole) != area)) {
            return 1.0;
        }
        if self.draws.is_empty() {
            return 0.0;
        }
        let (mut texels, mut coverage) =
            (vec![0u64; size.element_product().div_ceil(64) as usize], Coverage::default());
        coverage.size = size;
        let mut mark = |coverage: &mut Coverage| {
            for span in coverage.spans.drain(..) {
                set_bits(&mut texels, span.row * size.x + span.left, span.row * size.x + span.right);
            }
        };
        for area in rectangles() {
            coverage.add_convex(&area.scaled(info.size.as_vec2()).corners());
            mark(&mut coverage);
        }
        for &bits in &self.triangles {
            coverage.add_convex(&bytemuck::cast::<_, [Vec2; 3]>(bits).map(|uv| uv * info.size.as_vec2()));
            mark(&mut coverage);
        }
        f64::from(texels.iter().map(|word| word.count_ones()).sum::<u32>()) / f64::from(size.element_product().max(1))
    }
}

fn set_bits(words: &mut [u64], mut start: u32, end: u32) {
    while start < end {
        let length = (end - start).min(64 - start % 64);
        words[start as usize / 64] |= u64::MAX >> (64 - length) << (start % 64);
        start += length;
    }
}
