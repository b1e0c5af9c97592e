//! `lab.test`, and the methods of the `t` that a test gets. `scripts/definitions/testing.lua` describes them.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::LazyLock;

use batchlab_base::error::{Error, Result};
use batchlab_scene::{Callback, Class, NodeId, Object, Singleton, Value, World};
use batchlab_script::convert::{Rest, arg, classed};
use batchlab_script::data::{Reader, Table};
use batchlab_script::raw::Kind;
use batchlab_script::registry::{Api, BoundClass, bind};

use crate::budget::Budget;
use crate::picture::{Picture, Tolerance};
use crate::subject::Subject;
use crate::test::{Test, find_scene};

static LAB: Class = Class::namespace("lab");
static TEST: Class = Class::namespace("lab.Test");
static PICTURE: Class = Class::namespace("lab.Picture");

/// The names and bodies that a file has given to `lab.test`.
#[derive(Default)]
pub struct Declared(pub Vec<(String, Callback)>);

impl Singleton for Declared {}

/// A test, as its script holds it.
pub struct Handle {
    test: RefCell<Test>,
    reader: Reader,
}

/// Borrows a test for one call. Meanwhile, a scene from `t:build` holds the test's world.
struct Playing<'a> {
    test: RefMut<'a, Test>,
    own: &'a mut World,
}

impl Drop for Playing<'_> {
    fn drop(&mut self) {
        self.test.swap_world(self.own);
    }
}

impl Handle {
    pub fn new(test: Test, reader: Reader) -> Self {
        Self { test: RefCell::new(test), reader }
    }

    pub fn open(&self) -> Result<RefMut<'_, Test>> {
        self.test.try_borrow_mut().map_err(|_| Error::new("`t` cannot be used in a callback, while a frame runs"))
    }

    /// Runs `work` on the current scene. It must not load or build another.
    pub fn play<T>(&self, own: &mut World, work: impl FnOnce(&mut Test) -> Result<T>) -> Result<T> {
        let mut playing = Playing { test: self.open()?, own };
        playing.test.swap_world(playing.own);
        work(&mut playing.test)
    }

    fn compare(&self, own: &mut World, tolerance: Table, work: impl FnOnce(&mut Test, Tolerance) -> Result) -> Result {
        let tolerance = self.reader.read(own, tolerance)?;
        self.play(own, |test| work(test, tolerance))
    }

    fn hold(&self, own: &mut World, budget: Table, work: impl FnOnce(&mut Test, Budget) -> Result) -> Result {
        let budget: Budget = self.reader.read(own, budget)?;
        if budget.is_empty() {
            return Err(Error::new("an empty budget would check nothing").with_note(
                "give a number of draw calls, or a table with drawCalls, textureBytes, overdraw or vertices",
            ));
        }
        self.play(own, |test| work(test, budget))
    }

    fn load(&self, own: &mut World, scene: &str, options: Table) -> Result {
        let options = self.reader.read(own, options)?;
        self.open()?.load(own, scene, options)
    }

    fn build(&self, own: &mut World, make: &Callback, options: Table) -> Result<Value> {
        let options = self.reader.read(own, options)?;
        self.open()?.prepare_build(own, options)?;
        let [made, _] = make.call(own, &[])?;
        self.open()?.show_built(own, &made).map(|()| made)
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
        test(name: String, body: Callback) => call.world.singletons.get::<Declared>().0.push((name, body));
    });
    api.class(&PICTURE);
    bind!(api, &TEST, |w, t: Rc<Handle>| {
        load(scene: String, options: Table) => t.load(w, &scene, options);
        build(make: Callback, options: Table) => t.build(w, &make, options);

        step(frames: Option<Count>) => t.play(w, |t| t.step(frames.map_or(1, |frames| frames.0)));
        tap(x: f32, y: f32) => t.play(w, |t| t.drag([x, y], [x, y], 0));
        tap(node: Subject) => t.play(w, |t| t.tap(&node));
        drag(x: f32, y: f32, toX: f32, toY: f32, frames: Option<Count>) =>
            t.play(w, |t| t.drag([x, y], [toX, toY], frames.map_or(10, |frames| frames.0.max(1))));
        press(key: i32) => t.play(w, |t| t.press(key));
        type(text: String) => t.play(w, |t| t.type_text(text));

        drawCalls() => t.play(w, |t| Ok(t.current()?.frame().batches.len()));
        output() => t.open()?.output(w);
        picture() => Rc::new(t.play(w, Test::keep_picture)?);

        expectDrawCalls(count: Count) => t.play(w, |t| t.expect_draw_calls(count.0 as usize));
        expectBudget(most: Count, frames: Option<Count>) =>
            t.play(w, |t| t.expect_budget(Budget::of_draw_calls(most.0), frames.map(|frames| frames.0)));
        expectBudget(most: Table, frames: Option<Count>) =>
            t.hold(w, most, |t, budget| t.expect_budget(budget, frames.map(|frames| frames.0)));
        expectBudgetThroughout(most: Count) =>
            t.play(w, |t| t.expect_budget_throughout(Budget::of_draw_calls(most.0)));
        expectBudgetThroughout(most: Table) => t.hold(w, most, Test::expect_budget_throughout);
        expectBatched(node: Subject, others: Rest<Subject>) => t.play(w, |t| t.expect_batched(&all(node, others)));
        expectSplit(first: Subject, second: Subject, reason: Option<String>) =>
            t.play(w, |t| t.expect_split(&first, &second, reason.as_deref()));
        expectOrder(node: Subject, others: Rest<Subject>) => t.play(w, |t| t.expect_order(&all(node, others)));
        expectNoFindings(allowed: Rest<String>) => t.play(w, |t| t.expect_no_findings(&allowed.0));
        expectHarmlessGlobalZ(files: Rest<String>) => t.play(w, |t| t.expect_harmless_global_z(&files.0));
        expectPlainScissors() => t.play(w, Test::expect_plain_scissors);
        expectShown(landmark: String) => t.play(w, |t| t.expect_shown(&landmark));
        expectSnapshot(name: String) => t.play(w, |t| t.expect_snapshot(&name));
        expectPicture(name: String, tolerance: Table) =>
            t.compare(w, tolerance, |t, tolerance| t.expect_picture(&name, tolerance));
        expectSamePicture(picture: Rc<Picture>, tolerance: Table) =>
            t.compare(w, tolerance, |t, tolerance| t.expect_same(&picture, tolerance));
        expectSamePicture(scene: String, tolerance: Table) => {
            let path = find_scene(w, &scene)?;
            t.compare(w, tolerance, |t, tolerance| t.expect_same_as_scene(&scene, path, tolerance))
        };
    });
}

fn all(first: Subject, others: Rest<Subject>) -> Vec<Subject> {
    [first].into_iter().chain(others.0).collect()
}
