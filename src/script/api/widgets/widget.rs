//! cc.ProtectedNode, ccui.Widget and ccui.Helper.

use super::*;
use crate::scene::widgets::arrange::LayoutParameter;
use crate::scene::widgets::clone::clone_widget;
use crate::scene::widgets::skin::restrict_insets;
use crate::scene::widgets::widget::{Look, PROTECTED_NODE, WIDGET, Widget};

static HELPER: Class = Class::namespace("ccui.Helper");

classed!(Widget: WIDGET);

pub fn bind(api: &mut Api) {
    bind!(api, &PROTECTED_NODE, |w| {
        create() => w.create_empty(&PROTECTED_NODE);
    });
    bind!(api, &PROTECTED_NODE, |w, this: NodeId| {
        addProtectedChild(child: NodeId, localZ: Option<i32>, tag: Option<i32>) => {
            w.tree.set_tag(child, tag.unwrap_or(w.tree[child].tag()));
            w.add_loose_part(this, child, localZ.unwrap_or(w.tree[child].local_z()))
        };
        removeProtectedChild(child: NodeId, cleanup: Option<bool>) =>
            w.remove_loose_part(this, child, cleanup.unwrap_or(true));
        getProtectedChildByTag(tag: i32) => w.tree.inner_children(this).find(|&part| w.tree[part].tag() == tag);
    });
    api.missing(&PROTECTED_NODE, "removeProtectedChildByTag removeAllProtectedChildren");
    bind!(api, &WIDGET, |w| {
        create() => w.create_widget().map(Is::<Widget>::new);
    });
    bind!(api, &WIDGET, |w, this: NodeId| {
        clone() => clone_widget(w, this).map(Is::<Widget>::new);
        getWidgetParent() => w.widget_parent(this).map(Is::<Widget>::new);
        getVirtualRenderer() => w.widget_renderer(this);
        setEnabled(enabled: bool) => w.set_widget_enabled(this, enabled);
        isEnabled() => w.widget(this).is_enabled();
        setBright(bright: bool) => w.set_widget_bright(this, bright);
        isBright() => w.widget(this).is_bright();
        setBrightStyle(style: i32) => match style {
            ..0 => Ok(()),
            0 => w.set_widget_look(this, Look::Normal),
            _ => w.set_widget_look(this, Look::Pressed),
        };
        setHighlighted(highlighted: bool) => w.set_widget_highlighted(this, highlighted);
        isHighlighted() => w.widget(this).is_highlighted();
        setActionTag(tag: i32) => edit(w, this).action_tag = tag;
        getActionTag() => w.widget(this).action_tag;
        setCallbackName(name: String) => edit(w, this).callback_name = name;
        getCallbackName() => w.widget(this).callback_name.clone();
        setCallbackType(kind: String) => edit(w, this).callback_type = kind;
        getCallbackType() => w.widget(this).callback_type.clone();
    });
    api.inert(&WIDGET, "setFocused isFocused setFocusEnabled isFocusEnabled requestFocus enableDpadNavigation");
    api.missing(&WIDGET, "setUnifySizeEnabled interceptTouchEvent propagateTouchEvent findNextFocusedWidget");
    touches(api);
    placement(api);
    helper(api);
}

fn touches(api: &mut Api) {
    bind!(api, &WIDGET, |w, this: NodeId| {
        setTouchEnabled(enabled: bool) => w.set_touch_enabled(this, enabled);
        isTouchEnabled() => w.widget(this).listener().is_some();
        setSwallowTouches(swallows: bool) =>
            w.widget(this).listener().into_iter().for_each(|listener| listener.swallows.set(swallows));
        isSwallowTouches() => w.widget(this).listener().is_some_and(|listener| listener.swallows.get());
        setPropagateTouchEvents(propagates: bool) => edit(w, this).propagates_touches = propagates;
        isPropagateTouchEvents() => w.widget(this).propagates_touches;
        addTouchEventListener(listener: Callback) => edit(w, this).on_touch = Some(listener);
        addClickEventListener(listener: Callback) => edit(w, this).on_click = Some(listener);
        getTouchBeganPosition() => w.widget(this).touched_at[0];
        getTouchMovePosition() => w.widget(this).touched_at[1];
        getTouchEndPosition() => w.widget(this).touched_at[2];
        hitTest(point: Vec2, camera: Value, hitPoint: Value) => w.hits_widget(this, point);
        isClippingParentContainsPoint(point: Vec2) => w.is_unclipped(this, point);
    });
}

fn placement(api: &mut Api) {
    bind!(api, &WIDGET, |w, this: NodeId| {
        // A widget's size is always current, so these put off its layout, which a loop might otherwise redo on each
        // turn.
        getContentSize() => Size(w.tree[this].placement.size());
        getBoundingBox() => w.tree[this].bounding_box();
        getLayoutSize() => Size(w.tree[this].placement.size());
        getCustomSize() => Size(w.widget(this).custom_size());
        getVirtualRendererSize() => Size(w.widget(this).natural_size().unwrap_or(w.tree[this].placement.size()));
        ignoreContentAdaptWithSize(ignores: bool) => w.set_ignores_size(this, ignores);
        isIgnoreContentAdaptWithSize() => w.widget(this).ignores_size();
        isUnifySizeEnabled() => false;
        getLeftBoundary() => w.tree[this].bounding_box().origin.x;
        getBottomBoundary() => w.tree[this].bounding_box().origin.y;
        getRightBoundary() => w.tree[this].bounding_box().max().x;
        getTopBoundary() => w.tree[this].bounding_box().max().y;
        getWorldPosition() => w.tree.to_world(this).transform_point2(w.tree[this].placement.anchor_in_points());

        setSizeType(kind: i32) => edit(w, this).size_share.leads = kind == 1;
        getSizeType() => i32::from(w.widget(this).size_share.leads);
        setSizePercent(share: Vec2) => w.set_size_share(this, share);
        getSizePercent() => w.widget(this).size_share.value;
        setPositionType(kind: i32) => edit(w, this).position_share.leads = kind == 1;
        getPositionType() => i32::from(w.widget(this).position_share.leads);
        setPositionPercent(share: Vec2) => w.set_position_share(this, share);
        getPositionPercent() => w.widget(this).position_share.value;
        updateSizeAndPosition() => w.follow_parent(this);
        setLayoutComponentEnabled(enabled: bool) => edit(w, this).uses_component = enabled;
        isLayoutComponentEnabled() => w.widget(this).uses_component;
        setLayoutParameter(parameter: Rc<LayoutParameter>) => edit(w, this).parameter = Some(parameter);
        getLayoutParameter(kind: Option<i32>) => w.widget(this).parameter.clone();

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
            seek(w, root.map(|root| root.0), |node| w.widget(node).action_tag == tag);
        doLayout(root: NodeId) => w.apply_layout_components(root);
        restrictCapInsetRect(insets: Rect, size: Size) => restrict_insets(insets, size.0);
        getSubStringOfUTF8String(text: Text, start: usize, length: usize) =>
            text.chars().skip(start).take(length).collect::<String>();
    });
    api.missing(&HELPER, "changeLayoutSystemActiveState convertBoundingBoxToScreen");
}

pub fn edit(w: &mut World, id: NodeId) -> &mut Widget {
    w.state(id)
}

fn seek(w: &World, root: Option<NodeId>, fits: impl Fn(NodeId) -> bool) -> Option<Is<Widget>> {
    w.seek_widget(root?, &fits).map(Is::new)
}
