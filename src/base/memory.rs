//! One cap on all that a scene allocates. Each kind of thing has its own limit too, but many large things must not add
//! up to more than the machine has. A scene is charged for what is allocated while it runs, on whichever thread.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicIsize, Ordering};

use mimalloc::MiMalloc;

use crate::error::{Error, Result};

const LIMIT: isize = 1280 << 20;

/// A thread adds to the process's total in steps of this size, so that threads seldom share a cache line.
const STEP: usize = 256 << 10;

static PROCESS_BYTES: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// The bytes of the scene that is running on this thread, and those that `PROCESS_BYTES` does not have yet.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

/// The binary's allocator: without it, nothing is counted. mimalloc is quick with a large scene's many small blocks.
pub struct Counting;

#[inline]
fn count(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        let (scene, pending) = BYTES.get();
        let mut pending = pending + bytes;
        if pending.unsigned_abs() > STEP {
            PROCESS_BYTES.fetch_add(std::mem::take(&mut pending), Ordering::Relaxed);
        }
        BYTES.set((scene.wrapping_add(bytes), pending));
    }
    block
}

// SAFETY: every call goes to mimalloc as it came, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { MiMalloc.alloc(layout) }, layout.size().cast_signed())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(unsafe { MiMalloc.alloc_zeroed(layout) }, layout.size().cast_signed())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(unsafe { MiMalloc.realloc(block, layout, size) }, size.cast_signed() - layout.size().cast_signed())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(count(block, -layout.size().cast_signed()), layout) }
    }
}

/// What one scene has allocated. Its clones share the count.
#[derive(Clone, Default)]
pub struct Allowance(Rc<Cell<Spent>>);

#[derive(Clone, Copy)]
enum Spent {
    Bytes(isize),
    /// The scene is running, and its thread has the count.
    Running,
}

impl Default for Spent {
    fn default() -> Self {
        Self::Bytes(0)
    }
}

impl Allowance {
    /// Charges this scene, and no other, for what `work` allocates and does not free.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        let Spent::Bytes(spent) = self.0.replace(Spent::Running) else { return work() };
        let exchange = |bytes| BYTES.replace((bytes, BYTES.get().1)).0;
        let outer = exchange(spent);
        let result = work();
        self.0.set(Spent::Bytes(exchange(outer).max(0)));
        result
    }

    #[inline]
    pub fn check(&self) -> Result {
        let spent = if let Spent::Bytes(spent) = self.0.get() { spent } else { BYTES.get().0 };
        // Memory that another thread frees stays on the scene's count. So the process's total must be over the limit
        // too.
        if spent > LIMIT && PROCESS_BYTES.load(Ordering::Relaxed) > LIMIT {
            return Err(Error::new(format!("the scene needs more than the limit of {} MiB of memory", LIMIT >> 20)));
        }
        Ok(())
    }
}

/// Prefetches the items a page further on, for walks over arrays that do not fit the processor's cache.
#[inline]
pub fn fetch_ahead<T>(item: &T) {
    prefetch_index::prefetch_index(std::slice::from_ref(item), 4096 / size_of::<T>());
}
