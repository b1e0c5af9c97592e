//! Lua's allocator. It counts bytes for the memory limit, and keeps small blocks for reuse.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

/// Small blocks come in multiples of this. Scripts make and drop them by the thousand.
const GRAIN: usize = 16;
const SMALL_SIZES: usize = 16;
const MOST_SPARES: u32 = 1 << 16;

pub struct Heap {
    /// Lets code that has only a Lua state find the heap's owner.
    pub owner: *const c_void,
    on_limit: unsafe fn(owner: *const c_void),
    is_over_limit: Cell<bool>,
    used: Cell<usize>,
    /// For each small size, a list that is linked through the blocks' first words, and its length.
    spares: [(Cell<*mut u8>, Cell<u32>); SMALL_SIZES],
}

#[inline]
fn layout(size: usize) -> Layout {
    // SAFETY: sizes are below twice the limit, and the alignment is a power of two.
    unsafe { Layout::from_size_align_unchecked(size.next_multiple_of(GRAIN), align_of::<u64>()) }
}

impl Heap {
    pub const LIMIT: usize = 768 << 20;

    /// `on_limit` is called once, and should stop the script at its next instruction. Failing the allocation would lose
    /// the line, so that happens only at twice the limit.
    pub fn new(owner: *const c_void, on_limit: unsafe fn(*const c_void)) -> Self {
        Self { owner, on_limit, is_over_limit: Cell::new(false), used: Cell::new(0), spares: Default::default() }
    }

    /// Whether the limit has ever been passed.
    pub fn is_over_limit(&self) -> bool {
        self.is_over_limit.get()
    }

    /// A `lua_Alloc`, whose data is a heap.
    ///
    /// # Safety
    /// `block` is null, or came from this heap with the size `old`. The heap's `on_limit` may be given its owner.
    pub unsafe extern "C" fn resize(heap: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
        // SAFETY: the caller's promise.
        unsafe {
            let (heap, block) = (&*heap.cast::<Self>(), block.cast::<u8>());
            let used = (heap.used.get() - old).saturating_add(new);
            if used > Self::LIMIT && new > old {
                if !heap.is_over_limit.replace(true) {
                    (heap.on_limit)(heap.owner);
                }
                if used > 2 * Self::LIMIT {
                    return ptr::null_mut();
                }
            }
            let resized = match (old, new) {
                (0, 0) => ptr::null_mut(),
                (0, _) => heap.take(new),
                (_, 0) => {
                    heap.give_back(block, old);
                    ptr::null_mut()
                }
                _ => alloc::realloc(block, layout(old), layout(new).size()),
            };
            if new == 0 || !resized.is_null() {
                heap.used.set(used);
            }
            resized.cast()
        }
    }

    #[inline]
    fn take(&self, size: usize) -> *mut u8 {
        let Some((first, count)) = self.spares.get((size - 1) / GRAIN).filter(|(_, count)| count.get() > 0) else {
            // SAFETY: the layout is not empty.
            return unsafe { alloc::alloc(layout(size)) };
        };
        count.set(count.get() - 1);
        // SAFETY: a spare block starts with the next one.
        first.replace(unsafe { first.get().cast::<*mut u8>().read() })
    }

    /// # Safety
    /// `block` came from `take` or `realloc` with this size, and is not used again.
    #[inline]
    unsafe fn give_back(&self, block: *mut u8, size: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.spares.get((size - 1) / GRAIN).filter(|(_, count)| count.get() < MOST_SPARES) {
                Some((first, count)) => {
                    count.set(count.get() + 1);
                    block.cast::<*mut u8>().write(first.replace(block));
                }
                None => alloc::dealloc(block, layout(size)),
            }
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for (size, (_, count)) in (GRAIN..).step_by(GRAIN).zip(&self.spares) {
            // SAFETY: each spare block was allocated with the layout of its list.
            (0..count.get()).for_each(|_| unsafe { alloc::dealloc(self.take(size), layout(size)) });
        }
    }
}
