//! Random calls and damaged files must give a result or an error, never a panic or a hang.
//! Each test runs a few seeds. With `FUZZ_SECONDS` set, it goes on through further ones for that long.

use std::cell::RefCell;
use std::fmt::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use batchlab_api::API;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_puzzle::Level;
use batchlab_report::Report;
use batchlab_report::diff::Diff;
use batchlab_session::{Config, Inputs, Session};

use crate::support::{Project, assets, repository};

/// Far beyond any honest run, even a debug build's on a busy machine.
const HANG: Duration = Duration::from_secs(240);

/// The binary's, without which a scene has no cap on its memory.
#[global_allocator]
static ALLOCATOR: batchlab_base::memory::Counting = batchlab_base::memory::Counting;

fn for_seeds(quick: u64, run: impl Fn(u64)) {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (start, first) = (Instant::now(), std::env::var("FUZZ_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap()));
    for seed in (first..).take_while(|&seed| seed < first + quick || start.elapsed().as_secs() < seconds) {
        // Shown if the test fails.
        println!("seed {seed}");
        unless_hung(seed, || run(seed));
    }
}

/// The script's own limit cannot stop a hang in Rust, and no thread can be killed, so this ends the whole process.
fn unless_hung(seed: u64, run: impl FnOnce()) {
    let (running, ended) = mpsc::channel::<()>();
    let test = thread::current().name().unwrap_or_default().to_owned();
    thread::spawn(move || {
        if ended.recv_timeout(HANG) == Err(RecvTimeoutError::Timeout) {
            // Straight to the stream, since the harness would keep a printed line.
            _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{test}: seed {seed} hangs\n").as_bytes());
            std::process::abort();
        }
    });
    run();
    drop(running);
}

/// Runs as far as the scene gets, and gives the lines that it printed.
fn play(project: &Project, frames: u32) -> Vec<String> {
    thread_local!(static CAMERA: RefCell<Camera> = Camera::new().unwrap().into());
    let mut session = Session::new(project.config.clone()).unwrap();
    if session.start().and_then(|()| (0..frames).try_for_each(|_| session.step().map(drop))).is_ok() {
        let report = Report::new(&session);
        assert_eq!(report.draw_calls, session.frame().batches.len());
        _ = CAMERA.with_borrow_mut(|camera| camera.capture(session.frame(), &PaintOptions::default()));
    }
    session.world.log.output().to_vec()
}

/// Every overload that works, as a Lua table, read from the API reference.
fn signatures() -> String {
    let (mut lua, mut class) = (String::from("return {\n"), "");
    let reference = batchlab_script::reference(&API).to_string();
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
    // A node that draws itself goes as deep as a tree may, which takes the stack that the program's threads have.
    let thread = thread::Builder::new().name("random calls".into()).stack_size(batchlab_scene::STACK_BYTES);
    thread.spawn(call_at_random).unwrap().join().unwrap();
}

fn call_at_random() {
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

#[test]
fn infinite_numbers() {
    for number in ["1 / 0", "-1 / 0", "0 / 0"] {
        let project =
            Project::new(format!("local scene = require('odd_numbers')({number}); print('built'); return scene"));
        assert_eq!(play(&project.with("odd_numbers.lua", include_str!("../files/odd_numbers.lua")), 4), ["built"]);
    }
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

/// Writes each sample to the project whole, and then damaged in many ways. `loads` says whether it could be read.
fn with_damage(project: &Project, samples: &[(&str, Vec<u8>)], loads: impl Fn(&str) -> bool) {
    for_seeds(150, |seed| {
        let ((name, clean), mut random) = (&samples[seed as usize % samples.len()], fastrand::Rng::with_seed(seed));
        let intact = seed < samples.len() as u64;
        let bytes = if intact { clean.clone() } else { damage(clean.clone(), &mut random) };
        std::fs::write(project.path(name), bytes).unwrap();
        assert!(loads(name) || !intact, "the intact {name} did not load");
    });
}

/// `code` loads the file called `NAME`.
fn damaged_in_a_scene(samples: &[(&str, Vec<u8>)], code: &str) {
    let project = Project::new("");
    for entry in std::fs::read_dir(assets())
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "png"))
    {
        std::fs::copy(entry.path(), project.folder.path().join(entry.file_name())).unwrap();
    }
    with_damage(&project, samples, |name| {
        let code = code.replace("NAME", &format!("'{name}'"));
        let scene = format!("local scene = cc.Scene:create(); {code}; print('loaded'); return scene");
        std::fs::write(project.path("scene.lua"), scene).unwrap();
        play(&project, 4) == ["loaded"]
    });
}

/// As [`damaged_in_a_scene`], for files of the recordings.
fn damaged(names: &[&str], code: &str) {
    let samples: Vec<_> = names.iter().map(|&name| (name, std::fs::read(assets().join(name)).unwrap())).collect();
    damaged_in_a_scene(&samples, code);
}

fn own_file(path: &str) -> Vec<u8> {
    std::fs::read(repository().join(path)).unwrap()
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

#[test]
fn damaged_true_type_fonts() {
    let code = "local label = cc.Label:createWithTTF('AVA To café 12\\nend', NAME, 20, cc.size(90, 0))
        label:enableOutline(cc.RED, 2); scene:addChild(label:move(99, 99))";
    let font = own_file("assets/fonts/DejaVuSansCondensed-Latin.ttf");
    damaged_in_a_scene(&[("font.ttf", font.clone())], code);

    // This damage gives a letter a curve whose stroke shoots far out of its box.
    let bent = damage(font, &mut fastrand::Rng::with_seed(108_338));
    assert_eq!(Project::scene(&code.replace("NAME", "'bent.ttf'")).with("bent.ttf", bent).report(1).draw_calls, 2);
}

#[test]
fn damaged_markup_and_animations() {
    let markup = "<font face='DejaVuSans.ttf' size='20' color='#12ab34'>a &amp; <b>b</b><big>&#233;</big></font><br/>\
        <outline size='2' color='#f00'>c</outline><shadow offsetWidth='2' blurRadius='1'><u>d e</u></shadow>\
        <a href='x'><img src='red.png' width='9' height='7'/></a>";
    let animations = "<plist><dict><key>animations</key><dict><key>spin</key><dict>
        <key>delayPerUnit</key><real>0.01</real><key>loops</key><integer>2</integer><key>frames</key><array>
        <dict><key>spriteframe</key><string>item1.png</string><key>delayUnits</key><real>1.5</real></dict>
        <string>item2.png</string></array></dict></dict></dict></plist>";
    let code = "if (NAME):find('xml') then
            local rich = ccui.RichText:createWithXML(cc.FileUtils:getInstance():getStringFromFile(NAME), {})
            rich:ignoreContentAdaptWithSize(false); rich:setContentSize(60, 0); scene:addChild(rich:move(99, 99))
        else
            local cache = cc.AnimationCache:getInstance()
            cc.SpriteFrameCache:getInstance():addSpriteFrames('items.plist'); cache:addAnimations(NAME)
            cc.Sprite:create():addTo(scene):runAction(cc.Animate:create(cache:getAnimation('spin')))
        end";
    damaged_in_a_scene(&[("text.xml", markup.into()), ("spin.plist", animations.into())], code);
}

#[test]
fn damaged_levels_reports_and_play_throughs() {
    let project =
        Project::scene("for i = 1, 4 do ccui.Button:create(i > 2 and 'red.png' or 'blue.png'):addTo(scene) end");
    let (report, mut inputs) = (project.report(1), Inputs::default());
    (1..4).for_each(|frame| inputs.tap(frame, [5.0, 5.0]));
    inputs.save(&project.path("input.json")).unwrap();
    let samples = [
        ("level.lua", own_file("scripts/puzzles/01-tidy-bag.lua")),
        ("report.json", serde_json::to_vec(&report).unwrap()),
        ("input.json", std::fs::read(project.path("input.json")).unwrap()),
    ];
    with_damage(&project, &samples, |name| match name {
        "level.lua" => Level::find(project.path(name).to_str().unwrap()).is_ok(),
        "report.json" => serde_json::from_slice(&std::fs::read(project.path(name)).unwrap()).is_ok_and(|other| {
            [Diff::new(&report, &other), Diff::new(&other, &report)]
                .iter()
                .all(|diff| !diff.text(true).to_string().is_empty())
        }),
        _ => Inputs::load(&project.path(name))
            .is_ok_and(|inputs| Session::load(Config { inputs, ..project.config.clone() }).unwrap().run_to(5).is_ok()),
    });
}
