//! Armatures, beyond what the recordings hold. The figures for the golem are the engine's.

use batchlab_editor_files::armature::Export;
use batchlab_test_support::{Project, assert_mentions, assets};
use serde_json::{Value, json};

use super::csb::{document, int, node, table, text};

const GOLEM: &str = "armature/golem.ExportJson";
const START: &str =
    "local kit, stage, manager = require('kit'), require('stage'), ccs.ArmatureDataManager:getInstance()";

/// The code has `golem`, its `animation`, and the `manager`.
fn golem(code: &str) -> Project {
    Project::scene(&format!(
        "{START}; manager:addArmatureFileInfo('{GOLEM}'); local golem = stage.armature(scene, 'g', 'golem', 200, 40)
         local animation = golem:getAnimation(); {code}"
    ))
}

fn export() -> Value {
    serde_json::from_slice(&std::fs::read(assets().join(GOLEM)).unwrap()).unwrap()
}

/// Plays "march" from a file that names no sheets.
fn from_file(name: &str, contents: impl AsRef<[u8]>) -> Project {
    let load = format!("manager:addArmatureFileInfo('armature/golem0.png', 'armature/golem0.plist', '{name}')");
    let play = "stage.armature(scene, 'g', 'golem', 200, 40):getAnimation():play('march')";
    Project::scene(&format!("{START}; {load}; {play}")).with(name, contents)
}

#[test]
fn the_binary_form_and_any_spelling_give_the_same_picture() {
    let (json, pretty) = (export(), serde_json::to_string_pretty(&export()).unwrap());
    let expected = from_file("a.ExportJson", &pretty).picture(17).pixels;
    assert!(from_file("a.csb", super::binary::encode(&json)).picture(17).pixels == expected);
    let from_windows = format!("\u{feff}{}\r\n\r\n", pretty.replace('\n', "\r\n"));
    assert!(from_file("a.JSON", from_windows).picture(17).pixels == expected);
}

#[test]
fn a_dragon_bones_key_is_in_the_armatures_space_with_y_down() {
    let xml = r#"<skeleton version="1.4"><armatures><armature name="golem">
          <b name="hand" parent="body" z="1"><d name="golem-face"/></b><b name="body"><d name="golem-foot"/></b>
        </armature></armatures><animations><animation name="golem"><mov name="march" dr="11" drTW="10" lp="0" twE="NaN">
          <b name="body"><f x="10" y="-20" kX="90" kY="90" dr="10"/><f x="10" y="-20" kX="90" kY="90" dr="1"/></b>
          <b name="hand"><f x="10" y="0" z="1" dr="10" evt="go"/><f x="50" y="0" z="1" dr="1" bd="8"/></b>
        </mov></animation></animations><TextureAtlas/></skeleton>"#;
    let code = "local golem = scene:getChildByName('g')
        local function show() kit.show('hand', unpack(golem:getBone('hand'):getNodeToArmatureTransform(), 13, 14)) end
        stage.cues(scene, { [6] = show, [20] = show })";
    let load = "manager:addArmatureFileInfo('armature/golem0.png', 'armature/golem0.plist', 'a.xml')";
    let play = "stage.armature(scene, 'g', 'golem', 200, 90):getAnimation():play('march')";
    let project = Project::scene(&format!("{START}; {load}; {play}; {code}")).with("a.xml", xml);
    assert_eq!(project.output(20), ["hand 30.0 0.0", "hand 50.0 0.0"]);
    assert_eq!([project.draws(6).len(), project.draws(20).len()], [1, 2]);
}

#[test]
fn files_load_one_a_frame_and_each_tells_the_share_that_is_done() {
    let code = format!(
        "{START}; for _, file in ipairs({{ '{GOLEM}', 'b.ExportJson', '{GOLEM}', 'gone.ExportJson' }}) do
            manager:addArmatureFileInfoAsync(file, function(done) kit.show(file, done * 3) end)
        end"
    );
    let project = Project::scene(&code).with("b.ExportJson", "{}");
    let lines =
        [format!("{GOLEM} 0.0"), format!("{GOLEM} 1.0"), "b.ExportJson 2.0".into(), "gone.ExportJson 3.0".into()];
    assert_eq!(
        (project.output(1), project.output(3), project.output(9)),
        (lines[..1].into(), lines[..3].into(), lines.into())
    );
}

#[test]
fn its_frames_outlast_a_purge_and_leave_with_its_file() {
    let code = format!(
        "local frames = cc.SpriteFrameCache:getInstance(); frames:removeUnusedSpriteFrames()
         print(frames:getSpriteFrame('golem-shine.png') ~= nil, manager:getArmatureData('golem') ~= nil)
         manager:removeArmatureFileInfo('{GOLEM}'); animation:play('march')
         print(frames:getSpriteFrame('golem-shine.png') ~= nil, manager:getArmatureData('golem') ~= nil)"
    );
    assert_eq!(golem(&code).output(5), ["true\ttrue", "false\tfalse"]);
    assert_eq!(golem(&code).draws(5).len(), 1);
}

#[test]
fn a_display_stays_out_of_the_scene_and_takes_its_bones_colour_once() {
    let code = "local sprite, bone = kit.image('red.png'), golem:getBone('head')
        sprite:runAction(cc.MoveBy:create(0.01, cc.p(9, 0)))
        bone:addDisplay(sprite, 0); bone:setCascadeOpacityEnabled(true); golem:setOpacity(128)
        stage.cues(scene, { [5] = function() print(sprite:isRunning(), sprite:getPositionX(), sprite:getDisplayedOpacity()) end })";
    assert_eq!(golem(code).output(5), ["false\t0\t128"]);
}

#[test]
fn a_listener_may_remove_the_armature_and_all_of_its_nodes_go() {
    let code = "animation:setMovementEventCallFunc(function(_, kind)
            if kind == ccs.MovementEventType.complete then golem:removeFromParent(); animation:play('march') end
        end)
        animation:play('punch', 0, 0)";
    assert_eq!(golem(code).run(90).world.tree.count(), Project::scene("").run(90).world.tree.count());
}

#[test]
fn pausing_holds_the_pose_and_stopping_ends_the_movement() {
    let code = "animation:play('march'); stage.cues(scene, {
        [5] = function() animation:pause() end, [20] = function() animation:resume() end,
        [30] = function() animation:stop(); print(animation:isPlaying(), animation:getCurrentMovementID() == '') end })";
    let project = golem(code);
    let same = |first, second| project.picture(first).pixels == project.picture(second).pixels;
    assert_eq!([same(5, 20), same(20, 25), same(30, 40)], [true, false, true]);
    assert_eq!(project.output(30), ["false\ttrue"]);
}

#[test]
fn a_batch_node_gives_its_armatures_a_queue_and_warns_if_it_stays_open() {
    let batch =
        "local batch = kit.add(scene, 'batch', ccs.BatchNode:create()); stage.armature(batch, 'b', 'golem', 90, 40)";
    assert_mentions(serde_json::to_string(&golem(batch).report(1)).unwrap(), &["draws nothing from the next frame"]);
    let closed = golem(&format!("{batch}; kit.sprite(batch, 'last', '#golem-face.png', 9, 9)")).report(1);
    assert_eq!(closed.draws.len(), 3);
    assert!(!serde_json::to_string(&closed).unwrap().contains("draws nothing"));
}

#[test]
fn a_studio_2_layout_loads_its_armature_and_plays_or_holds_it() {
    let hero = |name, plays| {
        let own = [(1, table([(1, text(GOLEM))])), (3, int(plays)), (4, text("march"))];
        node("ArmatureNode", name, &[], &own, &[])
    };
    let code = "for _, hero in ipairs(root:getChildren()) do print(hero:getAnimation():isPlaying()) end";
    let project = super::project(document(&[hero("a", 1), hero("b", 0)], &[]), code);
    assert_eq!((project.output(1), project.draws(1).len()), (vec!["true".into(), "false".into()], 1));
}

#[test]
fn what_cannot_be_built_says_where_and_why() {
    let with_bones = |bones: Value| {
        json!({"armature_data": [{"name": "golem", "bone_data": bones}], "animation_data": [{"name": "golem"}]})
            .to_string()
    };
    let many: Vec<_> = (0..10_001).map(|number| json!({"name": number.to_string()})).collect();
    let cases: [(_, _, &[&str]); _] = [
        ("a.json", "{\n\"armature_data\": [}".into(), &["scene.lua:1", "a.json", "line 2", "not valid JSON"]),
        ("a.csb", "CocosStudio".into(), &["a.csb", "cut short"]),
        ("a.xml", "<plist/>".into(), &["a.xml", "line 1", "not a DragonBones export"]),
        ("a.json", "{}".into(), &["no loaded file has an armature \"golem\""]),
        ("a.json", with_bones(json!([{"name": "a", "parent": "b"}])), &["a.json", "\"b\" is a parent, and is missing"]),
        ("a.json", with_bones(json!([{"name": "a", "parent": "a"}])), &["a.json", "\"a\" is its own ancestor"]),
        ("a.json", with_bones(many.into()), &["a.json", "10000 bones"]),
        ("a.json", with_bones(json!([{"display_data": [{"name": "golem", "displayType": 1}]}])), &["inside itself"]),
    ];
    for (name, contents, parts) in cases {
        assert_mentions(from_file(name, contents).error(1), parts);
    }
    for (code, message) in [
        ("golem:getBone('head'):changeDisplayWithIndex(9, true)", "has no display 9"),
        ("animation:playWithIndex(9)", "no movement 9"),
        ("golem:changeBoneParent(golem:getBone('body'), 'hand')", "its own descendant"),
        ("golem:removeFromParent(); golem:getBone('head'):addDisplay(golem, 0)", "its own descendant"),
    ] {
        assert_mentions(golem(code).error(1), &[message]);
    }
}

#[test]
fn no_numbers_in_a_file_make_it_panic_or_hang() {
    fn damage(value: &mut Value, random: &mut fastrand::Rng) {
        match value {
            Value::Number(_) if random.u8(..12) == 0 => {
                *value = [0.0, -1.0, 0.5, 3e9, -3e9, 1e38][random.usize(..6)].into()
            }
            Value::Array(items) => items.iter_mut().for_each(|item| damage(item, random)),
            Value::Object(fields) => {
                fields.iter_mut().filter(|(key, _)| *key != "dI").for_each(|(_, field)| damage(field, random));
            }
            _ => {}
        }
    }
    for seed in 0..20 {
        let mut file = export();
        damage(&mut file, &mut fastrand::Rng::with_seed(seed));
        from_file("a.json", file.to_string()).run(50);
    }
    let bytes = super::binary::encode(&export());
    assert!((0..bytes.len()).step_by(7).all(|length| Export::from_studio(&bytes[..length]).is_err()));
}
