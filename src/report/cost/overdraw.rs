//! The area that a frame draws. Transparent texels count, since the GPU shades them too.

use batchlab_base::geometry::{Rect, Vec2};
use batchlab_base::source::Line;
use batchlab_batch::{Command, DisplayList, DrawKind, Frame, Geometry, Owner, STENCIL_BITS, Stencil};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{draws, rounded};

/// How many script lines a report names.
const MOST_LINES: usize = 20;

/// The area that the nodes of one script line draw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OverdrawReport {
    /// In frames' worth.
    pub overdraw: f64,
    pub source: String,
    pub code: String,
    pub nodes: usize,
    /// The name or class of the one that draws most.
    pub largest: String,
}

/// In frames' worth.
pub fn overdraw(frame: &Frame) -> f64 {
    rounded(areas(frame).fold(0.0, |sum, (_, area)| sum + area))
}

/// The lines that draw most, in that order.
pub fn overdraw_causes(snapshot: &Snapshot) -> Vec<OverdrawReport> {
    let mut by_node = FxHashMap::<Owner, f64>::default();
    for (owner, area) in areas(&snapshot.frame).filter(|&(_, area)| area > 0.0) {
        *by_node.entry(owner).or_default() += area;
    }
    let mut nodes = Vec::from_iter(by_node);
    nodes.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let (mut causes, mut places) = (Vec::new(), FxHashMap::default());
    for (owner, area) in nodes {
        let source = snapshot.source(snapshot.tree.id_of(owner));
        let place = *places.entry(source).or_insert_with(|| {
            causes.push((source, owner, 0, 0.0f64));
            causes.len() - 1
        });
        let (.., count, sum) = &mut causes[place];
        (*count, *sum) = (*count + 1, *sum + area);
    }
    causes.sort_by(|a, b| b.3.total_cmp(&a.3));
    let report = |(source, largest, nodes, area): (Option<&Line>, _, _, _)| OverdrawReport {
        overdraw: rounded(area),
        source: source.map(Line::to_string).unwrap_or_default(),
        code: source.map_or("", Line::text).trim().into(),
        nodes,
        largest: snapshot.node(largest).label().into(),
    };
    causes.into_iter().take(MOST_LINES).map(report).collect()
}

/// For each batch, the rectangle outside which it colours nothing. A stencil counts as the bounds of its shape.
pub fn clip_areas(frame: &Frame) -> Vec<Rect> {
    let list = &frame.list;
    // For each stencil bit, the bounding box of the pixels that have it set.
    let mut bits = [None::<Rect>; STENCIL_BITS as usize];
    let mut areas = Vec::with_capacity(frame.batches.len());
    for batch in &frame.batches {
        let whole = batch.state.target.map_or(list.area(), |target| list.target(target).area);
        let area = batch.state.scissor.map_or(whole, |scissor| scissor.intersection(whole));
        areas.push(match batch.state.stencil {
            Stencil::Off => area,
            Stencil::Test { mask } => {
                let tested = bits.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
                tested.fold(area, |area, (_, bounds)| area.intersection(bounds.unwrap_or_default()))
            }
            Stencil::Write { mask, set } => {
                for draw in frame.members(batch).filter_map(Command::draw) {
                    let Some(bounds) = bits.get_mut(mask.trailing_zeros() as usize) else { break };
                    if draw.kind == DrawKind::StencilClear {
                        *bounds = set.then_some(whole);
                    } else if set {
                        let both = bounds.iter().copied().chain([list.bounds_of(draw.geometry)]);
                        *bounds = Some(Rect::around(both.flat_map(Rect::corners)));
                    }
                }
                Rect::default()
            }
        });
    }
    areas
}

/// The area of each draw, as a multiple of the frame's area.
fn areas(frame: &Frame) -> impl Iterator<Item = (Owner, f64)> {
    let (clips, whole) = (clip_areas(frame), frame.list.size.as_dvec2().element_product().max(1.0));
    draws(frame).map(move |(batch, owner, draw)| (owner, area_of(&frame.list, draw.geometry, clips[batch]) / whole))
}

fn area_of(list: &DisplayList, geometry: Geometry, clip: Rect) -> f64 {
    let triangles = list.triangles_of(geometry).map(|triangle| triangle.map(|vertex| vertex.position));
    triangles.map(|triangle| clipped_area(triangle, clip)).filter(|area| area.is_finite()).sum()
}

/// Sutherland and Hodgman's clipping, in doubles so that a huge triangle keeps its edges.
fn clipped_area(triangle: [Vec2; 3], clip: Rect) -> f64 {
    let mut polygon = SmallVec::<[_; 8]>::from_slice(&triangle.map(|corner| corner.as_dvec2()));
    if !triangle.iter().all(|&corner| clip.contains(corner)) {
        let (min, max) = (clip.origin.as_dvec2(), clip.max().as_dvec2());
        for (axis, edge, inward) in [(0, min.x, 1.0), (1, min.y, 1.0), (0, max.x, -1.0), (1, max.y, -1.0)] {
            let uncut = std::mem::take(&mut polygon);
            for (&from, &to) in uncut.iter().zip(uncut.iter().cycle().skip(1)) {
                let [here, there] = [from, to].map(|corner| (corner[axis] - edge) * inward);
                polygon.extend((here >= 0.0).then_some(from));
                polygon.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
            }
        }
    }
    let fan = polygon.windows(2).skip(1).map(|pair| (pair[0] - polygon[0]).perp_dot(pair[1] - polygon[0]));
    fan.sum::<f64>().abs() / 2.0
}
