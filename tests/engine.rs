//! Replays every shot in tests/recordings under both renderers, and holds it against what the real engine did.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use batchlab_base::geometry::uvec2;
use batchlab_batch::Renderer;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_profile::Engine;
use batchlab_report::Report;
use batchlab_session::{Config, Session};
use image::{RgbImage, imageops};
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;

#[derive(Clone, Deserialize)]
struct Case {
    size: String,
    pixels: String,
    #[serde(default)]
    taps: Vec<String>,
    names: Option<bool>,
    shots: Vec<Shot>,
}

#[derive(Clone, Deserialize)]
struct Shot {
    engine: String,
    frame: u32,
    draws: Vec<Vec<String>>,
    #[serde(default)]
    output: Vec<String>,
    image: Option<String>,
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for entry in walkdir::WalkDir::new(recordings()).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "json") || path.starts_with(recordings().join("assets"))
        {
            continue;
        }
        let case: Case = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let name = path.strip_prefix(recordings()).unwrap().with_extension("");
        // A case may also hold shots from engines that batchlab has no rules for.
        for shot in case.shots.iter().filter(|shot| shot.engine.parse::<Engine>().is_ok()).cloned() {
            let (name, path, case) =
                (format!("{}::{}::frame_{}", name.display(), shot.engine, shot.frame), path.clone(), case.clone());
            trials.push(Trial::test(name, move || check(&path, &case, &shot)));
        }
    }
    assert!(!trials.is_empty(), "there are no recordings");
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn recordings() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings")
}

fn check(path: &Path, case: &Case, shot: &Shot) -> Result<(), Failed> {
    let numbers = |text: &str| text.split(['x', ':', ',']).map(|number| number.parse().unwrap()).collect::<Vec<f32>>();
    let mut config = Config { assets: vec![recordings().join("assets")], ..Config::new(path.with_extension("lua")) };
    let size = numbers(&case.size);
    (config.setup.engine, config.setup.size) =
        (Some(shot.engine.parse()?), Some(uvec2(size[0] as u32, size[1] as u32)));
    case.taps.iter().map(|tap| numbers(tap)).for_each(|tap| config.inputs.tap(tap[0] as u32, [tap[1], tap[2]]));
    let mut session = Session::load(config)?;
    session.run_to(shot.frame)?;

    let report = Report::new(&session);
    assert_eq!(report.draw_calls, shot.draws.len(), "draw calls");
    if case.names != Some(false) {
        for (index, (draw, recorded)) in report.draws.iter().zip(&shot.draws).enumerate() {
            let names = draw.nodes.iter().map(|node| node.name.clone()).filter(|name| !name.is_empty());
            let [names, recorded] = [names.collect(), recorded.clone()].map(|mut names: Vec<_>| {
                names.dedup();
                names
            });
            assert_eq!(names, recorded, "draw {}", index + 1);
        }
    }
    // No 3.2 shot holds any output, even of a script that prints. Such a script must print what it did on 3.17.
    let on_3_17 = case.shots.iter().find(|other| other.engine == "3.17" && other.frame == shot.frame);
    let printed = if shot.output.is_empty() { on_3_17.unwrap_or(shot) } else { shot };
    assert_eq!(report.output, printed.output, "printed lines");

    let Some(image) = &shot.image else { return Ok(()) };
    let (recorded, mut camera) = (image::open(path.with_file_name(image))?.into_rgb8(), Camera::new()?);
    for renderer in [Renderer::Stream, Renderer::Palette] {
        session.config.options.renderer = renderer;
        let drawn = camera.capture(session.draw()?, &PaintOptions::default())?;
        let channels = drawn.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
        let drawn = RgbImage::from_raw(drawn.size.x, drawn.size.y, channels).unwrap();
        assert_eq!(drawn.dimensions(), recorded.dimensions());
        let apart = match case.pixels.as_str() {
            "text" => pixels_apart(&imageops::blur(&drawn, 3.0), &imageops::blur(&recorded, 3.0), 32),
            _ => pixels_apart(&drawn, &recorded, 8),
        };
        let allowed = recorded.pixels().len() / 500;
        assert!(apart <= allowed, "{apart} pixels differ under {renderer}, and {allowed} are allowed");
    }
    Ok(())
}

fn pixels_apart(one: &RgbImage, other: &RgbImage, threshold: u8) -> usize {
    let apart = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        a != b && a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > threshold)
    };
    one.pixels().zip(other.pixels()).filter(apart).count()
}
