use batchlab_batch::MAX_HISTORY_BYTES;
use batchlab_gl::{Camera, GlError, PaintOptions, View};
use batchlab_session::Session;
use batchlab_test_support::{assert_mentions, picture, pixel};

use super::*;

/// With `canvas`, a render texture that covers the screen.
fn painted(code: &str) -> Project {
    scene(&format!(
        "local canvas = kit.add(scene, 'canvas', cc.RenderTexture:create(480, 320, 2, 0x88F0), 240, 160); {code}"
    ))
}

/// Adds a faint box on every frame, and never clears.
const TRAIL: &str = "local brush = box(255, 0, 0, 10, 50); brush:retain(); brush:setOpacity(60)
    scene:scheduleUpdateWithPriorityLua(function()
        brush:setPositionX(brush:getPositionX() + 7); canvas:begin(); brush:visit(); canvas:endToLua()
    end, 0)";

#[test]
fn painting_counts_on_its_frame_and_stays_in_the_picture() {
    let project = painted(
        "canvas:beginWithClear(0, 0, 1, 1); box(255, 0, 0, 30, 40):visit(); box(0, 255, 0, 900, 40):visit()
        canvas:endToLua()",
    );
    assert_eq!(project.draws(1), ["Sprite Sprite", "Sprite"], "nothing is culled");
    assert_eq!(reasons(&project, 1), ["first", "leave-target"]);
    assert_eq!(project.draws(2).len(), 1);
    let image = picture_of_both(project, 5);
    assert_eq!([pixel(&image, 30, 40), pixel(&image, 30, 280)], [RED, BLUE]);
}

#[test]
fn a_frame_looks_the_same_however_it_is_reached() {
    let (project, mut camera) = (painted(TRAIL), Camera::new().unwrap());
    let mut session = Session::load(project.config.clone()).unwrap();
    let mut earlier = None;
    for number in 1..=12 {
        let frame = session.step().unwrap();
        let partly = PaintOptions { draw_limit: Some(number % 3), view: View::Batches, ..PaintOptions::default() };
        for options in [PaintOptions::default(), partly].iter().take(number % 4) {
            camera.capture(frame, options).unwrap();
        }
        earlier = earlier.or((number == 6).then(|| frame.clone()));
    }
    let direct = [project.picture(12), project.picture(6)];
    assert!(direct[0] != direct[1]);
    assert!(camera.capture(session.frame(), &PaintOptions::default()).unwrap() == direct[0]);
    assert!(camera.capture(&earlier.unwrap(), &PaintOptions::default()).unwrap() == direct[1]);
}

#[test]
fn auto_draw_paints_the_children_after_the_sprite() {
    let project = painted(
        "local child = box(0, 255, 0, -200, -100); canvas:addChild(child); canvas:setAutoDraw(true)
        canvas:setClearFlags(0x4000)
        scene:scheduleUpdateWithPriorityLua(function() child:setPositionX(child:getPositionX() + 30) end, 0)",
    );
    assert_eq!(reasons(&project, 1), ["first", "enter-target"]);
    assert_eq!(pixel(&project.picture(1), 40, 60), BLACK);
    let image = picture_of_both(project, 4);
    assert_eq!([70, 100, 130].map(|x| pixel(&image, x, 60)), [BLACK, GREEN, BLACK]);
}

#[test]
fn global_z_sorts_inside_and_can_escape_to_the_screen() {
    let project = painted(
        "local out = box(255, 0, 0, 30, 40); out:setGlobalZOrder(1); out:setName('out')
        canvas:begin(); out:visit(); box(0, 255, 0, 90, 40):visit(); canvas:endToLua()",
    );
    assert_eq!(project.draws(1), ["Sprite", "out", "Sprite"]);
    assert_eq!([1, 2].map(|frame| pixel(&project.picture(frame), 30, 40)), [RED, BLACK]);
}

#[test]
fn a_clip_cuts_inside_a_texture_larger_than_the_screen() {
    let project = scene(
        "local canvas = kit.add(scene, 'canvas', cc.RenderTexture:create(960, 320, 2, 0x88F0), 0, 160)
        local clip, wide = cc.ClippingNode:create(box(0, 0, 0, 600, 40)), box(255, 0, 0, 600, 40)
        wide:setScale(4); clip:addChild(wide); clip:setInverted(true)
        canvas:begin(); clip:visit(); canvas:endToLua()",
    );
    assert_eq!(project.draws(1).len(), 4);
    let image = picture_of_both(project, 2);
    assert_eq!([pixel(&image, 120, 40), pixel(&image, 145, 40)], [BLACK, RED]);
}

#[test]
fn the_engines_reuse_of_commands_is_kept_and_remarked_on() {
    let project = painted(
        "local brush = box(255, 0, 0, 30, 40)
        canvas:clear(0, 0, 0, 0)
        canvas:begin(); brush:visit(); brush:setPositionX(90); brush:visit(); canvas:endToLua()",
    );
    assert_eq!(project.draws(1).len(), 3);
    assert_mentions(project.report(1).remarks.join("\n"), &["begun more than once", "at its last place"]);
    assert_eq!([30, 90].map(|x| pixel(&project.picture(1), x, 40)), [BLACK, RED]);
}

#[test]
fn a_design_resolution_does_not_scale_the_texture() {
    let project = scene(
        "cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(160, 160, cc.ResolutionPolicy.SHOW_ALL)
        local canvas = kit.add(scene, 'canvas', cc.RenderTexture:create(160, 160), 80, 80)
        canvas:begin(); box(255, 0, 0, 10, 150):visit(); canvas:endToLua()",
    );
    let image = picture_of_both(project, 2);
    assert_eq!([pixel(&image, 85, 315), pixel(&image, 115, 285), pixel(&image, 125, 300)], [RED, RED, BLACK]);
}

#[test]
fn history_drops_what_is_painted_over_and_keeps_what_is_still_shown() {
    let project = painted(
        "local stamp = cc.RenderTexture:create(20, 20); stamp:retain(); stamp:setPosition(50, 50)
        stamp:clear(0, 1, 0, 1); canvas:begin(); stamp:visit(); canvas:endToLua()
        scene:scheduleUpdateWithPriorityLua(function() stamp:clear(1, 0, 0, 1) end, 0)",
    );
    let session = project.run(300);
    assert!(session.frame().list.history.paintings.len() < 12);
    assert_eq!(pixel(&picture(&session), 50, 50), GREEN);
}

#[test]
fn history_has_a_limit_and_says_so() {
    let project = painted(
        "local crowd = cc.Node:create(); crowd:retain(); for i = 1, 2048 do crowd:addChild(box(9, 9, 9, 0, 0)) end
        scene:scheduleUpdateWithPriorityLua(function() canvas:begin(); crowd:visit(); canvas:endToLua() end, 0)",
    );
    let session = project.run(420);
    let paintings = &session.frame().list.history.paintings;
    assert!(paintings.len() < 419 && paintings.len() * 2048 * 80 < MAX_HISTORY_BYTES);
    let painted = Camera::new().unwrap().capture(session.frame(), &PaintOptions::default());
    assert_eq!(painted.err(), Some(GlError::HistoryLost));
}

#[test]
fn misuse_is_named() {
    assert_mentions(painted("canvas:begin()").error(1), &["scene.lua:1", "begun, but not ended"]);
    assert_mentions(painted("canvas:endToLua()").error(1), &["was not begun"]);
    assert_mentions(painted("canvas:begin(); canvas:begin()").error(1), &["begun already"]);
    assert_mentions(scene("cc.RenderTexture:create(0, 9000)").error(1), &["0x9000"]);
}
