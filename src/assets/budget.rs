//! A cap on the memory of some textures, for as long as they live.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use batchlab_base::geometry::UVec2;

use crate::Texture;

/// Clones share one account.
#[derive(Clone, Default)]
pub struct Budget<const MIB: u64>(Rc<RefCell<Account>>);

#[derive(Default)]
struct Account {
    textures: Vec<(Weak<Texture>, u64)>,
    /// Counts dropped textures too, until the next sweep.
    bytes: u64,
}

impl<const MIB: u64> Budget<MIB> {
    /// Makes a texture of this size, if it fits.
    pub fn admit(&self, size: UVec2, make: impl FnOnce() -> Arc<Texture>) -> Result<Arc<Texture>, String> {
        let (account, bytes) = (&mut *self.0.borrow_mut(), size.as_u64vec2().element_product() * 4);
        if account.bytes + bytes > MIB << 20 || account.textures.len() == account.textures.capacity() {
            account.textures.retain(|(texture, _)| texture.strong_count() > 0);
            account.textures.reserve(account.textures.len());
            account.bytes = account.textures.iter().map(|(_, bytes)| bytes).sum();
        }
        if account.bytes + bytes > MIB << 20 {
            return Err(format!("take more than the limit of {MIB} MiB"));
        }
        let texture = make();
        account.textures.push((Arc::downgrade(&texture), bytes));
        account.bytes += bytes;
        Ok(texture)
    }
}
