//! What only a faulty binding can show.

use std::sync::LazyLock;
use std::time::Duration;

use batchlab_assets::Files;
use batchlab_scene::{Callback, Class, NODE, Setup, World};
use batchlab_script::Script;
use batchlab_script::raw::Hot;
use batchlab_script::registry::{Api, bind};

static FAULTY: Class = Class::namespace("faulty");

thread_local! {
    static LISTENER: std::cell::OnceCell<Callback> = const { std::cell::OnceCell::new() };
}

static API: LazyLock<Api> = LazyLock::new(|| {
    let mut api = Api::default();
    bind!(api, &FAULTY, plain |call| {
        index(position: usize) => Vec::<f64>::new()[position];
        listen(listener: Callback) => LISTENER.with(|known| _ = known.set(listener));
    });
    api.hot(&NODE, "explode", Hot::Flag(|_, _, _| panic!("no")));
    api.hot(&NODE, "announce", Hot::Text(|w, _, _| LISTENER.with(|known| known.get().unwrap().run(w, &[]))));
    api
});

fn error(code: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.lua");
    std::fs::write(&path, format!("local node = cc.Layer:create()\n{code}")).unwrap();
    let mut world = World::new(Files::new(&[folder.path().into()], &[]).unwrap(), Setup::default());
    let script = Script::with_classes(&mut world, &batchlab_api::API, Duration::from_secs(60), &API.classes).unwrap();
    script.run_file(&mut world, &path).err().expect("the script should have failed").to_string()
}

#[test]
fn a_panic_in_a_binding_is_an_error_with_its_line() {
    for (code, cause) in
        [("pcall(faulty.index, 3)", "faulty.index panicked"), ("cc.Node.explode(node, true)", "explode panicked: no")]
    {
        let error = error(code);
        assert!(error.starts_with("scene.lua:2") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_hot_setter_cannot_call_a_script() {
    let error = error("faulty.listen(print); cc.Node.announce(node, 'a')");
    assert!(error.contains("a hot setter called a script"), "{error}");
}
