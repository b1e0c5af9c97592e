//! What every node has. What only one kind has is its [`Content`], or an attachment.

use std::any::Any;
use std::cell::Cell;
use std::num::NonZeroU32;

use batchlab_assets::TextureId;
use batchlab_base::geometry::{Rect, Rgba, WHITE};
use batchlab_base::source::StackId;
use batchlab_batch::{NodeId, Program, Span};

use crate::children::Family;
use crate::sprite::Sprite;
use crate::{Callback, Canvas, Class, DEFAULT_MASK, Place, Placement};

pub const NO_TAG: i32 = -1;

/// The part of a node that draws.
pub trait Content: Any {
    /// Emits the node's own commands.
    fn draw(&self, _at: &Place, _canvas: &mut Canvas) {}

    /// Emits the commands of the node and all that is under it.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        canvas.between_children(at, |canvas| self.draw(at, canvas));
    }

    /// The textures that it keeps from being purged.
    fn textures(&self) -> Vec<TextureId> {
        Vec::new()
    }

    /// Where it keeps its program, if a script may give it another.
    fn program_mut(&mut self) -> Option<&mut Program> {
        None
    }

    /// Whether its children's commands can be rebuilt without it. Not so if it draws them itself.
    fn visits_children_plainly(&self) -> bool {
        true
    }
}

/// The attachment of a node that passes its program on to the part that draws it.
pub struct SharesProgram(pub NodeId);

/// Sprites are most of any large scene, so they are stored in place and drawn without a virtual call.
pub(crate) enum Body {
    Empty,
    Sprite(Sprite),
    Other(Box<dyn Content>),
}

/// Three cache lines. A visit reads the first two, and moving the node touches only the second.
#[repr(C, align(64))]
pub struct Node {
    pub(crate) body: Body,
    pub(crate) family: Option<Box<Family>>,
    /// The commands that the last visit of its subtree gave.
    pub(crate) commands: Cell<Span>,
    pub(crate) global_z: f32,
    pub(crate) displayed_color: Rgba,
    pub visible: bool,
    pub(crate) flags: Flags,
    pub(crate) depth: u16,
    pub(crate) camera_mask: u16,
    pub class: &'static Class,

    pub(crate) generation: u32,
    /// The tree's epoch when it was last edited.
    pub(crate) edited: u32,
    /// The engine's reference count. The node is released when it reaches zero.
    pub(crate) references: u32,
    pub placement: Placement,

    /// One above its index, so that it takes four bytes.
    parent: Option<NonZeroU32>,
    /// Its place in its parent's list.
    pub slot: u32,
    pub(crate) local_z: i32,
    pub(crate) color: Rgba,
    pub stack: StackId,
    pub(crate) keys: Option<Box<Keys>>,
    pub(crate) extras: Option<Box<Extras>>,
}

const _: () = assert!(size_of::<Node>() == 192);

/// What a node can be looked up by.
#[derive(Default)]
pub(crate) struct Keys {
    pub name: Box<str>,
    pub tag: Option<i32>,
}

/// What few nodes have.
#[derive(Default)]
pub(crate) struct Extras {
    /// Hears "enter", "exit" and the like.
    pub event_handler: Option<Callback>,
    /// Nodes that it owns and draws but that are not its children, such as a stencil.
    pub held: Vec<NodeId>,
    pub attachments: Vec<Box<dyn Any>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Flags(u16);

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Running,
    TransitionFinished,
    /// Its updates and listeners are live.
    Resumed,
    CascadesColor,
    CascadesOpacity,
    /// It is a part of its parent, hidden from the list of children.
    Inner,
    /// Some node holds it, so it may be drawn from elsewhere than its parent.
    Held,
    AwaitsRefresh,
    /// It is an inner child that stays out of the running scene, and takes no colour from its parent.
    Dormant,
    /// It takes no colour from its parent.
    OwnColor,
    /// It is being removed, and its exit handlers are running.
    Leaving,
    /// It has a [`crate::Spatial`].
    Spatial,
}

impl Flags {
    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.0 & (1 << flag as u16) != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Flag, on: bool) {
        self.0 = (self.0 & !(1 << flag as u16)) | (u16::from(on) << flag as u16);
    }
}

impl Node {
    pub(crate) fn new(class: &'static Class, body: Body, generation: u32) -> Self {
        Self {
            body,
            family: None,
            commands: Cell::default(),
            global_z: 0.0,
            displayed_color: WHITE,
            generation,
            edited: 0,
            visible: true,
            flags: Flags::default(),
            depth: 0,
            camera_mask: DEFAULT_MASK,
            placement: Placement::default(),
            parent: None,
            slot: 0,
            local_z: 0,
            color: WHITE,
            references: 1,
            stack: StackId::default(),
            class,
            keys: None,
            extras: None,
        }
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<u32> {
        self.parent.map(|above| above.get() - 1)
    }

    pub(crate) fn set_parent(&mut self, index: Option<u32>) {
        self.parent = index.and_then(|index| NonZeroU32::new(index + 1));
    }

    pub(crate) fn sprite(&self) -> Option<&Sprite> {
        if let Body::Sprite(sprite) = &self.body { Some(sprite) } else { None }
    }

    /// The cameras that draw it are those whose flag is in this.
    pub fn camera_mask(&self) -> u16 {
        self.camera_mask
    }

    pub fn name(&self) -> &str {
        self.keys.as_ref().map_or("", |keys| &keys.name)
    }

    pub fn tag(&self) -> i32 {
        self.keys.as_ref().and_then(|keys| keys.tag).unwrap_or(NO_TAG)
    }

    pub fn local_z(&self) -> i32 {
        self.local_z
    }

    pub fn global_z(&self) -> f32 {
        self.global_z
    }

    /// Its own colour and opacity.
    pub fn color(&self) -> Rgba {
        self.color
    }

    /// Its colour and opacity after its parents' have cascaded.
    #[inline]
    pub fn displayed_color(&self) -> Rgba {
        self.displayed_color
    }

    /// The vertex colour for a texture.
    #[inline]
    pub fn tint(&self, premultiplied: bool) -> Rgba {
        // As one word, the colour stays in one register.
        let color = u32::from_le_bytes(self.displayed_color);
        if premultiplied && color >> 24 != 255 { premultiply(color) } else { color }.to_le_bytes()
    }

    pub fn cascades_color(&self) -> bool {
        self.flags.has(Flag::CascadesColor)
    }

    pub fn cascades_opacity(&self) -> bool {
        self.flags.has(Flag::CascadesOpacity)
    }

    pub fn is_running(&self) -> bool {
        self.flags.has(Flag::Running)
    }

    pub fn is_paused(&self) -> bool {
        !self.flags.has(Flag::Resumed)
    }

    /// Whether it is a part of a widget or label, and not a child that a script added.
    pub fn is_inner(&self) -> bool {
        self.flags.has(Flag::Inner)
    }

    /// Whether a change affects only this node: its class has no reaction, and it has never had children.
    #[inline]
    pub fn is_plain_leaf(&self) -> bool {
        !self.class.reacts && self.family.is_none()
    }

    pub fn program_mut(&mut self) -> Option<&mut Program> {
        match &mut self.body {
            Body::Empty => None,
            Body::Sprite(sprite) => Some(&mut sprite.program),
            Body::Other(content) => content.program_mut(),
        }
    }

    pub fn has_content(&self) -> bool {
        !matches!(self.body, Body::Empty)
    }

    pub fn references(&self) -> u32 {
        self.references
    }

    /// The nodes that it owns apart from its children, such as a stencil.
    pub fn held(&self) -> &[NodeId] {
        self.extras.as_ref().map_or(&[], |extras| &extras.held)
    }

    /// In its parent's space.
    pub fn bounding_box(&self) -> Rect {
        Rect::of_size(self.placement.size()).transformed(&self.to_parent())
    }

    /// Its content or attachment of this type.
    #[inline]
    pub fn part<T: Any>(&self) -> Option<&T> {
        let content: Option<&dyn Any> = match &self.body {
            Body::Empty => None,
            Body::Sprite(sprite) => Some(sprite),
            Body::Other(content) => Some(&**content),
        };
        content.and_then(<dyn Any>::downcast_ref).or_else(|| self.attached())
    }

    #[inline]
    pub(crate) fn attached<T: Any>(&self) -> Option<&T> {
        self.extras.as_ref()?.attachments.iter().find_map(|part| part.downcast_ref())
    }

    #[inline]
    pub fn part_mut<T: Any>(&mut self) -> Option<&mut T> {
        let content: Option<&mut dyn Any> = match &mut self.body {
            Body::Empty => None,
            Body::Sprite(sprite) => Some(sprite),
            Body::Other(content) => Some(&mut **content),
        };
        let content = content.and_then(<dyn Any>::downcast_mut);
        content.or_else(|| self.extras.as_mut()?.attachments.iter_mut().find_map(|part| part.downcast_mut()))
    }

    /// Gives it state beyond its content, as a subclass's fields would. It holds one attachment of a type.
    pub fn attach<T: Any>(&mut self, part: T) {
        match self.part_mut() {
            Some(existing) => *existing = part,
            None => self.extras().attachments.push(Box::new(part)),
        }
    }

    /// Its attachment of this type, made on first use.
    pub fn attachment<T: Any + Default>(&mut self) -> &mut T {
        if self.part::<T>().is_none() {
            self.attach(T::default());
        }
        self.part_mut().expect("it was just attached")
    }

    pub fn set_event_handler(&mut self, handler: Option<Callback>) {
        self.extras().event_handler = handler;
    }

    pub(crate) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

#[inline(never)]
fn premultiply(color: u32) -> u32 {
    let [red, green, blue, alpha] = color.to_le_bytes();
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * (f32::from(alpha) / 255.0)) as u8);
    u32::from_le_bytes([red, green, blue, alpha])
}
