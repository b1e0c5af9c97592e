//! The pair of methods that every class with a blend function has.

use batchlab_batch::{Blend, BlendFactor};
use batchlab_scene::NodeId;

use crate::convert::Classed;
use crate::registry::{Api, bind};

/// Binds `setBlendFunc` and `getBlendFunc` for the class whose nodes have a `T`.
pub fn bind_blend<T: Classed>(api: &mut Api, blend_of: fn(&mut T) -> &mut Blend) {
    bind!(api, T::CLASS, |w, this: NodeId| {
        setBlendFunc(blend: Blend) => *blend_of(w.tree.edit(this)) = blend;
        setBlendFunc(source: BlendFactor, destination: BlendFactor) =>
            *blend_of(w.tree.edit(this)) = Blend { source, destination };
        getBlendFunc() => *blend_of(w.tree.edit(this));
    });
}
