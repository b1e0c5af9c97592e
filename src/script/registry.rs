//! The table of every bound class and method. It installs them in Lua, picks overloads, words the argument errors,
//! and is the source of the editor definitions and the API reference.

use std::ffi::c_int;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_base::source::Setter;
use batchlab_scene::{Class, NodeId, SpriteFrame};
use rustc_hash::FxHashMap;

use crate::chunks::with_missing_file;
use crate::convert::{Arg, Ret, Single, Text};
use crate::raw::{Binding, Call, Hot, Kind};
use crate::types::Rgb;

/// Binds methods, a line each: `name(parameters) => expression;`. A name may repeat, for overloads, and the first that
/// fits is taken. The expression may use `?` and may give a `Result`. `w` is the world.
///
/// With `|w, this: Type|` the object comes first. With `|w|`, the class or the singleton before the colon is ignored.
#[macro_export]
macro_rules! bind {
    ($api:expr, $class:expr, |$w:ident, $this:ident: $receiver:ty|
     { $($name:ident $parameters:tt => $body:expr;)* }) => {
        $($crate::registry::bind!(@one $api, $class, stringify!($name), $parameters, $body, call, 2,
            |$w| call.world, let $this: $receiver = $crate::registry::receiver(call, $class)?;);)*
    };
    ($api:expr, $class:expr, |$w:ident| { $($name:ident $parameters:tt => $body:expr;)* }) => {
        $($crate::registry::bind!(@one $api, $class, stringify!($name), $parameters, $body, call, 2,
            |$w| call.world, $crate::registry::expect_colon(call)?;);)*
    };
    // Functions that are called with a dot. They get the whole `Call`.
    ($api:expr, $class:expr, plain |$context:ident| { $($name:ident $parameters:tt => $body:expr;)* }) => {
        $($crate::registry::bind!(@one $api, $class, stringify!($name), $parameters, $body, call, 1,
            |$context| call,);)*
    };
    (@one $api:expr, $class:expr, $name:expr, ($($parameter:ident: $type:ty),*), $body:expr, $call:ident,
     $first:literal, |$context:ident| $source:expr, $($prologue:tt)*) => {
        $api.add(
            $class,
            $name,
            $first == 2,
            const { &[$((stringify!($parameter), <$type as $crate::convert::Arg>::lua_type)),*] },
            #[allow(non_snake_case, unused_variables, unused_mut)]
            #[allow(clippy::redundant_closure_call, clippy::unit_arg, clippy::needless_question_mark)]
            move |$call| {
                $($prologue)*
                let mut next = $first;
                $(let $parameter: $type = $crate::registry::argument($call, &mut next)?;)*
                $crate::registry::expect_end($call, next)?;
                let $context = &mut *$source;
                Ok($body)
            },
        )
    };
}
pub use bind;

/// A LuaLS type.
pub type TypeName = fn() -> String;
type Body = dyn Fn(&mut Call) -> Result<c_int, Fault> + Send + Sync;

#[derive(Default)]
pub struct Api {
    pub classes: Vec<BoundClass>,
    /// Each class's place in `classes`, by its name.
    places: FxHashMap<&'static str, usize>,
}

pub struct BoundClass {
    pub class: &'static Class,
    pub methods: Vec<Method>,
    /// What a method that is not listed does, if the class has any.
    pub others: Option<Support>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Works,
    /// It cannot change what is drawn. It does nothing, and the report lists it.
    Inert,
    /// It stops the scene.
    Missing,
}

pub struct Method {
    pub class: &'static Class,
    pub name: &'static str,
    pub support: Support,
    pub takes_colon: bool,
    pub overloads: Vec<Overload>,
    pub hot: Option<Hot>,
    setter: Option<Setter>,
}

#[derive(Clone)]
pub struct Overload {
    pub parameters: &'static [(&'static str, TypeName)],
    pub returns: TypeName,
    body: Arc<Body>,
}

pub enum Fault {
    /// This overload does not fit, from the argument at this index on.
    Mismatch(c_int, TypeName),
    Error(Error),
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl Api {
    /// Makes a class and its ancestors known to Lua, even if they have no methods of their own.
    pub fn class(&mut self, class: &'static Class) -> &mut BoundClass {
        let place = self.places.get(class.name).copied().unwrap_or_else(|| {
            class.parent.map(|parent| self.class(parent));
            self.places.insert(class.name, self.classes.len());
            self.classes.push(BoundClass { class, methods: Vec::new(), others: None });
            self.classes.len() - 1
        });
        assert!(std::ptr::eq(self.classes[place].class, class), "two classes are called {}", class.name);
        &mut self.classes[place]
    }

    pub fn class_named(&self, name: &str) -> Option<&'static Class> {
        self.places.get(name).map(|&place| self.classes[place].class)
    }

    pub fn add<R: Ret>(
        &mut self,
        class: &'static Class,
        name: &'static str,
        takes_colon: bool,
        parameters: &'static [(&'static str, TypeName)],
        body: impl Fn(&mut Call) -> Result<R, Fault> + Send + Sync + 'static,
    ) {
        let body = Arc::new(move |call: &mut Call| Ok(body(call)?.push(call)?));
        self.method(class, name, Support::Works, takes_colon).overloads.push(Overload {
            parameters,
            returns: R::lua_type,
            body,
        });
    }

    /// Gives another name to the overload of a method that needs no arguments. Says whether there is one.
    pub fn alias_without_arguments(&mut self, class: &'static Class, name: &str, alias: &'static str) -> bool {
        let is_optional = |(_, kind): &(&str, TypeName)| kind().ends_with(['?', '.']);
        let methods = self.class(class).methods.iter().filter(|it| it.name == name && it.support == Support::Works);
        let overload = methods.flat_map(|it| &it.overloads).find(|it| it.parameters.iter().all(is_optional)).cloned();
        overload.map(|overload| self.method(class, alias, Support::Works, true).overloads.push(overload)).is_some()
    }

    /// Binds an `init` method that takes a constructor's arguments. `adopt` finds its own object at index 1 of the
    /// stack, and the one that the constructor made on top.
    pub fn init_like(
        &mut self,
        class: &'static Class,
        constructor: &str,
        name: &'static str,
        adopt: fn(&mut Call) -> Result,
    ) {
        let methods =
            self.class(class).methods.iter().filter(|it| it.name == constructor && it.support == Support::Works);
        for Overload { parameters, body, .. } in methods.flat_map(|it| it.overloads.clone()).collect::<Vec<_>>() {
            self.add(class, name, true, parameters, move |call| {
                body(call)?;
                Ok(adopt(call).map(|()| true))
            });
        }
    }

    /// Binds a setter that scripts call for thousands of nodes a frame.
    pub fn hot(&mut self, class: &'static Class, name: &'static str, hot: Hot) {
        macro_rules! ordinary {
            (|$w:ident, $this:ident| $parameters:tt => $body:expr) => {
                bind!(@one self, class, name, $parameters, $body, call, 2,
                    |$w| call.world, let $this: NodeId = receiver(call, class)?;)
            };
        }
        match hot {
            Hot::Number(set) => ordinary!(|w, this| (value: Single) => set(w, this, value.0)),
            Hot::Flag(set) => ordinary!(|w, this| (value: bool) => set(w, this, value)),
            Hot::Opacity(set) => ordinary!(|w, this| (opacity: u8) => set(w, this, opacity)),
            Hot::Color(set) => ordinary!(|w, this| (color: Rgb) => set(w, this, color)),
            Hot::Frame(set) => ordinary!(|w, this| (frame: Rc<SpriteFrame>) => set(w, this, frame)),
            Hot::Text(set) => ordinary!(|w, this| (text: Text) => set(w, this, &text)),
            Hot::Pair(set) => {
                ordinary!(|w, this| (x: f32, y: f32) => set(w, this, Vec2::new(x, y)));
                ordinary!(|w, this| (position: Vec2) => set(w, this, position));
            }
        }
        self.method(class, name, Support::Works, true).hot = Some(hot);
    }

    /// Lists methods that cannot change what is drawn. `names` is separated by spaces.
    pub fn inert(&mut self, class: &'static Class, names: &'static str) {
        names.split_whitespace().for_each(|name| _ = self.method(class, name, Support::Inert, true));
    }

    /// Lists methods that the engine has and batchlab lacks.
    pub fn missing(&mut self, class: &'static Class, names: &'static str) {
        names.split_whitespace().for_each(|name| _ = self.method(class, name, Support::Missing, true));
    }

    fn method(
        &mut self,
        class: &'static Class,
        name: &'static str,
        support: Support,
        takes_colon: bool,
    ) -> &mut Method {
        let methods = &mut self.class(class).methods;
        let place = methods.iter().rposition(|method| method.name == name).unwrap_or_else(|| {
            let setter = match name {
                "setBlendFunc" | "setBlendAdditive" => Some(Setter::Blend),
                "setGLProgram" | "setGLProgramState" | "setProgramState" => Some(Setter::Program),
                "setGlobalZOrder" => Some(Setter::GlobalZ),
                _ => None,
            };
            methods.push(Method { class, name, support, takes_colon, overloads: Vec::new(), hot: None, setter });
            methods.len() - 1
        });
        assert_eq!(methods[place].support, support, "{}:{name} is listed twice", class.name);
        &mut methods[place]
    }
}

impl Binding for Method {
    #[inline]
    fn class(&self) -> &'static Class {
        self.class
    }

    fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    fn hot(&self) -> Option<Hot> {
        self.hot
    }

    fn full_name(&self) -> String {
        format!("{}{}{}", self.class.name, if self.takes_colon { ':' } else { '.' }, self.name)
    }

    #[inline]
    fn invoke(&self, call: &mut Call) -> Result<c_int> {
        call.world.memory.check().map_err(|error| call.stop(error))?;
        let (newborn, loaded) = (call.world.newborn().len(), call.world.cache.newly_loaded.len());
        let unportable = call.world.files.unportable.len();
        let mut furthest: (c_int, TypeName) = (0, String::new);
        for overload in &self.overloads {
            match (overload.body)(call) {
                Ok(results) => {
                    let makes_nodes = call.world.newborn().len() > newborn;
                    if makes_nodes {
                        call.stamp_newborn(newborn);
                    }
                    if call.world.cache.newly_loaded.len() > loaded {
                        call.stamp_textures(loaded, makes_nodes);
                    }
                    if let Some(setter) = self.setter {
                        call.stamp_setter(setter);
                    }
                    if call.world.files.unportable.len() > unportable {
                        call.stamp_unportable(unportable);
                    }
                    // As in the engine, a method with no result gives back its object, so calls chain.
                    if results == 0 && self.takes_colon {
                        call.stack.push_copy(1);
                        return Ok(1);
                    }
                    return Ok(results);
                }
                Err(Fault::Error(error)) => return Err(error),
                Err(Fault::Mismatch(index, expected)) if index > furthest.0 => furthest = (index, expected),
                Err(Fault::Mismatch(..)) => {}
            }
        }
        match self.support {
            // Only now, so that an overload which expects `nil` gets it.
            Support::Works if !call.takes_nil_as_text => {
                call.takes_nil_as_text = true;
                self.invoke(call)
            }
            Support::Works => Err(with_missing_file(self.mismatch(call, furthest.0, &furthest.1()), call.world)),
            unsupported => {
                call.stack.push_copy(1);
                decline(call, unsupported, self.full_name()).map(|()| self.name.starts_with("set").into())
            }
        }
    }
}

impl Method {
    #[cold]
    fn mismatch(&self, call: &Call, index: c_int, expected: &str) -> Error {
        let (name, position) = (self.full_name(), index - c_int::from(self.takes_colon));
        if call.node(index).is_some_and(|node| !call.world.tree.is_alive(node)) {
            let which = if position == 0 {
                format!("{name} was called on")
            } else {
                format!("argument {position} of {name} is")
            };
            return Error::engine_asserts(format!("{which} a node that has been released")).with_note(
                "a node is released when it loses its parent, or has none at the end of its first frame; \
                     retain() keeps it",
            );
        }
        let found = describe(call, index);
        if position == 0 {
            return Error::new(format!("{name} was called on {found}"))
                .with_note("a method is called with a colon, not a dot");
        }
        let error = match expected {
            "" => Error::new(format!("{name} was given too many arguments, from argument {position} on")),
            _ => Error::new(format!(
                "argument {position} of {name} should be {}, but is {found}",
                expected.trim_end_matches('?')
            )),
        };
        self.overloads
            .iter()
            .fold(error, |error, overload| error.with_note(format_args!("it takes ({})", overload.signature())))
    }
}

impl Overload {
    pub fn signature(&self) -> String {
        self.parameters.iter().map(|(name, kind)| format!("{name}: {}", kind())).collect::<Vec<_>>().join(", ")
    }
}

/// Notes an inert call, or stops the scene at one that is missing.
pub fn decline(call: &mut Call, support: Support, name: String) -> Result {
    if support == Support::Missing {
        return Err(call.stop(Error::new(format!("batchlab does not have {name}, which could change what is drawn"))));
    }
    let (log, has_callback) = (&call.world.log, (1..=call.stack.top()).any(|at| call.stack.kind(at) == Kind::Function));
    if !if has_callback { &log.unanswered_calls } else { &log.inert_calls }.contains_key(&name) {
        let line = call.trace().into_iter().find(|line| !line.file.is_framework());
        call.world.log.unanswered_calls.extend(has_callback.then(|| (name.clone(), line.clone())));
        call.world.log.inert_calls.entry(name).or_insert(line);
    }
    Ok(())
}

fn describe(call: &Call, index: c_int) -> String {
    let class = call.node(index).map(|node| call.world.tree[node].class).or_else(|| Some(call.object(index)?.class()));
    match (call.stack.kind(index), class) {
        (_, Some(class)) => format!("a {}", class.name),
        (Kind::Absent, _) => "missing".into(),
        (Kind::Nil, _) => "nil".into(),
        (Kind::Number, _) => format!("the number {}", call.stack.number(index).unwrap_or_default()),
        (Kind::String, _) => {
            format!("the string \"{:.40}\"", call.stack.text(index).unwrap_or_default())
        }
        (Kind::Table, _) => "a table of another shape".into(),
        _ => format!("a {}", call.stack.type_name(index)),
    }
}

#[inline]
pub fn receiver<'a, T: Arg<'a>>(call: &Call<'a>, class: &'static Class) -> Result<T, Fault> {
    T::read(call, 1).filter(|this| this.is_of(call.world, class)).ok_or(Fault::Mismatch(1, T::lua_type))
}

#[inline]
pub fn expect_colon(call: &Call) -> Result<(), Fault> {
    if matches!(call.stack.kind(1), Kind::Table | Kind::Userdata) {
        Ok(())
    } else {
        Err(Fault::Mismatch(1, String::new))
    }
}

#[inline]
pub fn argument<'a, T: Arg<'a>>(call: &Call<'a>, next: &mut c_int) -> Result<T, Fault> {
    T::take(call, next).ok_or(Fault::Mismatch(*next, T::lua_type))
}

/// Extra arguments may mean an overload that batchlab lacks, so only `nil` passes.
#[inline]
pub fn expect_end(call: &Call, next: c_int) -> Result<(), Fault> {
    (next..=call.stack.top())
        .find(|&index| !call.stack.is_nil(index))
        .map_or(Ok(()), |index| Err(Fault::Mismatch(index, String::new)))
}
