//! One cap on all that a scene allocates. Each kind of thing has its own limit too, but many large things must not add
//! up to more than the machine has. It counts by thread, since a scene runs on one at a time and tests run side by side.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use mimalloc::MiMalloc;

use crate::error::{Error, Result};

const LIMIT: isize = 1280 << 20;

thread_local! {
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
}

/// The binary's allocator: without it, nothing is counted. mimalloc is quick with a large scene's many small blocks.
pub struct Counting;

#[inline]
fn count(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        ALLOCATED.set(ALLOCATED.get().wrapping_add(bytes));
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

/// Measures from the moment at which it was made.
pub struct Allowance {
    start: isize,
}

impl Allowance {
    pub fn from_now() -> Self {
        Self::after(0)
    }

    /// Carries on from what was [`Self::spent`] on another thread.
    pub fn after(spent: isize) -> Self {
        Self { start: ALLOCATED.get().wrapping_sub(spent) }
    }

    #[inline]
    pub fn spent(&self) -> isize {
        ALLOCATED.get().wrapping_sub(self.start)
    }

    #[inline]
    pub fn check(&self) -> Result {
        if self.spent() > LIMIT {
            return Err(Error::new(format!("the scene needs more than the limit of {} MiB of memory", LIMIT >> 20)));
        }
        Ok(())
    }
}

/// For a walk along an array that does not fit the processor's cache: starts to fetch the items a page further on.
#[inline]
pub fn fetch_ahead<T>(item: &T) {
    prefetch_index::prefetch_index(std::slice::from_ref(item), 4096 / size_of::<T>());
}
