//! A node and a break are blamed on the line that a user would edit.

use batchlab_test_support::Project;

fn sources(project: &Project) -> Vec<String> {
    project.report(1).draws.iter().flat_map(|draw| &draw.nodes).map(|node| node.source.clone()).collect()
}

#[test]
fn a_helper_is_passed_over_even_if_one_line_calls_it() {
    for call in ["kit.sprite(scene, 'a', 'red.png')", "kit.ttf(scene, 'a', 'Hi', 9)", "scene:addChild(kit.box(9, 9))"] {
        assert_eq!(sources(&Project::scene(call)), ["scene.lua:1"], "{call}");
    }
}

#[test]
fn a_class_keeps_its_own_lines_however_many_make_it() {
    let tower = "local Tower = class('Tower', function() return cc.Node:create() end)
function Tower:ctor(kind, caption)
    self:addChild(cc.Sprite:create(kind .. '.png'))
    self:addChild(cc.Label:createWithTTF(caption, 'DejaVuSans.ttf', 9))
end
function Tower.plate(kind)
    local file = kind .. '.png'
    local plate = cc.Sprite:create(file)
    return plate
end
return Tower";
    let scene = "local Tower = require('Tower')
        scene:addChild(Tower.new('red', 'A'))
        scene:addChild(Tower.new('blue', 'B'))
        scene:addChild(Tower.plate('green'))";
    let lines = [3, 4, 3, 4, 8].map(|line| format!("Tower.lua:{line}"));
    assert_eq!(sources(&Project::scene(scene).with("Tower.lua", tower)), lines);
}

#[test]
fn a_break_is_blamed_on_the_call_that_set_what_differs() {
    for setter in ["setBlendFunc(gl.ONE, gl.ONE)", "setGLProgram(require('tint'))", "setGlobalZOrder(1)"] {
        let code = format!(
            "for i = 1, 3 do kit.sprite(scene, 'a' .. i, 'red.png', 99, 99) end\nscene:getChildByName('a2'):{setter}"
        );
        let causes = Project::scene(&code).report(1).causes;
        assert_eq!(Vec::from_iter(causes.iter().map(|cause| &cause.source)), ["scene.lua:2"], "{setter}");
    }
    let through_helper = "kit.sprite(scene, 'a', 'red.png')\nkit.sprite(scene, 'b', 'red.png', 0, 0, 0, 1)";
    assert_eq!(Project::scene(through_helper).report(1).causes[0].source, "scene.lua:2");
}

#[test]
fn a_change_of_texture_is_blamed_on_the_line_that_names_the_picture() {
    let code = "local Menu = {}
        function Menu:add(image)
            local button = ccui.Button:create()
            button:loadTextureNormal(image) -- such as 'blue.png'
            scene:addChild(button)
        end
        Menu:add('red.png')
        Menu:add('blue.png')
        Menu:add('gr' .. 'een.png')";
    let causes = Project::scene(code).report(1).causes;
    assert_eq!(Vec::from_iter(causes.iter().map(|cause| &cause.source)), ["scene.lua:8", "scene.lua:3"]);
}

#[test]
fn what_the_framework_makes_on_its_own_is_blamed_on_the_line_that_made_its_parent() {
    let framework = "return function(image)
        local node = cc.Node:create()
        node:registerScriptHandler(function(event)
            if event == 'enter' then node:addChild(cc.Sprite:create(image)) end
        end)
        return node
    end";
    let scene = "kit.sprite(scene, 'a', 'red.png')\nscene:addChild(require('framework.box')('blue.png'))";
    assert_eq!(Project::scene(scene).with("framework/box.lua", framework).report(1).causes[0].source, "scene.lua:2");
}
