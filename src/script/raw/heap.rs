//! Lua's allocator. It counts bytes for the memory limit, and numbers each block: the order in which objects were made
//! is the same on every run, and their addresses are not.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

pub const LIMIT: usize = 1 << 30;
/// Past the limit the script is being stopped, and that takes a little memory itself.
const SLACK: usize = 16 << 20;
const HEADER: usize = size_of::<u64>();

#[derive(Default)]
pub struct Heap {
    used: Cell<usize>,
    blocks: Cell<u64>,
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
        // SAFETY: sizes are below the limit, so the layouts are valid, and a block that is not null has a header.
        unsafe {
            let layout = |size| Layout::from_size_align_unchecked(size + HEADER, HEADER);
            let start = match (block.is_null(), new_size) {
                (true, 0) => return ptr::null_mut(),
                (true, _) => alloc::alloc(layout(new_size)),
                (false, 0) => {
                    self.used.set(used);
                    alloc::dealloc(block.byte_sub(HEADER).cast(), layout(old_size));
                    return ptr::null_mut();
                }
                (false, _) => alloc::realloc(block.byte_sub(HEADER).cast(), layout(old_size), new_size + HEADER),
            };
            if start.is_null() {
                return ptr::null_mut();
            }
            self.used.set(used);
            start.cast::<u64>().write(self.blocks.replace(self.blocks.get() + 1));
            start.add(HEADER).cast()
        }
    }
}

/// # Safety
/// `block` is the start of a live block from [`Heap::resize`].
pub unsafe fn birth_number(block: *const c_void) -> u64 {
    // SAFETY: the caller's promise.
    unsafe { block.cast::<u64>().sub(1).read() }
}
