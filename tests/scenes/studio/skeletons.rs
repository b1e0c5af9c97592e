//! Studio 2's skeletons, the timeline's objects, and the files of Studio 2.0.

use batchlab_test_support::Project;

use super::csb::{Field, document, file, floats, int, node, table, track, written};
use super::project;

fn skin(name: &str, image: &str) -> Field {
    node("Sprite", name, &[], &[(1, file(image))], &[])
}

fn bone(name: &str, z: i32, children: &[Field]) -> Field {
    node("BoneNode", name, &[(1, int(z)), (3, int(z)), (7, floats(&[0.0, 0.0]))], &[], children)
}

fn skeleton(tracks: &[Field]) -> Vec<u8> {
    let body = bone("body", 2, &[skin("coat", "red.png"), bone("arm", 1, &[skin("sleeve", "blue.png")])]);
    let head = bone("head", 3, &[skin("hat", "green.png"), skin("cap", "red.png")]);
    document(&[node("SkeletonNode", "hero", &[(7, floats(&[0.0, 0.0]))], &[], &[head, body])], tracks)
}

#[test]
fn a_skeleton_draws_skins_by_their_bones_z_across_the_tree() {
    assert_eq!(project(skeleton(&[]), "").draws(1), ["sleeve", "coat", "hat", "cap"]);
    let raise = track(1, "ZOrder", 5, &[(0, vec![(2, int(3))])]);
    let play = "local timeline = cc.CSLoader:createTimeline('ui.csb'); root:runAction(timeline); timeline:gotoFrameAndPause(0)";
    assert_eq!(project(skeleton(&[raise]), play).draws(1)[3..], ["sleeve"]);
    assert_eq!(project(skeleton(&[]), "child('hero'):getBoneNode('body'):setVisible(false)").draws(1), ["hat", "cap"]);
}

#[test]
fn skins_change_by_group_and_take_only_their_own_bones_colour() {
    let code = "local hero = child('hero'); hero:addSkinGroup('casual', { head = 'cap' }); hero:changeSkins('casual')
        local head = hero:getBoneNode('head'); hero:setOpacity(10); head:setOpacity(100)
        print(#hero:getAllSubBones(), head:getVisibleSkins()[1]:getName(), head:getSkins()[1]:getDisplayedOpacity())";
    assert_eq!(project(skeleton(&[]), code).output(1), ["3\tcap\t100"]);
}

#[test]
fn a_script_can_read_and_change_a_files_keys() {
    let slide = track(1, "Position", 0, &[(0, vec![(2, floats(&[0.0, 0.0]))]), (20, vec![(2, floats(&[100.0, 0.0]))])]);
    let code = "local timeline = cc.CSLoader:createTimeline('ui.csb'); root:runAction(timeline)
        local track = timeline:getTimelines()[1]; local last = track:getFrames()[2]
        print(tolua.type(last), last:getX(), last:getNode():getName(), track:getActionTag())
        local function show() timeline:gotoFrameAndPause(10); print(child('a'):getPositionX()) end
        local copy = timeline:clone(); last:setX(40); show(); track:removeFrame(last); show()
        print(copy:getTimelines()[1]:getFrames()[2]:getX())";
    let output = project(document(&[super::sprite("a", 1)], &[slide]), code).output(1);
    assert_eq!(output, ["ccs.PositionFrame\t100\ta\t1", "20", "0", "100"]);
}

#[test]
fn a_file_from_studio_2_0_has_no_version_and_its_own_kind_of_keys() {
    let slide =
        track(1, "PositionFrame", 5, &[(0, vec![(2, floats(&[0.0, 0.0]))]), (20, vec![(2, floats(&[100.0, 0.0]))])]);
    let tint = track(1, "ColorFrame", 7, &[(0, vec![(2, Field::Bytes(vec![40, 1, 2, 3]))])]);
    let action = table([(0, int(20)), (1, floats(&[1.0])), (2, Field::List(vec![slide, tint]))]);
    let layout = written(&table([(2, node("Node", "Layer", &[], &[], &[super::sprite("a", 1)])), (3, action)]));
    let code =
        "local timeline = cc.CSLoader:createTimeline('ui.csb'); root:runAction(timeline); timeline:gotoFrameAndPause(5)
        print(child('a'):getPositionX(), child('a'):getColor().g, child('a'):getOpacity())";
    assert_eq!(project(layout, code).output(1), ["25\t2\t40"]);
}

#[test]
fn a_playable_frame_stops_particles() {
    let code = "local fire = cc.ParticleSystemQuad:create('fountain.plist'); scene:addChild(fire)
        local timeline, track, frame = ccs.ActionTimeline:create(), ccs.Timeline:create(), ccs.PlayableFrame:create()
        frame:setPlayableAct('stop'); track:addFrame(frame); track:setNode(fire); timeline:addTimeline(track)
        scene:runAction(timeline); timeline:gotoFrameAndPause(0); print(fire:isActive())";
    assert_eq!(Project::scene(code).output(1), ["false"]);
}
