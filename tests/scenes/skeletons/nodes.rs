//! Skeletons in scenes.

use batchlab_batch::{Renderer, Route};
use batchlab_profile::Engine;
use batchlab_test_support::{Project, assert_mentions, assets, picture};

fn scene(code: &str) -> Project {
    Project::scene(&format!(
        "local function add(data, atlas) return require('stage').skeleton(scene, data, data, atlas or 'puppet', 99, 99) end {code}"
    ))
}

#[test]
fn a_break_inside_a_skeleton_names_its_slots_and_pages() {
    let report = scene("add('puppet', 'split') add('blends')").report(2);
    let page = "slot \"torso\" on page split.png, after \"far-leg\" on split2.png";
    assert_eq!(report.draws[1].detail, page);
    assert_eq!(report.draws[6].detail, "slot \"s1\" blends ONE, ONE, after \"s0\" with ONE, ONE_MINUS_SRC_ALPHA");
    let causes = Vec::from_iter(report.causes.iter().map(|cause| (&*cause.title, cause.cost)));
    assert_eq!(causes[..2], [("a skeleton changes atlas page", 4), ("a skeleton's slot has another blend mode", 4)]);
    assert_mentions(causes[2].0, &["the texture changes"]);
}

#[test]
fn the_slots_follow_the_draw_order() {
    let report = scene("add('puppet', 'split'):setAnimation(0, 'shuffle', false)").report(22);
    assert_mentions(&report.draws[1].detail, &["slot \"torso\"", "after \"far-leg\""]);
    assert_eq!(report.draw_calls, 2);
}

#[test]
fn the_palette_renderer_poses_meshes_unless_they_are_deformed() {
    for (animation, route) in [("curl", Route::Skinned), ("swell", Route::Vertices)] {
        let mut project = scene(&format!("add('tail'):setAnimation(0, '{animation}', false)"));
        project.config.options.renderer = Renderer::Palette;
        let session = project.run(20);
        assert_eq!(session.frame().route(&session.frame().batches[0]), route, "{animation}");
    }
}

#[test]
fn a_patched_frame_is_as_a_rebuilt_one() {
    let code = "add('tail'):setAnimation(0, 'curl', true) local it = add('tint') it:setTwoColorTint(true)
        it:setAnimation(0, 'invert', true) for i = 1, 60 do kit.sprite(scene, 'still', 'red.png', 400, 300) end";
    let mut session = scene(code).run(2);
    (3..20).for_each(|frame| _ = session.run_to(frame).unwrap());
    let patched = picture(&session);
    session.world.tree.invalidate();
    session.draw().unwrap();
    assert!(patched.pixels == picture(&session).pixels);
}

#[test]
fn a_handler_may_play_another_animation_or_remove_the_skeleton() {
    let code = "local it = add('puppet')
        it:registerSpineEventHandler(function(event)
            if event.animation == 'swing' then it:setAnimation(0, 'wave', false) else it:removeFromParent() end
            print('complete', event.animation)
        end, sp.EventType.ANIMATION_COMPLETE)
        it:registerSpineEventHandler(function(event) print('start', event.animation) end, sp.EventType.ANIMATION_START)
        it:setAnimation(0, 'swing', false)";
    let session = scene(code).run(90);
    assert_eq!(session.world.log.output(), ["start\tswing", "complete\tswing", "start\twave", "complete\twave"]);
    assert!(session.frame().batches.is_empty());
}

#[test]
fn an_unknown_animation_is_remarked_on() {
    let code = "local it = add('puppet') it:setAnimation(0, 'fly', true) print(it:findAnimation('fly'), it:findAnimation('walk') ~= nil)";
    let report = scene(code).report(2);
    assert_eq!(report.output, ["nil\ttrue"]);
    assert_mentions(&report.remarks[0], &["animation that it does not have"]);
}

#[test]
fn errors_name_the_file() {
    let atlas = std::fs::read_to_string(assets().join("spine/puppet.atlas")).unwrap();
    for (files, words) in [
        ("'none.json', 'spine/puppet.atlas'", &["none.json", "asserts"][..]),
        ("'spine/puppet.json', 'mac.atlas'", &["mac.atlas", "CR alone"]),
        ("'spine/puppet.json', 'moved.atlas'", &["moved.atlas", "page puppet.png"]),
        (
            "'spine/puppet.json', 'walker.atlas'",
            &["spine/puppet.json with walker.atlas", "slot \"eye\"", "region \"eye\""],
        ),
        ("'spine/puppet.skel', 'spine/puppet.atlas'", &["spine/puppet.skel", "not JSON"]),
    ] {
        let project = scene(&format!("sp.SkeletonAnimation:create({files})")).with("moved.atlas", &atlas);
        let project = project.with("mac.atlas", atlas.replace('\n', "\r"));
        assert_mentions(project.error(1), words);
    }
    assert_mentions(scene("add('puppet'):setAnimation(-1, 'walk', true)").error(1), &["argument 1", "setAnimation"]);
}

#[test]
fn a_skeleton_file_is_a_scene_that_plays_each_animation() {
    let mut project = Project::new("");
    for (from, to) in [("puppet.skel", "hero-pro.skel"), ("split.atlas", "hero.atlas"), ("puppet.atlas", "boss.atlas")]
    {
        project = project.with(to, std::fs::read(assets().join("spine").join(from)).unwrap());
    }
    for page in ["split.png", "split2.png"] {
        project = project.with(page, std::fs::read(assets().join("spine").join(page)).unwrap());
    }
    project.config.scene = project.path("hero-pro.skel");
    let mut session = project.run(1);
    let counts = Vec::from_iter((1..300).map(|frame| session.run_to(frame).unwrap().batches.len()));
    assert_eq!((counts[0], counts.iter().min()), (5, Some(&2)));
}

#[test]
fn axmol_can_set_an_attachment_and_read_a_bone() {
    let code = "local it = add('puppet', 'split')
        if not it.setAttachment then print('none') return scene end
        it:update(0)
        print(it:setAttachment('weapon', 'glow'), it:setAttachment('weapon', 'hat'), it:setAttachment('near-arm'))
        print(it:findBone('head').x, math.floor(it:findBone('head').worldY + 0.5))";
    let mut project = scene(code);
    assert_eq!(project.output(1), ["none"]);
    project.config.setup.engine = Some("axmol".parse::<Engine>().unwrap());
    let report = project.report(1);
    assert_eq!((report.draw_calls, &report.output[..]), (4, &["true\tfalse\ttrue".into(), "46\t82".into()][..]));
}
