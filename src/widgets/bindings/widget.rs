//! cc.ProtectedNode, ccui.Widget and ccui.Helper.

use batchlab_scene::events::{Phase, Touch};

use super::*;
use crate::arrange::LayoutParameter;
use crate::clone::clone_widget;
use crate::component::apply_layout_components;
use crate::parts::{add_loose_part, remove_loose_part};
use crate::sizing::{follow_parent, set_ignores_size, set_position_share, set_size_share};
use crate::skin::restrict_insets;
use crate::touch::{hits_widget, is_unclipped, pass_touch_up, set_touch_enabled};
use crate::widget::{
    Look, PROTECTED_NODE, WIDGET, Widget, create_widget, seek_widget, set_widget_bright, set_widget_enabled,
    set_widget_highlighted, set_widget_look, widget, widget_parent, widget_renderer,
};

static HELPER: Class = Class::namespace("ccui.Helper");

classed!(Widget: WIDGET);

pub fn bind(api: &mut Api) {
    bind!(api, &PROTECTED_NODE, |w| {
        create() => w.create_empty(&PROTECTED_NODE);
    });
    bind!(api, &PROTECTED_NODE, |w, this: NodeId| {
        addProtectedChild(child: NodeId, localZ: Option<i32>, tag: Option<i32>) => {
            w.tree.set_tag(child, tag.unwrap_or(w.tree[child].tag()));
            add_loose_part(w, this, child, localZ.unwrap_or(w.tree[child].local_z()))
        };
        removeProtectedChild(child: NodeId, cleanup: Option<bool>) =>
            remove_loose_part(w, this, child, cleanup.unwrap_or(true));
        getProtectedChildByTag(tag: i32) => w.tree.inner_children(this).find(|&part| w.tree[part].tag() == tag);
        removeProtectedChildByTag(tag: i32, cleanup: Option<bool>) => {
            let part = w.tree.inner_children(this).find(|&part| w.tree[part].tag() == tag);
            part.map_or(Ok(()), |part| remove_loose_part(w, this, part, cleanup.unwrap_or(true)))
        };
        removeAllProtectedChildren() => remove_parts(w, this, true);
        removeAllProtectedChildrenWithCleanup(cleanup: bool) => remove_parts(w, this, cleanup);
        disableCascadeColor() => w.inherit_color_from(this, [255; 3]);
        disableCascadeOpacity() => w.inherit_opacity_from(this, 255);
        reorderProtectedChild(child: NodeId, localZ: i32) => w.tree.reorder(child, localZ);
    });
    bind!(api, &WIDGET, |w| {
        create() => create_widget(w).map(Is::<Widget>::new);
    });
    bind!(api, &WIDGET, |w, this: NodeId| {
        clone() => clone_widget(w, this).map(Is::<Widget>::new);
        getWidgetParent() => widget_parent(w, this).map(Is::<Widget>::new);
        getVirtualRenderer() => widget_renderer(w, this);
        setEnabled(enabled: bool) => set_widget_enabled(w, this, enabled);
        isEnabled() => widget(w, this).is_enabled();
        setBright(bright: bool) => set_widget_bright(w, this, bright);
        isBright() => widget(w, this).is_bright();
        setBrightStyle(style: i32) => match style {
            ..0 => Ok(()),
            0 => set_widget_look(w, this, Look::Normal),
            _ => set_widget_look(w, this, Look::Pressed),
        };
        setHighlighted(highlighted: bool) => set_widget_highlighted(w, this, highlighted);
        isHighlighted() => widget(w, this).is_highlighted();
        setActionTag(tag: i32) => edit(w, this).action_tag = tag;
        getActionTag() => widget(w, this).action_tag;
        setCallbackName(name: String) => edit(w, this).callback_name = name;
        getCallbackName() => widget(w, this).callback_name.clone();
        setCallbackType(kind: String) => edit(w, this).callback_type = kind;
        getCallbackType() => widget(w, this).callback_type.clone();
    });
    api.inert(&WIDGET, "setFocused isFocused setFocusEnabled isFocusEnabled requestFocus enableDpadNavigation");
    api.inert(&WIDGET, "findNextFocusedWidget getCurrentFocusedWidget dispatchFocusEvent onFocusChange");
    touches(api);
    placement(api);
    helper(api);
}

fn touches(api: &mut Api) {
    bind!(api, &WIDGET, |w, this: NodeId| {
        setTouchEnabled(enabled: bool) => set_touch_enabled(w, this, enabled);
        isTouchEnabled() => widget(w, this).listener().is_some();
        setSwallowTouches(swallows: bool) =>
            widget(w, this).listener().into_iter().for_each(|listener| listener.swallows.set(swallows));
        isSwallowTouches() => widget(w, this).listener().is_some_and(|listener| listener.swallows.get());
        setPropagateTouchEvents(propagates: bool) => edit(w, this).propagates_touches = propagates;
        isPropagateTouchEvents() => widget(w, this).propagates_touches;
        addTouchEventListener(listener: Callback) => edit(w, this).on_touch = Some(listener);
        addClickEventListener(listener: Callback) => edit(w, this).on_click = Some(listener);
        getTouchBeganPosition() => widget(w, this).touched_at[0];
        getTouchMovePosition() => widget(w, this).touched_at[1];
        getTouchEndPosition() => widget(w, this).touched_at[2];
        interceptTouchEvent(phase: usize, sender: Is<Widget>, touch: Rc<Touch>) =>
            widget(w, this).kind.intercept(w, this, sender.0, phase_numbered(phase)?, &touch);
        propagateTouchEvent(phase: usize, sender: Is<Widget>, touch: Rc<Touch>) =>
            pass_touch_up(w, this, sender.0, phase_numbered(phase)?, &touch);
        hitTest(point: Vec2, camera: Value, hitPoint: Value) => hits_widget(w, this, point);
        isClippingParentContainsPoint(point: Vec2) => is_unclipped(w, this, point);
    });
}

fn placement(api: &mut Api) {
    bind!(api, &WIDGET, |w, this: NodeId| {
        // A widget's size is always current, so these do not run its layout. A loop might otherwise redo that on every
        // iteration.
        getContentSize() => Size(w.tree[this].placement.size());
        getBoundingBox() => w.tree[this].bounding_box();
        getLayoutSize() => Size(w.tree[this].placement.size());
        getCustomSize() => Size(widget(w, this).custom_size());
        getVirtualRendererSize() => Size(widget(w, this).natural_size().unwrap_or(w.tree[this].placement.size()));
        ignoreContentAdaptWithSize(ignores: bool) => set_ignores_size(w, this, ignores);
        isIgnoreContentAdaptWithSize() => widget(w, this).ignores_size();
        setUnifySizeEnabled(unified: bool) => w.tree.state::<Widget>(this).unified = unified;
        isUnifySizeEnabled() => widget(w, this).unified;
        getLeftBoundary() => w.tree[this].bounding_box().origin.x;
        getBottomBoundary() => w.tree[this].bounding_box().origin.y;
        getRightBoundary() => w.tree[this].bounding_box().max().x;
        getTopBoundary() => w.tree[this].bounding_box().max().y;
        getWorldPosition() => w.tree.to_world(this).transform_point2(w.tree[this].placement.anchor_in_points());

        setSizeType(kind: i32) => edit(w, this).size_share.leads = kind == 1;
        getSizeType() => i32::from(widget(w, this).size_share.leads);
        setSizePercent(share: Vec2) => set_size_share(w, this, share);
        getSizePercent() => widget(w, this).size_share.value;
        setPositionType(kind: i32) => edit(w, this).position_share.leads = kind == 1;
        getPositionType() => i32::from(widget(w, this).position_share.leads);
        setPositionPercent(share: Vec2) => set_position_share(w, this, share);
        getPositionPercent() => widget(w, this).position_share.value;
        updateSizeAndPosition() => follow_parent(w, this);
        setLayoutComponentEnabled(enabled: bool) => edit(w, this).uses_component = enabled;
        isLayoutComponentEnabled() => widget(w, this).uses_component;
        setLayoutParameter(parameter: Rc<LayoutParameter>) => edit(w, this).parameter = Some(parameter);
        getLayoutParameter(kind: Option<i32>) => widget(w, this).parameter.clone();

        setFlippedX(flipped: bool) => w.tree[this].placement.set_mirrored(0, flipped);
        isFlippedX() => w.tree[this].placement.mirrored()[0];
        setFlippedY(flipped: bool) => w.tree[this].placement.set_mirrored(1, flipped);
        isFlippedY() => w.tree[this].placement.mirrored()[1];
    });
}

fn helper(api: &mut Api) {
    bind!(api, &HELPER, |w| {
        seekWidgetByName(root: Option<NodeId>, name: Text) => seek(w, root, |node| w.tree[node].name() == name);
        seekWidgetByTag(root: Option<NodeId>, tag: i32) => seek(w, root, |node| w.tree[node].tag() == tag);
        seekActionWidgetByActionTag(root: Option<Is<Widget>>, tag: i32) =>
            seek(w, root.map(|root| root.0), |node| widget(w, node).action_tag == tag);
        doLayout(root: NodeId) => apply_layout_components(w, root);
        restrictCapInsetRect(insets: Rect, size: Size) => restrict_insets(insets, size.0);
        getSubStringOfUTF8String(text: Text, start: usize, length: usize) =>
            text.chars().skip(start).take(length).collect::<String>();
        convertBoundingBoxToScreen(node: NodeId) => {
            let area = Rect::of_size(w.measured(node)?.placement.size());
            let area = area.transformed(&(w.view.to_pixels() * w.tree.to_world(node)));
            Rect { origin: area.origin.with_y(w.view.frame_size().y as f32 - area.max().y), ..area }
        };
    });
    api.missing(&HELPER, "changeLayoutSystemActiveState");
}

pub fn edit(w: &mut World, id: NodeId) -> &mut Widget {
    w.tree.state(id)
}

fn remove_parts(w: &mut World, id: NodeId, cleanup: bool) -> Result {
    let parts: Vec<_> = w.tree.inner_children(id).collect();
    parts.into_iter().try_for_each(|part| remove_loose_part(w, id, part, cleanup))
}

fn phase_numbered(number: usize) -> Result<Phase> {
    Phase::ALL.get(number).copied().ok_or_else(|| Error::new(format!("{number} is not a ccui.TouchEventType")))
}

fn seek(w: &World, root: Option<NodeId>, fits: impl Fn(NodeId) -> bool) -> Option<Is<Widget>> {
    seek_widget(w, root?, &fits).map(Is::new)
}
