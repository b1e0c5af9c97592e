//! What a frame costs besides its draw calls. All of it is worked out from geometry, with no GL.

pub(crate) mod coverage;
mod outlines;
mod overdraw;
mod textures;
mod users;

use batchlab_batch::{Command, Draw, Frame, Owner};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

pub use self::outlines::{Outlines, Shape};
pub use self::overdraw::{OverdrawReport, clip_areas, overdraw, overdraw_causes};
pub use self::textures::{TextureReport, textures};
pub use self::users::{TextureUsers, texture_users};

/// Three for each triangle, and so six for a quad, as the engine's "GL verts" counts a sprite.
pub fn vertices(frame: &Frame) -> u64 {
    frame
        .list
        .commands
        .iter()
        .filter_map(Command::draw)
        .map(|draw| u64::from(frame.list.index_count(draw.geometry)))
        .sum()
}

/// Each script line with the vertices of its nodes, the most first.
pub fn vertices_by_line(snapshot: &Snapshot) -> Vec<(String, u64)> {
    let mut lines = FxHashMap::<_, u64>::default();
    for (_, owner, draw) in draws(&snapshot.frame) {
        *lines.entry(snapshot.source(snapshot.tree.id_of(owner))).or_default() +=
            u64::from(snapshot.frame.list.index_count(draw.geometry));
    }
    let named = lines.into_iter().map(|(line, count)| (line.map(ToString::to_string).unwrap_or_default(), count));
    let mut lines = Vec::from_iter(named);
    lines.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    lines
}

/// Every draw in draw order, with the index of its batch. A draw that the palette splits comes only once.
pub fn draws(frame: &Frame) -> impl Iterator<Item = (usize, Owner, &Draw)> {
    let mut done = 0;
    frame.batches.iter().enumerate().flat_map(move |(index, batch)| {
        let places = batch.members.range();
        let repeated = std::mem::replace(&mut done, places.end).saturating_sub(places.start);
        frame.members(batch).skip(repeated).filter_map(move |command| Some((index, command.owner, command.draw()?)))
    })
}

/// Rounds away float noise, so that three full layers give exactly 3.
fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
