//! The steps from a display list to a frame.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Changes, DisplayList, Frame, Options, Renderer, Span, batcher, palette, queue};

impl Frame {
    pub fn new(list: DisplayList, options: Options) -> Self {
        let mut frame = Self { list, options, ..Self::default() };
        frame.rebatch();
        frame
    }

    /// Sorts and batches `list` under `options`.
    pub fn rebatch(&mut self) {
        let rules = self.options.engine.profile();
        queue::sort(&self.list, self.options.tie_seed.filter(|_| !rules.stable_ties), &mut self.order);
        batcher::cut(&self.list, &mut self.order, rules, &mut self.batches, &mut self.clears);
        if self.options.renderer == Renderer::Palette {
            self.batches = palette::cut(self);
        }
        self.revision = next_revision();
        self.layout_revision = self.revision;
        self.changes = Changes::All;
    }

    /// Records that the geometry of some commands was rewritten in place, which leaves the batches as they are.
    pub fn note_patched(&mut self, commands: Vec<Span>) {
        self.changes = Changes::Geometry { since: self.revision, commands };
        self.revision = next_revision();
    }
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
