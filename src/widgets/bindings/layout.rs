//! ccui.Layout, its boxes and its parameters.

use batchlab_script::convert::ret;
use batchlab_script::types::rgb;

use super::*;
use crate::arrange::{
    Arrangement, Gravity, LINEAR_PARAMETER, LayoutParameter, Margin, PARAMETER, RELATIVE_PARAMETER, arrangement,
    set_arrangement,
};
use crate::background;
use crate::background::{Background, Fill};
use crate::layout::{H_BOX, LAYOUT, Layout, RELATIVE_BOX, V_BOX, add_content, create_layout};

classed!(Layout: LAYOUT, LayoutParameter: PARAMETER);

numbered!(Fill, "integer", [Fill::None, Fill::Solid, Fill::Gradient]);
numbered!(Arrangement, "integer", {
    use Arrangement::*;
    [Absolute, Vertical, Horizontal, Relative]
});
numbered!(Gravity, "integer", {
    use Gravity::*;
    [None, Left, Top, Right, Bottom, CenterVertical, CenterHorizontal]
});

const SIDES: [&str; 4] = ["left", "top", "right", "bottom"];
const MARGIN: &str = "{left: number?, top: number?, right: number?, bottom: number?}";

arg!(Margin, MARGIN, |call, index| {
    let [left, top, right, bottom] = call.fields(index, SIDES)?;
    Some(Self { left, top, right, bottom })
});
ret!(Margin, MARGIN, |call, Margin { left, top, right, bottom }| call.push_fields(SIDES, [left, top, right, bottom]));

pub fn bind(api: &mut Api) {
    for class in [&H_BOX, &V_BOX, &RELATIVE_BOX] {
        bind!(api, class, |w, this: NodeId| {
            initWithSize(size: Size) => w.set_size(this, size.0).map(|()| true);
        });
    }
    for class in [&LAYOUT, &H_BOX, &V_BOX, &RELATIVE_BOX] {
        bind!(api, class, |w| {
            create(size: Option<Size>) => {
                let id = create_layout(w, class)?;
                w.set_size(id, size.unwrap_or_default().0).map(|()| Is::<Layout>::new(id))
            };
        });
    }
    bind_adding(api, &LAYOUT, add_content);
    bind!(api, &LAYOUT, |w, this: NodeId| {
        setClippingEnabled(enabled: bool) => w.tree.edit::<Layout>(this).clips = enabled;
        isClippingEnabled() => w.tree.get::<Layout>(this).clips;
        setClippingType(kind: i32) => w.tree.edit::<Layout>(this).uses_scissor = kind == 1;
        getClippingType() => i32::from(w.tree.get::<Layout>(this).uses_scissor);
        setLayoutType(arrangement: Arrangement) => set_arrangement(w, this, arrangement);
        getLayoutType() => arrangement(w, this);
        requestDoLayout() => w.request_refresh(this);
        forceDoLayout() => { w.request_refresh(this); w.refresh(this) };
        doLayout() => w.refresh(this);
    });
    api.inert(&LAYOUT, "setLoopFocus isLoopFocus setPassFocusToChild isPassFocusToChild");
    backgrounds(api);
    parameters(api);
}

/// Overrides `addChild`.
pub fn bind_adding(api: &mut Api, class: &'static Class, add: fn(&mut World, NodeId, NodeId, i32) -> Result) {
    bind!(api, class, |w, this: NodeId| {
        addChild(child: NodeId, localZ: Option<i32>) => add(w, this, child, localZ.unwrap_or(w.tree[child].local_z()));
        addChild(child: NodeId, localZ: i32, tag: i32) => { w.tree.set_tag(child, tag); add(w, this, child, localZ) };
        addChild(child: NodeId, localZ: i32, name: Text) => {
            w.tree.set_name(child, &name);
            add(w, this, child, localZ)
        };
    });
}

fn backgrounds(api: &mut Api) {
    bind!(api, &LAYOUT, |w, this: NodeId| {
        setBackGroundColorType(fill: Fill) => background::set_fill(w, this, fill);
        getBackGroundColorType() => background(w, this).fill;
        setBackGroundColor(color: Rgb) => background::set_color(w, this, color);
        setBackGroundColor(start: Rgb, finish: Rgb) => background::set_gradient(w, this, [start, finish]);
        getBackGroundColor() => background(w, this).color;
        getBackGroundStartColor() => background(w, this).gradient[0];
        getBackGroundEndColor() => background(w, this).gradient[1];
        setBackGroundColorOpacity(opacity: u8) => background::set_opacity(w, this, opacity);
        getBackGroundColorOpacity() => background(w, this).opacity;
        setBackGroundColorVector(direction: Vec2) => background::set_direction(w, this, direction);
        getBackGroundColorVector() => background(w, this).direction;

        setBackGroundImage(name: Text, source: Option<Source>) => match name.is_empty() {
            true => Ok(()),
            false => picture(w, &name, source).and_then(|picture| background::set_image(w, this, picture)),
        };
        removeBackGroundImage() => background::remove_image(w, this);
        getBackGroundImageTextureSize() => Size(background(w, this).image_size());
        setBackGroundImageScale9Enabled(enabled: bool) => background::set_sliced(w, this, enabled);
        isBackGroundImageScale9Enabled() => background(w, this).sliced;
        setBackGroundImageCapInsets(insets: Rect) => background::set_insets(w, this, insets);
        getBackGroundImageCapInsets() => background(w, this).insets;
        setBackGroundImageColor(color: Rgb) => background::set_image_color(w, this, color);
        getBackGroundImageColor() => rgb(background(w, this).tint);
        setBackGroundImageOpacity(opacity: u8) => background::set_image_opacity(w, this, opacity);
        getBackGroundImageOpacity() => background(w, this).tint[3];
    });
}

fn parameters(api: &mut Api) {
    for (kind, class) in [&PARAMETER, &LINEAR_PARAMETER, &RELATIVE_PARAMETER].into_iter().enumerate() {
        bind!(api, class, |w| {
            create() => LayoutParameter::new(class);
            getLayoutType() => kind;
        });
    }
    bind!(api, &PARAMETER, |w, this: Rc<LayoutParameter>| {
        setMargin(margin: Margin) => this.margin.set(margin);
        getMargin() => this.margin.get();
        clone() => Rc::new(LayoutParameter::clone(&this));
    });
    bind!(api, &LINEAR_PARAMETER, |w, this: Rc<LayoutParameter>| {
        setGravity(gravity: Gravity) => this.gravity.set(gravity);
        getGravity() => this.gravity.get();
    });
    bind!(api, &RELATIVE_PARAMETER, |w, this: Rc<LayoutParameter>| {
        setAlign(align: usize) => this.align.set(align);
        getAlign() => this.align.get();
        setRelativeName(name: String) => *this.name.borrow_mut() = name;
        getRelativeName() => String::clone(&this.name.borrow());
        setRelativeToWidgetName(name: String) => *this.sibling.borrow_mut() = name;
        getRelativeToWidgetName() => String::clone(&this.sibling.borrow());
    });
}

fn background(w: &World, id: NodeId) -> &Background {
    w.tree.get::<Layout>(id).background()
}
