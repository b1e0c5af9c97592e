//! ccui.LayoutComponent.

use batchlab_scene::Object;

use super::*;
use crate::component::{
    Edge, Pin, apply_layout_component, layout_component, own_size, place_with_component, set_component_position_share,
    set_component_size_share,
};

static COMPONENT: Class = Class::new("ccui.LayoutComponent", &REF);

/// A script's handle on a node's component.
struct Component(NodeId);

/// The node whose component a method is called on.
#[derive(Clone, Copy)]
struct Owner(NodeId);

impl Object for Component {
    fn class(&self) -> &'static Class {
        &COMPONENT
    }
}

classed!(Component: COMPONENT);
numbered!(Edge, "integer", [Edge::None, Edge::Start, Edge::End, Edge::Both]);
arg!(Owner, COMPONENT.name, |call, index| {
    Some(Self(call.read::<Rc<Component>>(index)?.0)).filter(|owner| call.world.tree.is_alive(owner.0))
});

pub fn bind(api: &mut Api) {
    bind!(api, &COMPONENT, |w| {
        bindLayoutComponent(node: NodeId) => { layout_component(w, node); Rc::new(Component(node)) };
    });
    bind!(api, &COMPONENT, |w, this: Owner| {
        getOwner() => this.0;
        refreshLayout() => apply_layout_component(w, this.0);
        setActiveEnabled(active: bool) => layout_component(w, this.0).inactive = !active;
        setPercentOnlyEnabled(enabled: bool) => layout_component(w, this.0).shares_only = enabled;
        setPosition(position: Vec2) =>
            (0..2).try_for_each(|axis| place_with_component(w, this.0, axis, Some(position[axis]), None));
        getPosition() => w.tree[this.0].placement.position;
        setSize(size: Size) =>
            (0..2).try_for_each(|axis| place_with_component(w, this.0, axis, None, Some(size.0[axis])));
        getSize() => own_size(w, this.0).map(Size);
        getAnchorPosition() => w.tree[this.0].placement.anchor();
        setAnchorPosition(anchor: Vec2) => {
            let corner = w.tree[this.0].bounding_box().origin;
            w.tree[this.0].placement.set_anchor(anchor);
            let position = w.tree[this.0].placement.position + corner - w.tree[this.0].bounding_box().origin;
            (0..2).try_for_each(|axis| place_with_component(w, this.0, axis, Some(position[axis]), None))
        };
        setUsingPercentContentSize(used: bool) => (0..2).for_each(|axis| pin(w, this, axis).uses_size_share = used);
        getUsingPercentContentSize() => (0..2).all(|axis| pin(w, this, axis).uses_size_share);
        setPercentContentSize(share: Vec2) =>
            (0..2).try_for_each(|axis| set_component_size_share(w, this.0, axis, share[axis]));
        getPercentContentSize() => vec2(pin(w, this, 0).size_share, pin(w, this, 1).size_share);

        setHorizontalEdge(edge: Edge) => pin(w, this, 0).set_edge(edge);
        getHorizontalEdge() => pin(w, this, 0).edge;
        setVerticalEdge(edge: Edge) => pin(w, this, 1).set_edge(edge);
        getVerticalEdge() => pin(w, this, 1).edge;
        setLeftMargin(margin: f32) => pin(w, this, 0).margins[0] = margin;
        getLeftMargin() => pin(w, this, 0).margins[0];
        setRightMargin(margin: f32) => pin(w, this, 0).margins[1] = margin;
        getRightMargin() => pin(w, this, 0).margins[1];
        setBottomMargin(margin: f32) => pin(w, this, 1).margins[0] = margin;
        getBottomMargin() => pin(w, this, 1).margins[0];
        setTopMargin(margin: f32) => pin(w, this, 1).margins[1] = margin;
        getTopMargin() => pin(w, this, 1).margins[1];

        setPositionPercentXEnabled(used: bool) => pin(w, this, 0).use_position_share(used);
        isPositionPercentXEnabled() => pin(w, this, 0).uses_position_share;
        setPositionPercentYEnabled(used: bool) => pin(w, this, 1).use_position_share(used);
        isPositionPercentYEnabled() => pin(w, this, 1).uses_position_share;
        setPositionPercentX(share: f32) => set_component_position_share(w, this.0, 0, share);
        getPositionPercentX() => pin(w, this, 0).position_share;
        setPositionPercentY(share: f32) => set_component_position_share(w, this.0, 1, share);
        getPositionPercentY() => pin(w, this, 1).position_share;

        setSizeWidth(width: f32) => place_with_component(w, this.0, 0, None, Some(width));
        getSizeWidth() => own_size(w, this.0)?.x;
        setSizeHeight(height: f32) => place_with_component(w, this.0, 1, None, Some(height));
        getSizeHeight() => own_size(w, this.0)?.y;
        setPercentWidthEnabled(used: bool) => pin(w, this, 0).use_size_share(used);
        isPercentWidthEnabled() => pin(w, this, 0).uses_size_share;
        setPercentHeightEnabled(used: bool) => pin(w, this, 1).use_size_share(used);
        isPercentHeightEnabled() => pin(w, this, 1).uses_size_share;
        setPercentWidth(share: f32) => set_component_size_share(w, this.0, 0, share);
        getPercentWidth() => pin(w, this, 0).size_share;
        setPercentHeight(share: f32) => set_component_size_share(w, this.0, 1, share);
        getPercentHeight() => pin(w, this, 1).size_share;
        setStretchWidthEnabled(used: bool) => pin(w, this, 0).set_stretches(used);
        isStretchWidthEnabled() => pin(w, this, 0).stretches;
        setStretchHeightEnabled(used: bool) => pin(w, this, 1).set_stretches(used);
        isStretchHeightEnabled() => pin(w, this, 1).stretches;
    });
    api.missing(&COMPONENT, "create");
}

fn pin(w: &mut World, owner: Owner, axis: usize) -> &mut Pin {
    &mut layout_component(w, owner.0).axes[axis]
}
