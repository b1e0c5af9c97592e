//! cc.ParallaxNode.

use batchlab_script::prelude::*;

use crate::parallax::{Depth, PARALLAX, add_parallax_child, create_parallax};

classed!(Depth: PARALLAX);

pub fn bind(api: &mut Api) {
    bind!(api, &PARALLAX, |w| {
        create() => create_parallax(w).map(Is::<Depth>::new);
    });
    bind!(api, &PARALLAX, |w, this: NodeId| {
        addChild(child: NodeId, z: i32, ratio: Vec2, offset: Vec2) =>
            add_parallax_child(w, this, child, z, Depth { ratio, offset });
        removeAllChildrenWithCleanup(cleanup: bool) => w.remove_all_children(this, cleanup);
    });
}
