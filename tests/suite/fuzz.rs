//! Random calls and damaged files must give a result or an error, never a panic or a hang.
//! Each test runs a few seeds. With `FUZZ_SECONDS` set, it goes on through further ones for that long.

use std::fmt::Write;
use std::time::{Duration, Instant};

use batchlab::report::Report;
use batchlab::session::Session;

use crate::support::{Project, assets};

fn for_seeds(quick: u64, run: impl Fn(u64)) {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (start, first) = (Instant::now(), std::env::var("FUZZ_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap()));
    for seed in (first..).take_while(|&seed| seed < first + quick || start.elapsed().as_secs() < seconds) {
        // Shown if the test fails.
        println!("seed {seed}");
        let began = Instant::now();
        run(seed);
        // The script's own limit could not stop a hang in Rust, and this is far beyond any honest run.
        assert!(seconds == 0 || began.elapsed() < Duration::from_secs(30), "seed {seed} all but hung");
    }
}

/// Runs as far as the scene gets, and gives the lines that it printed.
fn play(project: &Project, frames: u32) -> Vec<String> {
    let mut session = Session::new(project.config.clone()).unwrap();
    if session.start().and_then(|()| (0..frames).try_for_each(|_| session.step().map(drop))).is_ok() {
        let report = Report::new(&session);
        assert_eq!(report.draw_calls, session.frame().batches.len());
    }
    session.world.log.output().to_vec()
}

/// Every overload that works, as a Lua table, read from the API reference.
fn signatures() -> String {
    let (mut lua, mut class) = (String::from("return {\n"), "");
    let reference = batchlab::script::reference().to_string();
    for line in reference.lines() {
        class = line.strip_prefix("## ").unwrap_or(class);
        if let Some((name, rest)) =
            line.split_once('(').filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        {
            let parameters =
                rest.rsplit_once(')').unwrap().0.split(", ").filter_map(|parameter| parameter.split_once(": "));
            let kinds: Vec<_> = parameters.map(|(_, kind)| format!("[=[{kind}]=]")).collect();
            writeln!(lua, "{{ '{class}', '{name}', {{ {} }} }},", kinds.join(", ")).unwrap();
        }
    }
    lua + "}"
}

#[test]
fn random_calls() {
    let project = Project::new("")
        .with("signatures.lua", signatures())
        .with("random_calls.lua", include_str!("../files/random_calls.lua"));
    let succeeded = std::cell::Cell::new(0);
    for_seeds(60, |seed| {
        let mut project = Project::new(format!("return require('random_calls')({seed})")).with_assets_of(&project);
        // A timer with a tiny interval keeps the script itself busy, and the time limit is what should end that.
        project.config.time_limit = Duration::from_secs(10);
        let mut random = fastrand::Rng::with_seed(seed);
        (1..6).for_each(|tap| project.config.inputs.tap(tap * 2, [random.f32() * 100.0, random.f32() * 100.0]));
        succeeded.set(succeeded.get() + play(&project, 12).len());
    });
    assert!(succeeded.get() > 5000, "only {} calls got past their argument checks", succeeded.get());
}

/// Flips bytes, swaps in extreme numbers, and cuts or repeats stretches.
fn damage(mut bytes: Vec<u8>, random: &mut fastrand::Rng) -> Vec<u8> {
    const NUMBERS: [&[u8]; 8] =
        [b"0", b"-1", b"99999999999", b"1e38", b"nan", b"65536", &[0xFF; 4], &[0xFF, 0xFF, 0xFF, 0x7F]];
    for _ in 0..random.usize(1..5) {
        let at = random.usize(..bytes.len());
        let end = (at + random.usize(1..64)).min(bytes.len());
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |ahead| at + ahead);
        match random.u8(..6) {
            0 | 1 => bytes[at] = random.u8(..),
            2 => drop(bytes.splice(digit..=digit, random.choice(NUMBERS).unwrap().iter().copied())),
            3 => bytes[at..].iter_mut().zip(random.choice(NUMBERS).unwrap()).for_each(|(byte, new)| *byte = *new),
            4 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ => bytes.truncate(at + 1),
        }
    }
    bytes
}

/// `code` loads the file called `NAME`.
fn damaged(samples: &[&str], code: &str) {
    let project = Project::new("");
    for entry in std::fs::read_dir(assets())
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().extension().unwrap() == "png")
    {
        std::fs::copy(entry.path(), project.folder.path().join(entry.file_name())).unwrap();
    }
    for_seeds(150, |seed| {
        let (name, mut random) = (samples[seed as usize % samples.len()], fastrand::Rng::with_seed(seed));
        let clean = std::fs::read(assets().join(name)).unwrap();
        let intact = seed < samples.len() as u64;
        std::fs::write(project.path(name), if intact { clean } else { damage(clean, &mut random) }).unwrap();
        let scene = format!(
            "local scene = cc.Scene:create(); {}; print('loaded'); return scene",
            code.replace("NAME", &format!("'{name}'"))
        );
        std::fs::write(project.path("scene.lua"), scene).unwrap();
        let printed = play(&project, 4);
        assert!(!intact || printed == ["loaded"], "the intact {name} did not load");
    });
}

#[test]
fn damaged_sheets() {
    let code = "cc.SpriteFrameCache:getInstance():addSpriteFrames(NAME)
        for name in pairs(cc.FileUtils:getInstance():getValueMapFromFile(NAME).frames) do
            scene:addChild(cc.ProgressTimer:create(cc.Sprite:createWithSpriteFrameName(name)))
            scene:addChild(cc.Sprite:createWithSpriteFrameName(name))
        end";
    damaged(&["format0.plist", "format1.plist", "format2.plist", "format3.plist", "polygons.plist"], code);
}

#[test]
fn damaged_bitmap_fonts() {
    damaged(
        &["bitmap.fnt", "bitmap-binary.fnt"],
        "scene:addChild(cc.Label:createWithBMFont(NAME, 'AVA To café 12\\nend', 1, 60))",
    );
}

#[test]
fn damaged_images() {
    damaged(
        &["red.png", "photo.jpg", "v3-565.pvr", "v2-8888.pvr.ccz", "etc1.pkm"],
        "scene:addChild(cc.Sprite:create(NAME))",
    );
}

#[test]
fn damaged_particles() {
    damaged(&["fountain.plist", "fountain-embedded.plist"], "scene:addChild(cc.ParticleSystemQuad:create(NAME))");
}

#[test]
fn damaged_tile_maps() {
    damaged(&["map.tmx"], "scene:addChild(cc.TMXTiledMap:create(NAME))");
}

#[test]
fn damaged_layouts() {
    let code = "local root, timeline = cc.CSLoader:createNode(NAME), cc.CSLoader:createTimeline(NAME)
        scene:addChild(root); root:runAction(timeline); timeline:gotoFrameAndPlay(0, true)";
    damaged(&["studio-screen.csb", "studio-slot.csb"], code);
}
