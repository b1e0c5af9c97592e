//! Each kind of asset fix.

use batchlab_assets::Image;
use batchlab_optimize::{Grade, Kind, Request};

use super::Fixed;
use crate::support::{Project, assert_mentions};

fn with_assets(code: &str) -> Fixed {
    let project = Project::scene(code);
    Fixed::new(&Request { assets: true, ..Request::new(project.config.clone()) })
}

/// What `middle` makes lies between two sprites, so no order can join those.
fn between_sprites(middle: &str) -> Fixed {
    with_assets(&format!(
        "kit.sheets('heroes', 'format2')
        kit.sprite(scene, 'back', 'red.png', 100, 100):setScale(3)
        {middle}
        kit.sprite(scene, 'front', 'red.png', 100, 100):setScale(0.25)"
    ))
}

#[track_caller]
fn assert_one_call_by(fixed: &Fixed, edit: &str) {
    assert!(fixed.outcome.after == 1 && fixed.edits().contains(&edit.into()), "{}", fixed.outcome);
    assert!(fixed.outcome.largest_difference <= 2, "{}", fixed.outcome);
}

#[test]
fn images_frames_and_bitmap_fonts_share_a_sheet() {
    let fixed = between_sprites(
        "kit.sprite(scene, 'photo', 'photo.jpg', 100, 100)
        kit.sprite(scene, 'hero', '#hero1.png', 100, 100):setFlippedX(true)
        kit.sprite(scene, 'stretched', 'ring.png', 100, 100):setContentSize(90, 30)
        kit.bitmap(scene, 'count', 'AV 12', 'bitmap-binary.fnt', 100, 100)",
    );
    assert_one_call_by(&fixed, "font");
    let page = Image::decode(&std::fs::read(fixed.folder.path().join("fix-sheet-1.png")).unwrap()).unwrap();
    assert!(page.size.x.is_power_of_two() && page.size.max_element() <= 2048);
}

#[test]
fn a_blend_function_outlives_the_new_frame() {
    let fixed = between_sprites(
        "kit.sprite(scene, 'hero', '#hero1.png', 100, 100)
        kit.sprite(scene, 'glow', 'spark.png', 100, 100):setBlendFunc(gl.ONE, gl.ONE)",
    );
    assert_eq!((fixed.counts(), fixed.outcome.pixels_changed), ((4, 3), 0));
}

#[test]
fn a_color_layer_becomes_a_sprite_and_hands_over_its_children() {
    let fixed = between_sprites(
        "local layer = kit.add(scene, 'layer', cc.LayerColor:create(cc.c4b(20, 90, 200, 255), 80, 60), 60, 70)
        kit.sprite(layer, 'child', 'red.png', 10, 10):setScale(0.5)",
    );
    assert_one_call_by(&fixed, "sprite");
    assert_eq!(fixed.outcome.advice[0].grade, Grade::Identical);
}

#[test]
fn a_bar_becomes_a_cropped_sprite_unless_it_runs() {
    let bar = "local bar = kit.add(scene, 'bar', kit.bar('#hero2.png', 75), 100, 100)";
    assert_one_call_by(&between_sprites(bar), "sprite");
    assert_eq!(between_sprites(&format!("{bar}; bar:runAction(cc.ProgressTo:create(1, 90))")).counts(), (3, 3));
}

#[test]
fn a_rectangular_stencil_becomes_cropped_sprites() {
    let fixed = between_sprites(
        "local clip = kit.clip(scene, 'clip', kit.box(50, 36), 100, 100)
        for i = 0, 5 do
            local hero = kit.sprite(clip, 'hero', '#hero' .. i .. '.png', i * 10 - 24, i % 2 * 24 - 12)
            hero:setFlippedY(i > 2)
        end
        kit.sprite(clip, 'outside', 'blue.png', 90, 0)",
    );
    assert_one_call_by(&fixed, "unclip");
}

#[test]
fn a_stencil_around_more_than_sprites_becomes_a_scissor() {
    let content = "kit.sprite(clip, 'turned', 'blue.png', 10, 0):setRotation(30)";
    let fixed = between_sprites(&format!("local clip = kit.clip(scene, 'clip', kit.box(50, 36), 100, 100); {content}"));
    assert_eq!((fixed.counts(), fixed.edits().contains(&"scissor".into())), ((5, 3), true));

    let disc = "local disc = cc.DrawNode:create(); disc:drawSolidCircle(cc.p(0, 0), 20, 0, 30, cc.c4f(1, 1, 1, 1))";
    let round = between_sprites(&format!("{disc}; local clip = kit.clip(scene, 'clip', disc, 100, 100); {content}"));
    assert_eq!((round.counts(), round.outcome.notes), ((5, 5), vec![]));
}

#[test]
fn true_type_text_is_baked_with_every_letter_that_it_shows() {
    let fixed = between_sprites(
        "local title = kit.ttf(scene, 'title', 'Gold: 12', 20, 100, 100)
        title:setTextColor(cc.c4b(255, 220, 0, 255))
        title:enableShadow()
        performWithDelay(title, function() title:setString('Größe') end, 0.5)",
    );
    let advice = &fixed.outcome.advice[0];
    assert_eq!((fixed.counts(), advice.kind, advice.grade), ((4, 1), Kind::Asset, Grade::Near));
    let font = std::fs::read_to_string(fixed.folder.path().join("fix-DejaVuSans-1.fnt")).unwrap();
    assert_mentions(font, &["char id=246 ", "char id=65 "]);
}

#[test]
fn a_sprite_that_changes_its_frame_keeps_its_texture() {
    let fixed = between_sprites(
        "kit.sprite(scene, 'still', 'blue.png', 100, 100)
        local hero = kit.sprite(scene, 'hero', '#hero1.png', 100, 100)
        performWithDelay(hero, function() hero:setSpriteFrame('hero2.png') end, 0.1)",
    );
    assert_eq!((fixed.counts(), fixed.outcome.pixels_changed), ((4, 3), 0));
}
