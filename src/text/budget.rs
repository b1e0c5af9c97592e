//! A cap on the memory of the textures that text is painted into.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use crate::assets::{Image, Texture};
use crate::geometry::UVec2;

const MAX_BYTES: u64 = 512 << 20;

/// Clones share one account.
#[derive(Clone, Default)]
pub(super) struct Budget(Rc<RefCell<Account>>);

#[derive(Default)]
struct Account {
    textures: Vec<(Weak<Texture>, u64)>,
    /// Counts dropped textures too, until the next sweep.
    bytes: u64,
}

impl Budget {
    pub fn texture(&self, name: String, size: UVec2, paint: impl FnOnce() -> Image) -> Result<Arc<Texture>, String> {
        let (account, bytes) = (&mut *self.0.borrow_mut(), size.as_u64vec2().element_product() * 4);
        if account.bytes + bytes > MAX_BYTES || account.textures.len() == account.textures.capacity() {
            account.textures.retain(|(texture, _)| texture.strong_count() > 0);
            account.textures.reserve(account.textures.len());
            account.bytes = account.textures.iter().map(|(_, bytes)| bytes).sum();
        }
        if account.bytes + bytes > MAX_BYTES {
            return Err(format!(
                "with {name}, the textures of text take more than the limit of {} MiB",
                MAX_BYTES >> 20
            ));
        }
        let texture = Texture::new(name, paint());
        account.textures.push((Arc::downgrade(&texture), bytes));
        account.bytes += bytes;
        Ok(texture)
    }
}
