//! `lab.test`, and the methods of the `t` that a test gets. `scripts/definitions/testing.lua` describes them.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::LazyLock;

use super::expect::Subject;
use super::picture::Picture;
use super::test::Test;
use crate::error::{Error, Result};
use crate::scene::{Callback, Class, NodeId, Object, Value, World};
use crate::script::convert::{Rest, arg, classed};
use crate::script::data::Table;
use crate::script::raw::Kind;
use crate::script::registry::{Api, BoundClass, bind};

static LAB: Class = Class::namespace("lab");
static TEST: Class = Class::namespace("lab.Test");
static PICTURE: Class = Class::namespace("lab.Picture");

/// The names and bodies that a file has given to `lab.test`.
#[derive(Default)]
pub struct Declared(pub Vec<(String, Callback)>);

/// A test, as its script holds it.
pub struct Handle(RefCell<Test>);

impl Handle {
    pub fn new(test: Test) -> Self {
        Self(RefCell::new(test))
    }

    pub fn open(&self) -> Result<RefMut<'_, Test>> {
        self.0.try_borrow_mut().map_err(|_| Error::new("`t` cannot be used in a callback, while a frame runs"))
    }

    fn build(&self, world: &mut World, make: &Callback, options: Table) -> Result<Value> {
        self.open()?.prepare_build(world, options)?;
        let [made, _] = make.call(world, &[])?;
        self.open()?.show_built(world, &made).map(|()| made)
    }
}

impl Object for Handle {
    fn class(&self) -> &'static Class {
        &TEST
    }
}

impl Object for Picture {
    fn class(&self) -> &'static Class {
        &PICTURE
    }
}

classed!(Handle: TEST, Picture: PICTURE);

/// A whole number that is not negative. The engine's own parameters would round and wrap.
struct Count(u32);

arg!(Count, "a whole number, 0 or more", |call, index| {
    call.read::<f64>(index).filter(|&number| f64::from(number as u32) == number).map(|number| Self(number as u32))
});
arg!(Subject, "a node or its name", |call, index| match call.stack.kind(index) {
    Kind::String => call.read(index).map(Self::Named),
    _ => call.read::<NodeId>(index).map(Self::Node),
});

pub fn classes() -> &'static [BoundClass] {
    static API: LazyLock<Api> = LazyLock::new(|| {
        let mut api = Api::default();
        bind(&mut api);
        api
    });
    &API.classes
}

fn bind(api: &mut Api) {
    bind!(api, &LAB, plain |call| {
        test(name: String, body: Callback) => call.world.cache.of::<Declared>().0.push((name, body));
    });
    api.class(&PICTURE);
    bind!(api, &TEST, |w, t: Rc<Handle>| {
        load(scene: String, options: Table) => t.open()?.load(w, &scene, options)?;
        build(make: Callback, options: Table) => t.build(w, &make, options);

        step(frames: Option<Count>) => t.open()?.step(w, frames.map_or(1, |frames| frames.0))?;
        tap(x: f32, y: f32) => t.open()?.drag(w, [x, y], [x, y], 0)?;
        tap(node: Subject) => t.open()?.tap(w, &node)?;
        drag(x: f32, y: f32, toX: f32, toY: f32, frames: Option<Count>) =>
            t.open()?.drag(w, [x, y], [toX, toY], frames.map_or(10, |frames| frames.0.max(1)))?;
        press(key: i32) => t.open()?.press(w, key)?;
        type(text: String) => t.open()?.type_text(w, text)?;

        drawCalls() => t.open()?.look(w)?.frame.batches.len();
        output() => t.open()?.output(w);
        picture() => Rc::new(t.open()?.keep_picture(w)?);

        expectDrawCalls(count: Count) => t.open()?.expect_draw_calls(w, count.0 as usize)?;
        expectBudget(most: Count, frames: Option<Count>) =>
            t.open()?.expect_budget(w, most.0 as usize, frames.map(|frames| frames.0))?;
        expectBatched(node: Subject, others: Rest<Subject>) => t.open()?.expect_batched(w, &all(node, others))?;
        expectSplit(first: Subject, second: Subject, reason: Option<String>) =>
            t.open()?.expect_split(w, &first, &second, reason.as_deref())?;
        expectOrder(node: Subject, others: Rest<Subject>) => t.open()?.expect_order(w, &all(node, others))?;
        expectSnapshot(name: String) => t.open()?.expect_snapshot(w, &name)?;
        expectPicture(name: String, tolerance: Table) => t.open()?.expect_picture(w, &name, tolerance)?;
        expectSamePicture(picture: Rc<Picture>, tolerance: Table) => t.open()?.expect_same(w, &picture, tolerance)?;
        expectSamePicture(scene: String, tolerance: Table) => t.open()?.expect_same_as_scene(w, &scene, tolerance)?;
    });
}

fn all(first: Subject, others: Rest<Subject>) -> Vec<Subject> {
    [first].into_iter().chain(others.0).collect()
}
