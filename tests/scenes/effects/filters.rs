use batchlab_test_support::pixel;

use super::*;

/// A game of quick-cocos2d-x, in which `add(class, x)` shows a picture that is orange above and blue below.
fn game(code: &str) -> Project {
    let main = format!(
        r#"local scene = cc.Scene:create()
           cc.Director:getInstance():runWithScene(scene)
           local function add(class, x)
               local sprite = class:create("flag.png")
               sprite:setPosition(x, 100)
               scene:addChild(sprite)
               return sprite
           end
           {code}"#
    );
    let mut project = Project::new("").with("src/main.lua", main).with("src/framework/init.lua", "");
    let flag =
        image::RgbaImage::from_fn(32, 32, |_, y| if y < 16 { [200, 100, 0, 255] } else { [0, 0, 255, 255] }.into());
    flag.save(project.path("src/flag.png")).unwrap();
    project.config.scene = project.path("");
    project
}

#[test]
fn each_filter_changes_the_colour_as_its_name_says() {
    let cases = [
        ("GrayFilter:create()", [119, 119, 119]),
        ("RGBFilter:create(0.5, 2, 1)", [100, 200, 0]),
        ("BrightnessFilter:create(0.2)", [251, 151, 51]),
        ("ContrastFilter:create(0)", [128, 128, 128]),
        ("ExposureFilter:create(-1)", [100, 50, 0]),
        ("GammaFilter:create(2)", [157, 39, 0]),
        ("SaturationFilter:create(0)", [114, 114, 114]),
        ("HueFilter:create(180)", [37, 137, 237]),
        ("HazeFilter:create(0.2, 0)", [186, 61, 0]),
        ("SepiaFilter:create()", [157, 114, 71]),
    ];
    let add =
        |(place, (filter, _))| format!("add(cc.FilteredSpriteWithOne, {}):setFilter(cc.{filter})\n", 20 + 40 * place);
    let picture = game(&cases.into_iter().enumerate().map(add).collect::<String>()).picture(1);
    for (x, (filter, color)) in (20..).step_by(40).zip(cases) {
        let shown = pixel(&picture, x, 110);
        assert!((0..3).all(|channel| shown[channel].abs_diff(color[channel]) <= 2), "{filter}: {shown:?}");
    }
}

#[test]
fn a_blur_mixes_neighbours_only_along_its_way() {
    let picture = game(
        r#"add(cc.FilteredSpriteWithOne, 20):setFilter(cc.GaussianVBlurFilter:create(2))
           add(cc.FilteredSpriteWithOne, 60):setFilter(cc.GaussianHBlurFilter:create(2))
           add(cc.FilteredSpriteWithOne, 100):setFilter(cc.MotionBlurFilter:create(2, 90))"#,
    )
    .picture(1);
    assert_eq!([20, 60, 100].map(|x| pixel(&picture, x, 101)[2] > 40), [true, false, true]);
}

#[test]
fn sprites_of_one_kind_of_filter_batch_until_it_is_cleared() {
    let code =
        "for x = 1, 3 do last = add(cc.FilteredSpriteWithOne, x * 40); last:setFilter(cc.GrayFilter:create()) end";
    assert_eq!(game(code).report(1).draw_calls, 1);
    assert_eq!(game(&format!("{code} last:clearFilter()")).report(1).draw_calls, 2);
}

#[test]
fn several_filters_take_a_frame_each_and_leave_the_picture_upright() {
    let project = game(
        "add(cc.FilteredSpriteWithMulti, 50):setFilters({ cc.RGBFilter:create(0, 1, 1), cc.ExposureFilter:create(1) })",
    );
    assert_eq!([1, 2, 3, 4].map(|frame| project.report(frame).draw_calls), [1, 2, 2, 1]);
    let picture = project.picture(4);
    assert_eq!([110, 90].map(|y| pixel(&picture, 50, y)), [[0, 200, 0], BLUE]);
}

#[test]
fn a_custom_filter_takes_its_shader_and_uniforms_from_json() {
    let project = game(
        r#"add(cc.FilteredSpriteWithOne, 50):setFilter(cc.CustomFilter:create('{"frag": "flat.fsh", "ink": [0, 1, 0]}'))"#,
    )
    .with("src/flat.fsh", "uniform vec3 ink; void main() { gl_FragColor = vec4(ink, 1.0); }");
    assert_eq!(pixel(&project.picture(1), 50, 100), GREEN);
}
