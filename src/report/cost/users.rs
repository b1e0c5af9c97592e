//! Which nodes draw one texture, and which parts of it.

use batchlab_assets::TextureId;
use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Geometry, NodeId};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use super::draws;

/// No list of nodes is empty.
#[derive(Debug, Default)]
pub struct TextureUsers {
    /// From 0 to 1 each way, from the top left. A mesh counts as the bounds of what it shows.
    pub parts: Vec<(Rect, Vec<NodeId>)>,
    /// The nodes of each script line, the most first.
    pub lines: Vec<Vec<NodeId>>,
}

pub fn texture_users(snapshot: &Snapshot, texture: TextureId) -> TextureUsers {
    let Some(info) = snapshot.textures.get(&texture) else { return TextureUsers::default() };
    let (list, to_stored) = (&snapshot.frame.list, info.size.as_vec2() / info.stored_size.as_vec2());
    let (mut parts, mut lines) = (FxHashMap::<[u32; 4], Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
    let add = |nodes: &mut Vec<NodeId>, node| nodes.extend((nodes.last() != Some(&node)).then_some(node));
    for (_, owner, draw) in draws(&snapshot.frame).filter(|(.., draw)| draw.material.texture == texture) {
        let node = snapshot.tree.id_of(owner);
        add(lines.entry(snapshot.source(node)).or_default(), node);
        let mut add_part = |area: Rect| {
            let area = area.scaled(to_stored).intersection(Rect::of_size(Vec2::ONE));
            add(parts.entry(bytemuck::cast([area.origin, area.size])).or_default(), node);
        };
        match draw.geometry {
            Geometry::Quads(span) => {
                list.quads[span.range()].iter().for_each(|quad| add_part(Rect::around([quad.uv_start, quad.uv_end])))
            }
            mesh => add_part(Rect::around(list.vertices_of(mesh).map(|vertex| vertex.uv))),
        }
    }
    let part = |(bits, nodes)| {
        let [origin, size]: [Vec2; 2] = bytemuck::cast::<[u32; 4], _>(bits);
        (Rect { origin, size }, nodes)
    };
    let mut lines = Vec::from_iter(lines.into_values());
    lines.sort_by_key(|nodes| (std::cmp::Reverse(nodes.len()), nodes[0]));
    TextureUsers { parts: parts.into_iter().map(part).filter(|(it, _)| it.size.min_element() > 0.0).collect(), lines }
}
