//! Each remedy is made, and ends the breaks that it was given for.

use batchlab_profile::Engine;
use batchlab_test_support::{Project, assets};

/// A cause's title, words of its remedy, a row of the scene, and the text in it that the remedy replaces, with what.
const CASES: &[[&str; 5]] = &[
    [
        "the texture changes to blue.png",
        "Z order",
        "a() kit.sprite(scene, 'b', 'blue.png', x, 99, 0)",
        "99, 0",
        "99, 1",
    ],
    [
        "the texture changes to blue.png",
        "Global Z would unclip",
        "clip = clip or kit.clip(scene, 'clip', kit.box(900, 900)) \
         kit.sprite(clip, 'a', 'red.png', x, 99) kit.sprite(clip, 'b', 'blue.png', x, 99, 0)",
        "99, 0",
        "99, 1",
    ],
    [
        "a system-font label",
        "bitmap font",
        "put(cc.Label:createWithSystemFont('Hi', 'Arial', 16))",
        "SystemFont('Hi', 'Arial', 16)",
        "BMFont('bitmap.fnt', 'Hi')",
    ],
    ["a Sprite without a picture", "cc.Node", "put(cc.Sprite:create()) a()", "cc.Sprite", "cc.Node"],
    ["a Sprite without a picture", "hide it", "put(cc.Sprite:create()):setVisible(true) a()", "true", "false"],
    ["a widget without a picture", "ccui.Widget", "put(ccui.Button:create()) a()", "Button", "Widget"],
    ["one image is two", "one way", "a() put(cc.Sprite:create('./red.png'))", "./", ""],
    [
        "the blend function changes to",
        "Z order",
        "a() local b = a() b:setBlendFunc(gl.ONE, gl.ONE) b:setLocalZOrder(0)",
        "Order(0)",
        "Order(1)",
    ],
    [
        "the shader changes to",
        "Z order",
        "a() local b = a() b:setGLProgram(require('tint')) b:setLocalZOrder(0)",
        "Order(0)",
        "Order(1)",
    ],
    [
        "the shader state changes",
        "Share one",
        "a():setGLProgramState(cc.GLProgramState:create(require('tint')))",
        "create",
        "getOrCreateWithGLProgram",
    ],
    ["global Z passes zero", "one side", "a():setGlobalZOrder(i - 2)", "i - 2", "i"],
    [
        "a stencil clip",
        "setTextureRect",
        "kit.sprite(put(cc.ClippingNode:create(kit.box(9, 9))), 'a', 'red.png')",
        "",
        CROPPED,
    ],
    [
        "a scissor clip",
        "setTextureRect",
        "kit.sprite(put(cc.ClippingRectangleNode:create(cc.rect(0, 0, 9, 9))), 'a', 'red.png')",
        "",
        CROPPED,
    ],
    [
        "a render texture",
        "auto draw off",
        "local target = put(cc.RenderTexture:create(9, 9)) kit.sprite(target, 'a', 'red.png') target:setAutoDraw(true)",
        "true",
        "false",
    ],
    ["a NodeGrid", "plain Node", "kit.sprite(put(cc.NodeGrid:create()), 'a', 'red.png')", "NodeGrid", "Node"],
    [
        "an active grid",
        "StopGrid",
        "local grid = put(cc.NodeGrid:create()) kit.sprite(grid, 'a', 'red.png') \
         grid:runAction(cc.Sequence:create(cc.Waves:create(0.02, cc.size(2, 2), 1, 1, true, true), cc.Show:create()))",
        "Show",
        "StopGrid",
    ],
    [
        "another camera",
        "another camera",
        "local camera = put(cc.Camera:create()) camera:setPosition(240, 160) \
         camera:setPositionZ(277) camera:setCameraFlag(2 ^ i) a():setCameraMask(2 ^ i)",
        "Mask(2 ^ i)",
        "Mask(2)",
    ],
    ["billboards", "Use sprites", "a() put(cc.BillBoard:create('red.png'))", "BillBoard", "Sprite"],
    [
        "a camera's brush",
        "Remove the brush",
        "a() scene:getDefaultCamera():setBackgroundBrush(cc.CameraBackgroundBrush:createColorBrush(cc.c4f(1, 0, 0, 1), 1))",
        "",
        "a()",
    ],
    ["a nested Scene", "cc.Layer", "a() scene:addChild(cc.Scene:create())", "Scene", "Layer"],
    [
        "the notification node",
        "in the scene",
        "a() cc.Director:getInstance():setNotificationNode(cc.Sprite:create('red.png'))",
        "cc.Director:getInstance():setNotificationNode",
        "put",
    ],
    ["the vertex buffer", "Hide", "for n = 1, 4200 do a():setVisible(true) end", "true", "n == 1"],
    [
        "a shadowed label",
        "Bake",
        "put(cc.Label:createWithBMFont('bitmap.fnt', 'Hi')):enableShadow()",
        ":enableShadow()",
        "",
    ],
    [
        "a TrueType label",
        "bitmap font",
        "kit.ttf(scene, 'a', 'Hi', 16, x, 99)",
        "ttf(scene, 'a', 'Hi', 16",
        "bitmap(scene, 'a', 'Hi', 'bitmap.fnt'",
    ],
    [
        "a colour layer",
        "tinted sprite",
        "a() put(cc.LayerColor:create(cc.c4b(9, 9, 9, 99), 9, 9))",
        "",
        "a() a():setColor(cc.c3b(9, 9, 9))",
    ],
    ["a progress timer", "crop a sprite", "a() put(kit.bar('red.png', 50))", "", CROPPED],
    [
        "a DrawNode",
        "one DrawNode",
        "shapes = put(cc.DrawNode:create()) shapes:drawDot(cc.p(i, 0), 9, cc.c4f(1, 1, 1, 1))",
        "= put",
        "= shapes or put",
    ],
    [
        "a SpriteBatchNode",
        "plain Node",
        "kit.sprite(put(cc.SpriteBatchNode:create('red.png')), 'a', 'red.png')",
        "SpriteBatchNode:create('red.png')",
        "Node:create()",
    ],
    [
        "a ParticleBatchNode",
        "plain Node",
        "local fire = cc.ParticleSystemQuad:create('fountain.plist') \
         put(cc.ParticleBatchNode:createWithTexture(fire:getTexture())):addChild(fire)",
        "ParticleBatchNode:createWithTexture(fire:getTexture())",
        "Node:create()",
    ],
    [
        "a motion streak",
        "after the sprites",
        "a() local streak = put(cc.MotionStreak:create(9, 1, 9, cc.WHITE, 'red.png')) streak:setLocalZOrder(0) \
         streak:runAction(cc.MoveBy:create(1, cc.p(0, 300)))",
        "Order(0)",
        "Order(1)",
    ],
    [
        "a tile layer draws alone",
        "hide",
        "put(cc.TMXTiledMap:create('flat.tmx')):getLayer('trees'):setVisible(true)",
        "true",
        "i == 1",
    ],
    ["a tile layer draws a row", "cc_vertexz", "put(ccexp.TMXTiledMap:create('rows.tmx'))", "rows", "flat"],
];

const CROPPED: &str = "a():setTextureRect(cc.rect(0, 0, 9, 9))";

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png" width="32" height="32"/></tileset>
    <layer name="trees" width="1" height="3"><properties><property name="cc_vertexz" value="automatic"/></properties>
    <data encoding="csv">1,1,1</data></layer></map>"#;

/// Four rows. `put` adds a node to the scene, and `a` a red sprite.
fn rows(row: &str) -> Project {
    let code = format!(
        "for i = 1, 4 do local x = i * 90
        local function put(node) return kit.add(scene, 'node', node, x, 99) end
        local function a() return put(cc.Sprite:create('red.png')) end
        {row}
        end"
    );
    let tiles = std::fs::read(assets().join("red.png")).unwrap();
    Project::scene(&code)
        .with("tiles.png", tiles)
        .with("rows.tmx", MAP)
        .with("flat.tmx", MAP.replace("cc_vertexz", "other"))
}

#[test]
fn a_remedy_saves_draw_calls_when_it_is_made() {
    for &[title, remedy, row, mistake, mended] in CASES {
        let before = rows(row).report(9);
        let causes = Vec::from_iter(before.causes.iter().filter(|cause| cause.title.starts_with(title)));
        assert!(!causes.is_empty(), "{title}: {:?}", before.causes);
        assert!(causes.iter().all(|cause| cause.remedy.contains(remedy)), "{causes:?}");
        let after = rows(&if mistake.is_empty() { mended.into() } else { row.replace(mistake, mended) }).report(9);
        assert!(after.draw_calls < before.draw_calls, "{title}: {} draw calls", after.draw_calls);
    }
}

#[test]
fn bitmap_labels_that_draw_alone_split_no_sprites_once_they_come_last() {
    let report = |z| {
        let mut project = rows(&format!("a() kit.bitmap(scene, 'b', 'Hi', 'bitmap.fnt', x, 99, {z})"));
        project.config.setup.engine = Some(Engine::V3_2);
        project.report(1)
    };
    assert!(report(0).causes[0].remedy.contains("after the sprites"));
    assert_eq!([0, 1].map(|z| report(z).draw_calls), [8, 5]);
}

#[test]
fn what_global_z_draws_ahead_of_a_clip_or_a_render_texture_is_called_by_its_name() {
    let clip = "kit.sprite(scene, 'a', 'red.png', 99, 99) local shape = kit.box(40, 40) shape:setGlobalZOrder(-1)
        kit.sprite(kit.clip(scene, 'clip', shape, 99, 99), 'b', 'red.png')";
    assert_eq!(
        Project::scene(clip).report(1).draws[1].detail,
        "global Z draws \"clip-stencil\" before its clip \"clip\" begins"
    );

    let texture = "kit.sprite(scene, 'a', 'red.png', 99, 99) local target = kit.add(scene, 'target', cc.RenderTexture:create(9, 9))
        target:setAutoDraw(true) kit.sprite(target, 'b', 'red.png', 0, 0, 0, -1) kit.sprite(target, 'c', 'red.png', 0, 0, 0, 1)";
    let causes = Project::scene(texture).report(1).causes;
    assert!(!causes.is_empty() && causes.iter().all(|cause| !cause.title.contains("clip")), "{causes:?}");
}
