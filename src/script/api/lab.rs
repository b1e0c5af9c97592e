//! `lab`: what only batchlab has.

use super::prelude::*;
use crate::batch::Engine;
use crate::scene::Setup;

pub static LAB: Class = Class::namespace("lab");

arg!(Setup, r#"{ engine: "3.17"|"3.2"?, size: [integer, integer]? }"#, |call, index| {
    let engine =
        call.field::<Option<String>>(index, "engine")?.map(|version| version.parse::<Engine>()).transpose().ok()?;
    let size = call
        .field::<Option<Vec<u32>>>(index, "size")?
        .map(|sides| <[u32; 2]>::try_from(sides).map(Into::into))
        .transpose()
        .ok()?;
    Some(Self { engine, size })
});

pub fn bind(api: &mut Api) {
    bind!(api, &LAB, plain |call| {
        configure(wish: Setup) => call.world.ask_for(wish);
        setBrightness(r: f32, g: f32, b: f32, a: Option<f32>) => call.world.brightness = [r, g, b, a.unwrap_or(1.0)];
    });
}
