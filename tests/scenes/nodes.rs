//! The basic nodes, the object model, the Director and input, where no recording covers them.

use batchlab_scene::events::{Input, MouseAction, MouseButton, Phase};
use batchlab_test_support::{Project, pixel};

#[test]
fn scripts_can_extend_classes_and_objects() {
    let code = "local sprite, other = cc.Sprite:create('red.png'), cc.Sprite:create('red.png')
        function cc.Node:shout() return self:getName() .. '!' end
        local native = cc.Node.setName
        function cc.Sprite:setName(name) native(self, name:upper()) end
        sprite:setName('a'); scene:setName('b')
        print(sprite:shout(), scene:shout(), tolua.getpeer(sprite), getmetatable(sprite) == getmetatable(cc.Sprite), cc.Sprite['.isclass'])
        sprite.getTag = function() return 'own' end
        tolua.setpeer(other, setmetatable({}, { __index = { kind = 'inherited' } }))
        print(sprite:getTag(), other:getTag(), other.kind, tolua.getcfunction(sprite, 'setName') == native)
        print(tolua.iskindof(sprite, 'cc.Node'), tolua.iskindof(scene, 'cc.Sprite'), sprite:getTexture() == other:getTexture(), getmetatable(cc))";
    assert_eq!(
        Project::scene(code).output(1),
        ["A!\tb!\tnil\ttrue\ttrue", "own\t-1\tinherited\ttrue", "true\tfalse\ttrue\tnil"]
    );
    assert!(Project::scene("tolua.iskindof(nil, 'cc.Node')").error(1).to_string().contains("needs an object"));
}

#[test]
fn a_class_table_gives_what_the_engine_binds_on_that_class() {
    let code = "local sprite, methods = cc.Sprite:create(), getmetatable(cc.Sprite)
        function cc.Node:added() end
        print(cc.Sprite.added, cc.Sprite.getTag, sprite.added == cc.Node.added, rawget(cc.Node, 'added'))
        print(rawget(methods, 'getTexture') == cc.Sprite.getTexture, getmetatable(methods) == getmetatable(cc.Node))
        print(type(cc.Sprite.removeAllChildrenWithCleanup), type(cc.MenuItemSprite.selected), type(cc.Sprite.new))
        print(tolua.type(cc.Sprite), tolua.type(methods), sprite['.classname'], sprite['.isclass'])";
    assert_eq!(
        Project::scene(code).output(1),
        ["nil\tnil\ttrue\tnil", "true\ttrue", "function\tfunction\tfunction", "table\tclass cc.Sprite\tcc.Sprite\tnil"]
    );
}

#[test]
fn look_ups_find_the_first_match_however_the_list_has_changed() {
    let code = "local random, parent = kit.random(3), cc.Node:create()
        local function first(get, wanted)
            for _, child in ipairs(parent:getChildren()) do if get(child) == wanted then return child end end
        end
        for i = 1, 300 do parent:addChild(cc.Node:create(), 0, 'n' .. random(1, 200)) end
        for step = 1, 1500 do
            local name, tag = 'n' .. random(1, 200), random(1, 50)
            local found = parent:getChildByName(name)
            assert(found == first(parent.getName, name) and parent:getChildByTag(tag) == first(parent.getTag, tag), step)
            local change = random(1, 5)
            if not found or change == 1 then parent:addChild(cc.Node:create(), random(-1, 1), name)
            elseif change == 2 then found:removeFromParent()
            elseif change == 3 then found:setName('n' .. random(1, 200))
            else found:setTag(tag) end
            if step % 400 == 0 then parent:sortAllChildren() end
        end
        print('agreed')";
    assert_eq!(Project::scene(code).output(1), ["agreed"]);
}

#[test]
fn children_are_enumerated_by_pattern() {
    let code = "local a = kit.add(scene, 'a', cc.Node:create())
        kit.add(kit.add(a, 'row1', cc.Node:create()), 'row2', cc.Node:create())
        for _, pattern in ipairs({ 'a/row[0-9]', '//row[[:digit:]]' }) do
            scene:enumerateChildren(pattern, function(node) print(pattern, node:getName()) end)
        end";
    assert_eq!(
        Project::scene(code).output(1),
        ["a/row[0-9]\trow1", "//row[[:digit:]]\trow1", "//row[[:digit:]]\trow2"]
    );
}

#[test]
fn a_content_size_stretches_a_sprite_and_a_normalized_position_follows_the_parent() {
    let code = "local box = kit.add(scene, '', cc.Sprite:create())
        box:setTextureRect(cc.rect(0, 0, 10, 10)); box:setContentSize(100, 20); box:setNormalizedPosition(cc.p(0.25, 0.5))";
    let picture = Project::scene(code).picture(1);
    assert_eq!([69, 70, 169, 170].map(|x| pixel(&picture, x, 165)[0]), [0, 255, 255, 0]);
}

#[test]
fn a_texture_that_was_removed_from_the_cache_no_longer_batches_with_its_file() {
    let code =
        "kit.sprite(scene, 'a', 'red.png'); cc.Director:getInstance():getTextureCache():removeTextureForKey('red.png')
        kit.sprite(scene, 'b', 'red.png'); kit.sprite(scene, 'c', './red.png')";
    assert_eq!(Project::scene(code).draws(1), ["a", "b", "c"]);
}

#[test]
fn a_pushed_scene_pauses_the_one_below_and_a_replaced_one_is_cleaned_up() {
    let code = "local director, steps = cc.Director:getInstance(), {}
        local function watched(name, node)
            node:registerScriptHandler(function(event) if not event:find('Transition') then print(name .. ' ' .. event) end end)
            return node
        end
        watched('first', scene)
        steps[2] = function() director:pushScene(watched('second', cc.Scene:create())) end
        steps[3] = function() director:replaceScene(watched('third', cc.Scene:create())) end
        steps[4] = function() director:popScene() end
        director:getScheduler():scheduleScriptFunc(function() (steps[director:getTotalFrames()] or os.time)() end, 0, false)";
    let expected = "first enter,first exit,second enter,second exit,second cleanup,third enter,third exit,third cleanup,first enter";
    assert_eq!(Project::scene(code).output(6).join(","), expected);
}

#[test]
fn a_drag_reaches_the_listener_that_claimed_it_in_design_points() {
    let mut project = Project::scene(
        "cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(240, 160, cc.ResolutionPolicy.SHOW_ALL)
        local one, all = cc.EventListenerTouchOneByOne:create(), cc.EventListenerTouchAllAtOnce:create()
        one:registerScriptHandler(function() return true end, cc.Handler.EVENT_TOUCH_BEGAN)
        one:registerScriptHandler(function(touch) print('moved', touch:getDelta().x, touch:getLocation().y) end, cc.Handler.EVENT_TOUCH_MOVED)
        all:registerScriptHandler(function(touches) print('all', #touches) end, cc.Handler.EVENT_TOUCHES_ENDED)
        scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(one, scene)
        scene:getEventDispatcher():addEventListenerWithFixedPriority(all, -1)
        local layer = kit.add(scene, '', cc.Layer:create())
        layer:registerScriptTouchHandler(function(phase, x) print('layer', phase, x) end)
        layer:setTouchEnabled(true)",
    );
    for (frame, phase, x) in [(2, Phase::Began, 100.0), (3, Phase::Moved, 140.0), (4, Phase::Ended, 140.0)] {
        project.config.inputs.add(frame, Input::Touch { phase, at: [x, 60.0] });
    }
    assert_eq!(project.output(4), ["layer\tbegan\t50", "moved\t20\t30", "all\t1"]);
}

#[test]
fn keys_the_mouse_and_custom_events_reach_their_listeners() {
    let mut project = Project::scene(
        "local dispatcher, keys, mouse = scene:getEventDispatcher(), cc.EventListenerKeyboard:create(), cc.EventListenerMouse:create()
        keys:registerScriptHandler(function(code) print(code == cc.KeyCode.KEY_BACK) end, cc.Handler.EVENT_KEYBOARD_RELEASED)
        mouse:registerScriptHandler(function(event) print(event:getCursorY(), event:getMouseButton()) end, cc.Handler.EVENT_MOUSE_DOWN)
        dispatcher:addEventListenerWithSceneGraphPriority(keys, scene)
        dispatcher:addEventListenerWithSceneGraphPriority(mouse, scene)
        for priority = 3, 1, -1 do
            dispatcher:addEventListenerWithFixedPriority(cc.EventListenerCustom:create('ping', function(event)
                print(priority, event._usedata)
                if priority == 2 then event:stopPropagation() end
            end), priority)
        end
        local event = cc.EventCustom:new('ping')
        event._usedata = 'data'
        dispatcher:dispatchEvent(event)",
    );
    project.config.inputs.add(2, Input::Key { code: 6, pressed: false });
    project.config.inputs.add(
        2,
        Input::Mouse { action: MouseAction::Down, at: [5.0, 7.0], button: Some(MouseButton::Right), scroll: [0.0; 2] },
    );
    assert_eq!(project.output(2), ["1\tdata", "2\tdata", "true", "7\t1"]);
}

#[test]
fn brightness_fades_the_whole_frame() {
    let picture = Project::scene(
        "scene:addChild(cc.LayerColor:create(cc.c4b(200, 200, 200, 255))); lab.setBrightness(1, 0.5, 0, 1)",
    )
    .picture(1);
    assert_eq!(pixel(&picture, 9, 9), [200, 100, 0]);
}

#[test]
fn a_setter_does_the_same_by_its_fast_path_as_by_the_ordinary_one() {
    // A child makes the fast path decline.
    let code = "kit.sheets('items')
        local frame = cc.SpriteFrameCache:getInstance():getSpriteFrame('item3.png')
        local lone, parent = cc.Sprite:create('red.png'), cc.Sprite:create('red.png'):add(cc.Node:create())
        local values = { 0, 1, 127.9, 255, 256, 300, -1, -0.5, 1e10, 1e300, 0 / 0, 1 / 0, '7', false, {}, frame, scene }
        local function outcome(node, method, value)
            local passed, message = pcall(node[method], node, value)
            local color, size = node:getColor(), node:getContentSize()
            return table.concat({ passed and '' or message, color.r, color.g, node:getOpacity(), size.width }, ' ')
        end
        local compared = 0
        for _ = 1, 20 do
            for _, value in ipairs(values) do
                local calls = { setOpacity = value, setSpriteFrame = value, setColor = { r = value, g = 3, b = 4 } }
                for method, argument in pairs(calls) do
                    assert(outcome(lone, method, argument) == outcome(parent, method, argument), method)
                    compared = compared + 1
                end
            end
        end
        print(compared, lone:setVisible(false):isVisible(), lone:setVisible(true):isVisible())";
    assert_eq!(Project::scene(code).output(1), ["1020\tfalse\ttrue"]);
}

#[test]
fn the_director_sends_only_the_events_that_its_engine_has() {
    let code = "for _, name in ipairs({ 'before_update', 'after_update', 'before_draw' }) do
            local listener = cc.EventListenerCustom:create('director_' .. name, function() print(name) end)
            cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)
        end";
    let mut project = Project::scene(code);
    assert_eq!(project.output(1), ["before_update", "after_update", "before_draw"]);
    project.config.setup.engine = Some(batchlab_profile::Engine::V3_2);
    assert_eq!(project.output(1), ["after_update"]);
}

/// cocos2d-x 3.17.2 and 4.0 and Axmol all print this.
#[test]
fn a_timer_runs_at_most_once_a_frame_and_catches_up_later() {
    let code = "local director, calls = cc.Director:getInstance(), 0
        director:getScheduler():setTimeScale(5):scheduleScriptFunc(function()
            calls = calls + 1
            print(director:getTotalFrames())
            if calls == 3 then director:getScheduler():setTimeScale(0.01) end
        end, 0.03, false)";
    assert_eq!(Project::scene(code).output(20), ["1", "2", "3", "4", "5", "6", "7", "8"]);
}
