use batchlab_assets::particles::ParticleFile;
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_test_support::{assert_mentions, assets};

use super::*;

/// With `e`, an emitter at (100, 100) whose one particle is born on frame 2 and lives a second.
fn single(code: &str) -> Project {
    scene(&format!(
        "local e = kit.add(scene, 'e', cc.ParticleSystemQuad:createWithTotalParticles(1), 100, 100); \
        e:setTexture(cc.Director:getInstance():getTextureCache():addImage('spark.png')); \
        e:setLife(1); e:setEmissionRate(600); e:setDuration(0.1); e:setStartSize(10); e:setEndSize(-1); {code}"
    ))
}

#[track_caller]
fn assert_at(project: &Project, frame: u32, expected: Vec2) {
    let quad = project.run(frame).frame().list.quads[0];
    let center = quad.origin + (quad.across + quad.up) / 2.0;
    assert!(center.distance(expected) < 0.05, "{center} is not {expected}");
}

#[test]
fn emitters_batch_with_each_other_and_with_sprites() {
    let project = scene(
        "kit.add(scene, 'a', cc.ParticleSystemQuad:create('fountain.plist'), -900, 0)
        kit.sprite(scene, 'spark', 'spark.png', 50, 50):setBlendFunc(gl.SRC_ALPHA, gl.ONE)
        local settings = cc.FileUtils:getInstance():getValueMapFromFile('fountain.plist')
        kit.add(scene, 'b', cc.ParticleSystemQuad:create(settings))
        for _, name in ipairs({ 'c', 'd' }) do
            kit.add(scene, name, cc.ParticleSystemQuad:create('fountain-embedded.plist'))
        end",
    );
    assert_eq!(project.draws(1), ["spark"]);
    assert_eq!(project.draws(20), ["a spark b", "c d"]);
}

#[test]
fn the_built_in_kinds_share_a_texture_and_repeat_exactly() {
    let project = scene(
        "for name in ('Fire Sun Galaxy Flower Meteor Fireworks Spiral Explosion Smoke Snow Rain'):gmatch('%a+') do
            scene:addChild(cc['Particle' .. name]:create(), 0, name)
        end",
    );
    assert_eq!(project.draws(15), ["Fire Sun Galaxy Flower Meteor", "Fireworks Spiral Explosion Smoke Snow Rain"]);
    assert_eq!(project.run(15).frame().list.quads, project.run(15).frame().list.quads);
    picture_of_both(project, 15);
}

#[test]
fn both_modes_move_particles() {
    assert_at(&single("e:setAngle(90); e:setSpeed(60)"), 31, vec2(100.0, 130.0));
    assert_at(&single("e:setGravity(cc.p(120, 0))"), 31, vec2(115.5, 100.0));
    let circling = single("e:setEmitterMode(1); e:setStartRadius(40); e:setEndRadius(0); e:setRotatePerSecond(180)");
    assert_at(&circling, 31, vec2(100.0, 80.0));
}

#[test]
fn the_position_type_says_what_particles_stay_with() {
    for (kind, expected) in
        [("FREE", vec2(100.0, 100.0)), ("RELATIVE", vec2(100.0, 107.0)), ("GROUPED", vec2(150.0, 107.0))]
    {
        let project = single(&format!(
            "e:setPositionType(cc.POSITION_TYPE_{kind})
            scene:scheduleUpdateWithPriorityLua(function() e:setPositionX(150); scene:setPositionY(7) end, 2)"
        ));
        assert_at(&project, 4, expected);
    }
}

#[test]
fn an_emitter_can_leave_with_its_last_particle() {
    let project = single("e:setAutoRemoveOnFinish(true); e:registerScriptHandler(function(event) print(event) end)");
    assert!(!project.output(55).contains(&"exit".into()));
    assert!(project.output(65).contains(&"exit".into()));
}

#[test]
fn a_batch_node_draws_alone_even_when_idle() {
    let code = "kit.sprite(scene, 'spark', 'spark.png', 50, 50):setBlendFunc(gl.SRC_ALPHA, gl.ONE)
        local batch = kit.add(scene, 'batch', cc.ParticleBatchNode:create('spark.png'))
        for i = 1, 2 do batch:addChild(cc.ParticleSystemQuad:create('fountain.plist')) end";
    assert_eq!([1, 20].map(|frame| scene(code).draws(frame)), [["spark", "batch"]; 2]);
    assert_mentions(scene(&format!("{code}; batch:addChild(cc.ParticleFire:create())")).error(1), &["its own texture"]);
}

#[test]
fn bad_files_and_settings_are_named() {
    let clean = std::fs::read_to_string(assets().join("fountain.plist")).unwrap();
    let error = |text: String| scene("cc.ParticleSystemQuad:create('p.plist')").with("p.plist", text).error(1);
    assert_mentions(error(clean.replace("<real>30.0", "<real>1e9")), &["p.plist", "0 to 100000 particles"]);
    assert_mentions(error(clean.replace("770.0", "5")), &["p.plist", "5 is not a blend factor"]);
    assert_mentions(scene("cc.ParticleSystemQuad:create('ui.plist')").error(1), &["not a particle system"]);

    let embedded = std::fs::read(assets().join("fountain-embedded.plist")).unwrap();
    let refused =
        damaged(&embedded, 200).filter(|bytes| ParticleFile::parse(bytes).and_then(|f| f.embedded_image()).is_err());
    assert!(refused.count() > 50);
}
