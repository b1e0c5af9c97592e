//! How the engine calls back into a script without knowing its language.

use std::any::Any;
use std::rc::Rc;

use batchlab_base::error::Result;

use crate::components::Component;
use crate::{Class, NodeId, World};

/// An engine object that is not a node. It lives for as long as anything refers to it.
pub trait Object: Any {
    fn class(&self) -> &'static Class;

    /// Objects with one identity are equal to a script.
    fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Called when it gains or loses a reference that the engine would count.
    fn set_held(&self, _held: bool) {}

    /// Its part as a component, if its class descends from cc.Component.
    fn component(&self) -> Option<&Component> {
        None
    }
}

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    Node(NodeId),
    Object(Rc<dyn Object>),
    List(Vec<Value>),
    Record(Vec<(Rc<str>, Value)>),
    /// A script's own value, which the engine only hands back.
    Opaque(Rc<dyn Any>),
}

impl Value {
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    pub fn object<T: Object>(&self) -> Option<Rc<T>> {
        if let Self::Object(object) = self { (object.clone() as Rc<dyn Any>).downcast().ok() } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

/// The first two results of a callback. The engine never asks for more.
pub type Returned = [Value; 2];

type Function = dyn Fn(&mut World, &[Value]) -> Result<Returned>;

/// It may do anything to the world, so a caller must expect nodes to have moved or died when it returns.
#[derive(Clone)]
pub struct Callback(Rc<Function>);

impl Callback {
    pub fn new(function: impl Fn(&mut World, &[Value]) -> Result<Returned> + 'static) -> Self {
        Self(Rc::new(function))
    }

    pub fn call(&self, world: &mut World, arguments: &[Value]) -> Result<Returned> {
        self.0(world, arguments)
    }

    /// Calls it for its effect alone.
    pub fn run(&self, world: &mut World, arguments: &[Value]) -> Result {
        self.call(world, arguments).map(drop)
    }
}
