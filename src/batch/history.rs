//! The record of what earlier frames drew into targets.
//!
//! Frames are often skipped, or drawn out of order. So each carries a [`History`], from which a painter can bring the
//! targets up to date.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use batchlab_assets::{Texture, TextureId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Command, Frame, Mesh, Program, Quad, TargetId, Uniform, Vertex};

/// Past this, the oldest paintings are forgotten.
pub const MAX_HISTORY_BYTES: usize = 64 << 20;

/// What one frame drew into targets.
pub struct Painting {
    pub number: u32,
    pub frame: Frame,
    /// The textures whose earlier contents it shows or draws over.
    needs: FxHashSet<TextureId>,
    /// The targets that it clears.
    replaces: FxHashSet<TextureId>,
}

impl Painting {
    fn new(number: u32, frame: Frame) -> Self {
        let (mut needs, mut replaces) = (FxHashSet::default(), FxHashSet::default());
        let texture_of = |target: TargetId| frame.list.target(target).texture.id;
        for index in 0..=frame.batches.len() {
            replaces.extend(frame.clears_before(index).iter().map(|clear| texture_of(clear.target)));
            let Some(batch) = frame.batches.get(index) else { break };
            let Some(target) = batch.state.target else { continue };
            let mut used = vec![texture_of(target), batch.material.texture];
            if let Program::Custom(id) = batch.material.program {
                let uniforms = frame.list.shadings.states.get(&id).into_iter().flat_map(|s| s.uniforms.values());
                used.extend(uniforms.filter_map(|uniform| match uniform {
                    Uniform::Texture(texture) => Some(texture.id),
                    Uniform::Numbers(_) => None,
                }));
            }
            needs.extend(used.into_iter().filter(|texture| !replaces.contains(texture)));
        }
        Self { number, frame, needs, replaces }
    }

    fn targets(&self) -> impl Iterator<Item = &Arc<Texture>> {
        self.frame.list.targets.iter().map(|target| &target.texture)
    }

    fn bytes(&self) -> usize {
        let list = &self.frame.list;
        2 * size_of::<Self>()
            + list.commands.capacity() * size_of::<Command>()
            + list.quads.capacity() * size_of::<Quad>()
            + list.vertices.capacity() * size_of::<Vertex>()
            + list.meshes.capacity() * size_of::<Mesh>()
            + list.indices.capacity() * size_of::<u32>()
            + size_of_val(self.frame.batches.as_slice())
    }
}

#[derive(Clone, Default)]
pub struct History {
    /// Tells one run from another. Zero until the run has a target.
    pub run: u64,
    /// The number of the frame that holds it.
    pub now: u32,
    /// Oldest first, without those that no longer show.
    pub paintings: Arc<Vec<Arc<Painting>>>,
    /// The last frame whose painting was forgotten, and the targets that cannot be made again without it.
    forgotten: (u32, FxHashSet<TextureId>),
    bytes: usize,
    /// How many paintings were left when they were last pruned.
    pruned_len: usize,
}

impl History {
    /// To be called before the first frame that draws into a target.
    pub fn start(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        if self.run == 0 {
            self.run = NEXT.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Whether it has every painting from frame `number` on that is still needed.
    pub fn reaches_back_to(&self, number: u32) -> bool {
        self.forgotten.1.is_empty() || self.forgotten.0 < number
    }

    pub fn record(&mut self, number: u32, frame: Frame) {
        let painting = Painting::new(number, frame);
        self.bytes += painting.bytes();
        Arc::make_mut(&mut self.paintings).push(Arc::new(painting));
        if self.paintings.len() > 2 * self.pruned_len + 4 || self.bytes > MAX_HISTORY_BYTES {
            self.prune();
            if self.bytes > MAX_HISTORY_BYTES {
                self.forget_oldest();
            }
            self.pruned_len = self.paintings.len();
        }
    }

    /// Drops the paintings that were painted over, or whose targets are gone.
    fn prune(&mut self) {
        let mut needed = self.targets_in_use();
        let paintings = Arc::make_mut(&mut self.paintings);
        paintings.reverse();
        paintings.retain(|painting| {
            let shows = painting.targets().any(|target| needed.contains(&target.id));
            if shows {
                needed.retain(|texture| !painting.replaces.contains(texture));
                needed.extend(&painting.needs);
            }
            shows
        });
        paintings.reverse();
        self.forgotten.1.retain(|texture| needed.contains(texture));
        self.bytes = paintings.iter().map(|painting| painting.bytes()).sum();
    }

    /// The targets that something other than a painting may still hold.
    fn targets_in_use(&self) -> FxHashSet<TextureId> {
        let mut outside = FxHashMap::default();
        for painting in self.paintings.iter() {
            for texture in painting.targets().chain(painting.frame.list.textures.values()) {
                *outside.entry(texture.id).or_insert_with(|| Arc::strong_count(texture)) -= 1;
            }
        }
        let mut in_use = self.forgotten.1.clone();
        in_use.retain(|texture| !outside.contains_key(texture));
        in_use.extend(outside.into_iter().filter(|&(_, holders)| holders > 0).map(|(texture, _)| texture));
        in_use
    }

    /// The newest painting stays whatever its size, for a painter that has drawn every frame but that one.
    fn forget_oldest(&mut self) {
        let paintings = Arc::make_mut(&mut self.paintings);
        let mut count = 0;
        while self.bytes > MAX_HISTORY_BYTES / 2 && count + 1 < paintings.len() {
            let oldest = &paintings[count];
            self.forgotten.0 = oldest.number;
            self.forgotten.1.extend(oldest.targets().map(|target| target.id));
            self.bytes -= oldest.bytes();
            count += 1;
        }
        paintings.drain(..count);
    }
}
