//! `lab`: what only batchlab has.

use batchlab_nodes::placeholder::{PLACEHOLDER, create_placeholder, stand_in_texture};
use batchlab_profile::Engine;
use batchlab_scene::Setup;
use batchlab_script::bindings::LAB;
use batchlab_script::prelude::*;

struct Wish(Setup);

arg!(
    Wish,
    format!(r#"{{ engine: "{}"?, size: [integer, integer]? }}"#, Engine::versions().join(r#""|""#)),
    |call, index| {
        let engine =
            call.field::<Option<String>>(index, "engine")?.map(|version| version.parse::<Engine>()).transpose().ok()?;
        let size = call
            .field::<Option<Vec<u32>>>(index, "size")?
            .map(|sides| <[u32; 2]>::try_from(sides).map(Into::into))
            .transpose()
            .ok()?;
        Some(Self(Setup { engine, size }))
    }
);

/// What a capture says of itself.
struct Capture {
    engine_draw_calls: Option<usize>,
    unread: Vec<String>,
}

arg!(Capture, "{ engineDrawCalls: integer?, unread: string[]? }", |call, index| Some(Self {
    engine_draw_calls: call.field(index, "engineDrawCalls")?,
    unread: call.field::<Option<_>>(index, "unread")?.unwrap_or_default(),
}));

pub fn bind(api: &mut Api) {
    bind!(api, &LAB, plain |call| {
        configure(wish: Wish) => call.world.ask_for(wish.0);
        setBrightness(r: f32, g: f32, b: f32, a: Option<f32>) => call.world.brightness = [r, g, b, a.unwrap_or(1.0)];
        placeholder(title: Text) => create_placeholder(call.world, &PLACEHOLDER, &title);
        standInTexture(name: String, width: u32, height: u32) =>
            stand_in_texture(call.world, name, (width, height).into());
        describeCapture(capture: Capture) =>
            (call.world.log.engine_draw_calls, call.world.log.unread) = (capture.engine_draw_calls, capture.unread);
    });
}
