//! What a frame costs besides its draw calls. All of it is worked out from geometry, with no GL.

mod overdraw;
mod textures;

use batchlab_batch::{Command, Draw, Frame, Owner};
pub use overdraw::{OverdrawReport, clip_areas, overdraw, overdraw_causes};
pub use textures::{TextureReport, textures};

/// Three for each triangle, and so six for a quad, as the engine's "GL verts" counts a sprite.
pub fn vertices(frame: &Frame) -> u64 {
    frame.list.commands.iter().filter_map(Command::draw).map(|draw| u64::from(draw.geometry.indices())).sum()
}

/// Every draw in draw order with the index of its batch, and only once though a palette may cut it in two.
pub fn draws(frame: &Frame) -> impl Iterator<Item = (usize, Owner, &Draw)> {
    let mut done = 0;
    frame.batches.iter().enumerate().flat_map(move |(index, batch)| {
        let places = batch.members.range();
        let repeated = std::mem::replace(&mut done, places.end).saturating_sub(places.start);
        frame.members(batch).skip(repeated).filter_map(move |command| Some((index, command.owner, command.draw()?)))
    })
}

/// Far finer than matters, and coarse enough that three layers are 3.
fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
