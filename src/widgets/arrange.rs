//! How a layout places its widgets: in a column, in a row, or each against the layout or a sibling.

use std::cell::{Cell, RefCell};

use batchlab_scene::{Object, REF};
use rustc_hash::FxHashMap;

use crate::layout::Layout;
use crate::prelude::*;
use crate::widget::{container_of, widget_children};

pub static PARAMETER: Class = Class::new("ccui.LayoutParameter", &REF);
pub static LINEAR_PARAMETER: Class = Class::new("ccui.LinearLayoutParameter", &PARAMETER);
pub static RELATIVE_PARAMETER: Class = Class::new("ccui.RelativeLayoutParameter", &PARAMETER);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    #[default]
    Absolute,
    Vertical,
    Horizontal,
    Relative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margin {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// Where a widget sits across a column or a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gravity {
    #[default]
    None,
    Left,
    Top,
    Right,
    Bottom,
    CenterVertical,
    CenterHorizontal,
}

/// Where a widget sits along one axis of another rectangle, from the left or the bottom.
#[derive(Clone, Copy)]
enum Side {
    Before,
    Start,
    Center,
    End,
    After,
}

/// The X and Y of each `ccui.RelativeAlign`: none, nine in the parent, and three on each side of a sibling.
#[rustfmt::skip]
const ALIGNMENTS: [[Side; 2]; 22] = {
    use Side::*;
    [
        [Start, End],
        [Start, End], [Center, End], [End, End],
        [Start, Center], [Center, Center], [End, Center],
        [Start, Start], [Center, Start], [End, Start],
        [Start, After], [Center, After], [End, After],
        [Before, End], [Before, Center], [Before, Start],
        [After, End], [After, Center], [After, Start],
        [Start, Before], [Center, Before], [End, Before],
    ]
};
const FIRST_BESIDE_SIBLING: usize = 10;

#[derive(Clone)]
pub struct LayoutParameter {
    class: &'static Class,
    pub margin: Cell<Margin>,
    pub gravity: Cell<Gravity>,
    /// A value of `ccui.RelativeAlign`.
    pub align: Cell<usize>,
    /// What its siblings call it.
    pub name: RefCell<String>,
    /// The name of the sibling that it is placed against.
    pub sibling: RefCell<String>,
}

impl LayoutParameter {
    /// `class` is [`PARAMETER`] or a subclass.
    pub fn new(class: &'static Class) -> Rc<Self> {
        let (margin, gravity, align, name, sibling) = Default::default();
        Rc::new(Self { class, margin, gravity, align, name, sibling })
    }
}

impl Object for LayoutParameter {
    fn class(&self) -> &'static Class {
        self.class
    }
}

type Member = (NodeId, Rc<LayoutParameter>);

/// A scroll view's is that of its container.
pub fn arrangement(world: &World, id: NodeId) -> Arrangement {
    world.tree.get::<Layout>(container_of(world, id)).arrangement
}

pub fn set_arrangement(world: &mut World, id: NodeId, arrangement: Arrangement) {
    let id = container_of(world, id);
    world.tree.state::<Layout>(id).arrangement = arrangement;
    widget_children(world, id).into_iter().for_each(|child| supply_parameter(world, id, child));
    world.request_refresh(id);
}

/// Gives a widget the kind of parameter that its layout reads, if it has none.
pub(crate) fn supply_parameter(world: &mut World, layout: NodeId, child: NodeId) {
    let Some(class) = parameter_class(world, layout) else { return };
    if let Some(widget) = world.tree.try_state::<Widget>(child)
        && !widget.parameter.as_ref().is_some_and(|parameter| parameter.class.is(class))
    {
        widget.parameter = Some(LayoutParameter::new(class));
    }
}

pub(crate) fn arrange(world: &mut World, id: NodeId) {
    let Some(class) = parameter_class(world, id) else { return };
    world.tree.sort_children();
    let member = |child: NodeId| Some((child, world.tree[child].part::<Widget>()?.parameter.clone()?));
    let members: Vec<_> = world.tree.children(id).filter_map(member).filter(|(_, of)| of.class.is(class)).collect();
    let room = size_of(world, id);
    match world.tree.get::<Layout>(id).arrangement {
        Arrangement::Relative => arrange_relatively(world, room, &members),
        arrangement => line_up(world, room, &members, arrangement == Arrangement::Vertical),
    }
}

fn parameter_class(world: &World, layout: NodeId) -> Option<&'static Class> {
    match world.tree.get::<Layout>(layout).arrangement {
        Arrangement::Absolute => None,
        Arrangement::Vertical | Arrangement::Horizontal => Some(&LINEAR_PARAMETER),
        Arrangement::Relative => Some(&RELATIVE_PARAMETER),
    }
}

fn line_up(world: &mut World, room: Vec2, members: &[Member], vertical: bool) {
    // How far along the line has come, from the top left.
    let mut reached = 0.0;
    for (id, parameter) in members {
        let (margin, size) = (parameter.margin.get(), world.tree[*id].bounding_box().size);
        let spare = room - size;
        let across = match (vertical, parameter.gravity.get()) {
            (true, Gravity::Right) | (false, Gravity::Bottom) => spare,
            (true, Gravity::CenterHorizontal) | (false, Gravity::CenterVertical) => spare / 2.0,
            _ => Vec2::ZERO,
        };
        let offset = if vertical { across.with_y(reached) } else { across.with_x(reached) };
        let offset = offset + vec2(margin.left, margin.top);
        put_corner(world, *id, vec2(offset.x, spare.y - offset.y), size);
        reached = if vertical { offset.y + size.y + margin.bottom } else { offset.x + size.x + margin.right };
    }
}

/// Places each widget after the sibling that it refers to. Widgets that refer to each other in a cycle stay where they
/// are.
fn arrange_relatively(world: &mut World, room: Vec2, members: &[Member]) {
    let named: FxHashMap<_, _> = members.iter().rev().map(|(id, of)| (of.name.borrow().clone(), *id)).collect();
    let mut waiting = FxHashMap::<NodeId, Vec<&Member>>::default();
    let mut ready = Vec::new();
    for member @ (_, parameter) in members {
        let sibling = parameter.sibling.borrow();
        match named.get(&*sibling).filter(|_| !sibling.is_empty()) {
            _ if parameter.align.get() < FIRST_BESIDE_SIBLING => ready.push((member, Some(Rect::of_size(room)))),
            Some(sibling) => waiting.entry(*sibling).or_default().push(member),
            None => ready.push((member, None)),
        }
    }
    while let Some(((id, parameter), against)) = ready.pop() {
        align(world, *id, parameter, against);
        let placed = Some(world.tree[*id].bounding_box());
        ready.extend(waiting.remove(id).into_iter().flatten().map(|member| (member, placed)));
    }
}

fn align(world: &mut World, id: NodeId, parameter: &LayoutParameter, against: Option<Rect>) {
    let (margin, size) = (parameter.margin.get(), world.tree[id].bounding_box().size);
    let (forward, backward) = (vec2(margin.left, margin.bottom), -vec2(margin.right, margin.top));
    let sides = ALIGNMENTS.get(parameter.align.get()).unwrap_or(&ALIGNMENTS[0]);
    let corner = [0, 1].map(|axis| {
        let (theirs, ours, margin) = match sides[axis] {
            Side::Before => (0.0, 1.0, backward),
            Side::Start => (0.0, 0.0, forward),
            Side::Center => (0.5, 0.5, Vec2::ZERO),
            Side::End => (1.0, 1.0, backward),
            Side::After => (1.0, 0.0, forward),
        };
        // Without its sibling, its anchor goes to the layout's origin.
        let at_origin = -size * world.tree[id].placement.anchor();
        (against.map_or(at_origin, |other| other.origin + other.size * theirs - size * ours) + margin)[axis]
    });
    put_corner(world, id, corner.into(), size);
}

fn put_corner(world: &mut World, id: NodeId, corner: Vec2, size: Vec2) {
    move_to(world, id, corner + size * world.tree[id].placement.anchor());
}
