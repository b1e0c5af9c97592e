//! Widgets, whose parts a script cannot always reach.

use batchlab_optimize::Kind;

use super::Fixed;
use crate::support::{Project, assert_mentions};

/// `place` puts each `button` somewhere.
fn titled_buttons(count: usize, setup: &str, place: &str) -> Project {
    Project::scene(&format!(
        "{setup}
        for i = 1, {count} do
            local button = ccui.Button:create('button.png')
            button:setTitleText('Item ' .. i)
            button:setTitleFontName('bitmap-small.fnt')
            button:addClickEventListener(function() print(i) end)
            {place}
        end"
    ))
}

#[test]
fn titles_are_lifted_off_their_buttons() {
    let fixed = Fixed::of(&titled_buttons(6, "", "kit.add(scene, 'button', button, 100, i * 48)"));
    assert_eq!((fixed.counts(), fixed.edits()), ((12, 2), vec!["globalZ".into()]));
    let advice = &fixed.outcome.advice[0];
    assert_eq!(advice.change, "give these 6 button titles global Z 1");
    assert_mentions(&advice.lua, &["button:getTitleRenderer():setGlobalZOrder(1)"]);
}

#[test]
fn in_a_list_view_no_advice_lifts_a_title_out_of_the_clip() {
    let list = "local list = kit.add(scene, 'list', ccui.ListView:create(), 100, 60); list:setContentSize(200, 200)";
    let mut project = titled_buttons(50, list, "list:pushBackCustomItem(button)");
    project.config.inputs.tap(3, [120.0, 200.0]);
    let fixed = Fixed::of(&project);
    assert!(fixed.outcome.advice.iter().all(|advice| advice.kind == Kind::Reparent), "{}", fixed.outcome);
    assert_eq!((fixed.counts(), fixed.outcome.lower_bound), ((19, 6), 6), "{}", fixed.outcome);
    assert_eq!(project.output(6).len(), 1);
    fixed.check(1..=6);
}

#[test]
fn a_layout_does_not_pass_its_new_global_z_to_its_children() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 4 do
            local panel = kit.add(scene, 'panel', ccui.Layout:create(), i * 100 - 60, 100)
            panel:setContentSize(80, 80)
            panel:setBackGroundImage('red.png')
            for j = 1, 3 do kit.add(panel, 'icon', ccui.ImageView:create('blue.png'), 20 + j * 5, 40) end
        end",
    ));
    assert_eq!(fixed.counts(), (8, 2));
}

#[test]
fn a_sliders_ball_stays_over_its_bar() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 4 do
            local slider = kit.add(scene, 'slider', ccui.Slider:create(), 200, i * 60)
            slider:loadBarTexture('bar.png')
            slider:loadSlidBallTextures('red.png')
        end",
    ));
    assert_eq!((fixed.counts(), fixed.outcome.notes), ((8, 2), vec![]));
}
