//! Lua's allocator. It counts bytes for the memory limit, and numbers each block: the order in which objects were made
//! is the same on every run, and their addresses are not.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

pub const LIMIT: usize = 768 << 20;
/// Past the limit the script is stopped at its next instruction. Failing the allocation at once would lose the line.
const SLACK: usize = LIMIT;
const HEADER: usize = size_of::<u64>();
/// Small blocks come in multiples of this, and are kept for reuse. Scripts make and drop them by the thousand.
const GRAIN: usize = 16;
const SMALL_SIZES: usize = 8;
const MOST_SPARES: u32 = 1 << 16;

#[derive(Default)]
pub struct Heap {
    used: Cell<usize>,
    blocks: Cell<u64>,
    /// For each small size, a list that is linked through the blocks' headers, and its length.
    spares: [(Cell<*mut u8>, Cell<u32>); SMALL_SIZES],
}

/// With its header, a block of this layout fills one of malloc's own sizes.
#[inline]
fn layout(size: usize) -> Layout {
    // SAFETY: sizes are below the limit, and the alignment is a power of two.
    unsafe { Layout::from_size_align_unchecked(size.next_multiple_of(GRAIN) + HEADER, HEADER) }
}

impl Heap {
    #[inline]
    pub fn would_pass_limit(&self, old_size: usize, new_size: usize) -> bool {
        new_size > old_size && self.used.get().saturating_add(new_size - old_size) > LIMIT
    }

    /// Allocates, resizes or frees, as `lua_Alloc` does.
    ///
    /// # Safety
    /// `block` is null, or came from this function with the size `old_size`.
    #[inline]
    pub unsafe fn resize(&self, block: *mut c_void, old_size: usize, new_size: usize) -> *mut c_void {
        let used = (self.used.get() - old_size).saturating_add(new_size);
        if new_size > old_size && used > LIMIT + SLACK {
            return ptr::null_mut();
        }
        let old = block.cast::<u8>().wrapping_sub(HEADER);
        // SAFETY: a block that is not null has a header, and the layout of its size.
        unsafe {
            let start = match (block.is_null(), new_size) {
                (true, 0) => return ptr::null_mut(),
                (true, _) => self.take(new_size),
                (false, 0) => {
                    self.used.set(used);
                    self.give_back(old, old_size);
                    return ptr::null_mut();
                }
                (false, _) => alloc::realloc(old, layout(old_size), layout(new_size).size()),
            };
            if start.is_null() {
                return ptr::null_mut();
            }
            self.used.set(used);
            start.cast::<u64>().write(self.blocks.replace(self.blocks.get() + 1));
            start.add(HEADER).cast()
        }
    }

    #[inline]
    fn take(&self, size: usize) -> *mut u8 {
        let Some((first, count)) = self.spares.get((size - 1) / GRAIN).filter(|(_, count)| count.get() > 0) else {
            // SAFETY: the layout is not empty.
            return unsafe { alloc::alloc(layout(size)) };
        };
        count.set(count.get() - 1);
        // SAFETY: the header of a spare block holds the next one.
        first.replace(unsafe { first.get().cast::<*mut u8>().read() })
    }

    /// # Safety
    /// `start` came from `take` or `realloc` with this size, and is not used again.
    #[inline]
    unsafe fn give_back(&self, start: *mut u8, size: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.spares.get((size - 1) / GRAIN).filter(|(_, count)| count.get() < MOST_SPARES) {
                Some((first, count)) => {
                    count.set(count.get() + 1);
                    start.cast::<*mut u8>().write(first.replace(start));
                }
                None => alloc::dealloc(start, layout(size)),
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

/// # Safety
/// `block` is the start of a live block from [`Heap::resize`].
pub unsafe fn birth_number(block: *const c_void) -> u64 {
    // SAFETY: the caller's promise.
    unsafe { block.cast::<u64>().sub(1).read() }
}
