//! cc.ClippingNode and cc.ClippingRectangleNode.

use batchlab_script::prelude::*;

use crate::clipping::{CLIPPING_NODE, CLIPPING_RECTANGLE, Clip, Scissor, set_stencil};

classed!(Clip: CLIPPING_NODE, Scissor: CLIPPING_RECTANGLE);

pub fn bind(api: &mut Api) {
    bind!(api, &CLIPPING_NODE, |w| {
        create(stencil: Option<NodeId>) => {
            let clip = w.create(&CLIPPING_NODE, Clip::default())?;
            set_stencil(w, clip, stencil).map(|()| Is::<Clip>::new(clip))
        };
    });
    bind!(api, &CLIPPING_NODE, |w, this: NodeId| {
        setStencil(stencil: Option<NodeId>) => set_stencil(w, this, stencil);
        getStencil() => w.tree.get::<Clip>(this).stencil();
        setInverted(inverted: bool) => w.tree.edit::<Clip>(this).inverted = inverted;
        isInverted() => w.tree.get::<Clip>(this).inverted;
        setAlphaThreshold(threshold: f32) => w.tree.edit::<Clip>(this).alpha_threshold = threshold;
        getAlphaThreshold() => w.tree.get::<Clip>(this).alpha_threshold;
        hasContent() => w.tree.child_count(this) > 0;
    });

    bind!(api, &CLIPPING_RECTANGLE, |w| {
        create(region: Option<Rect>) => {
            let scissor = Scissor { region: region.unwrap_or_default(), enabled: true };
            w.create(&CLIPPING_RECTANGLE, scissor).map(Is::<Scissor>::new)
        };
    });
    bind!(api, &CLIPPING_RECTANGLE, |w, this: NodeId| {
        setClippingRegion(region: Rect) => w.tree.edit::<Scissor>(this).region = region;
        getClippingRegion() => w.tree.get::<Scissor>(this).region;
        setClippingEnabled(enabled: bool) => w.tree.edit::<Scissor>(this).enabled = enabled;
        isClippingEnabled() => w.tree.get::<Scissor>(this).enabled;
    });
}
