//! Labels: what each kind of font draws, and in how many draw calls.

use batchlab_assets::Image;
use batchlab_test_support::{Project, assert_mentions, assets, pixel};

/// Adds `system(name, text)`, which puts a system-font label in the middle, and `size(node)`, which prints its size.
fn scene(code: &str) -> Project {
    Project::scene(&format!(
        "local function system(name, text) \
            return kit.add(scene, name, cc.Label:createWithSystemFont(text, 'Arial', 40), 240, 160) end \
         local function size(node) print(node:getContentSize().width .. 'x' .. node:getContentSize().height) end {code}"
    ))
}

fn count(picture: &Image, color: [u8; 3]) -> usize {
    picture.pixels.iter().filter(|pixel| pixel[..3] == color).count()
}

#[test]
fn each_true_type_effect_has_its_cost() {
    let draws =
        |effect: &str| scene(&format!("local l = kit.ttf(scene, 'l', 'Text', 30, 240, 160) {effect}")).draws(1).len();
    assert_eq!(draws("l:enableItalics()"), 1);
    assert_eq!(draws("l:enableGlow(cc.c4b(255, 0, 0, 255))"), 1);
    assert_eq!(draws("l:enableBold()"), 2);
    assert_eq!(draws("l:enableUnderline() l:enableStrikethrough()"), 2);
    let all = "l:enableOutline(cc.c4b(255, 0, 0, 255), 2) l:enableShadow() l:enableUnderline()";
    assert_eq!(draws(all), 4);
    assert_eq!(draws(&format!("{all} l:disableEffect(cc.LabelEffect.OUTLINE)")), 3);
    assert_eq!(draws(&format!("{all} l:disableEffect()")), 1);
    assert_eq!(draws("l:setPosition(-100, 160)"), 0);
}

#[test]
fn each_glyph_page_is_a_draw_call() {
    let project =
        scene("kit.ttf(scene, 'many', 'ABCDEFGHIJKLM', 200, 240, 160) kit.ttf(scene, 'few', 'AB', 200, 240, 160)");
    assert_eq!(project.draws(1), ["many", "many", "few"]);
}

#[test]
fn text_outline_and_shadow_have_their_colours() {
    let style = "l:setTextColor(cc.c4b(255, 0, 0, 255)) l:enableOutline(cc.c4b(0, 255, 0, 255), 3) \
                 l:enableShadow(cc.c4b(0, 0, 255, 255), cc.size(0, -60))";
    for label in ["kit.ttf(scene, 'l', 'HH', 40, 240, 160)", "system('l', 'HH')"] {
        let picture = scene(&format!("local l = {label} {style}")).picture(1);
        let [text, outline, shadow] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]].map(|color| count(&picture, color));
        assert!(text > 200 && outline > 200 && shadow >= text + outline, "{label}: {text} {outline} {shadow}");
    }
}

#[test]
fn a_system_font_shadow_joins_text_of_its_own_colour() {
    let project =
        scene("system('white', 'a'):enableShadow(cc.c4b(255, 255, 255, 255)) system('black', 'a'):enableShadow()");
    assert_eq!(project.draws(1).len(), 3);
}

#[test]
fn a_change_shows_on_the_next_frame() {
    let still = |text: &str| {
        format!("local l = system('l', '{text}') local b = kit.bitmap(scene, 'b', '{text}', 'bitmap.fnt', 99, 99)")
    };
    let red = "l:setTextColor(cc.c4b(255, 0, 0, 255))";
    let changed = format!(
        "{} scene:scheduleUpdateWithPriorityLua(function() l:setString('22') b:setString('22') {red} end, 0)",
        still("11")
    );
    assert!(scene(&changed).picture(2) == scene(&format!("{} {red}", still("22"))).picture(1));
}

#[test]
fn ideographs_are_one_em_wide_on_every_machine() {
    assert_eq!(scene("size(system('l', '日本語\\n中文'))").output(1), ["120x94"]);
}

#[test]
fn a_blank_bitmap_label_still_breaks_a_batch() {
    let between = |label: &str| {
        scene(&format!("kit.sprite(scene, 'a', 'red.png', 9, 9) {label} kit.sprite(scene, 'b', 'red.png', 9, 9)"))
            .draws(1)
    };
    assert_eq!(between("kit.bitmap(scene, 'l', '', 'bitmap.fnt', 9, 9)"), ["a b"]);
    assert_eq!(between("kit.bitmap(scene, 'l', ' ', 'bitmap.fnt', 9, 9)"), ["a", "l", "b"]);
}

#[test]
fn the_first_layout_resets_the_blend_function() {
    let draws = |before: &str| {
        let labels =
            "kit.bitmap(scene, 'a', 'a', 'bitmap.fnt', 9, 9) local b = kit.bitmap(scene, 'b', 'b', 'bitmap.fnt', 9, 9)";
        scene(&format!("{labels} {before} b:setBlendFunc(gl.ONE, gl.ONE)")).draws(1)
    };
    assert_eq!(draws(""), ["a b"]);
    assert_eq!(draws("b:getContentSize()"), ["a", "b"]);
}

#[test]
fn a_letter_follows_its_sprite_in_the_labels_draw_call() {
    let project = scene(
        "local l = kit.ttf(scene, 'l', 'H █', 40, 240, 160)
         print(l:getLetter(1), l:getLetter(3), l:getLetter(2) == l:getLetter(2))
         l:getLetter(2):setColor(cc.c3b(255, 0, 0))
         l:getLetter(2):setPosition(l:convertToNodeSpace(cc.p(50, 50)))
         l:getLetter(0):setVisible(false)",
    );
    assert_eq!(project.output(1), ["nil\tnil\ttrue"]);
    assert_eq!(project.draws(1), ["l"]);
    let picture = project.picture(1);
    assert_eq!((pixel(&picture, 50, 50), count(&picture, [255; 3])), ([255, 0, 0], 0));
    let shortened = "local l = kit.ttf(scene, 'l', 'ab', 20) l:getLetter(1) l:setString('a') l:updateContent() print(l:getChildrenCount())";
    assert_eq!(scene(shortened).output(1), ["0"]);
}

#[test]
fn overflow_shrinks_the_font_or_grows_the_box() {
    let project = scene(
        "local l = cc.Label:createWithTTF('one two three', 'DejaVuSans.ttf', 20, cc.size(60, 30))
         l:setOverflow(cc.LabelOverflow.SHRINK) size(l) print(l:getRenderingFontSize() < 14, l:getStringNumLines())
         l:setOverflow(cc.LabelOverflow.RESIZE_HEIGHT) size(l) print(l:getRenderingFontSize())",
    );
    assert_eq!(project.output(1), ["60x30", "true\t2", "60x72", "20"]);
}

#[test]
fn every_way_to_make_a_label_gives_its_kind() {
    let plist =
        "<plist><dict><key>version</key><integer>1</integer><key>textureFilename</key><string>digits.png</string>
        <key>itemWidth</key><integer>14</integer><key>itemHeight</key><integer>20</integer>
        <key>firstChar</key><integer>48</integer></dict></plist>";
    let project = scene(
        "local config = cc.Label:createWithTTF({ fontFilePath = 'DejaVuSans.ttf', fontSize = 20, outlineSize = 1 }, 'a')
         print(config:getTTFConfig().outlineSize, config:getHorizontalAlignment(), config:getLineHeight())
         print(cc.Label:create('a', 'DejaVuSans.ttf', 20):getLabelType(), cc.Label:create('a', 'Arial', 20):getLabelType())
         print(cc.Label:createWithTTF('a', 'none.ttf', 20), cc.Label:createWithBMFont('none.fnt', 'a'))
         local map = cc.Label:createWithCharMap('map.plist') map:setString('123') size(map)
         size(cc.LabelAtlas:create('1234', 'map.plist'))
         local scaled = cc.Label:createWithBMFont('bitmap.fnt', 'one') size(scaled) scaled:setBMFontSize(36) size(scaled)",
    );
    let project =
        project.with("map.plist", plist).with("digits.png", std::fs::read(assets().join("digits.png")).unwrap());
    assert_eq!(project.output(1), ["1\t1\t26", "0\t3", "nil\tnil", "42x20", "56x20", "37x22", "74x44"]);
}

#[test]
fn the_deprecated_classes_follow_their_labels() {
    let project = scene(
        "local old = cc.LabelTTF:create('日', 'Arial', 20) size(old) old:setString('日本') old:setFontSize(40) size(old)
         local bitmap = cc.LabelBMFont:create('', 'bitmap.fnt') bitmap:setString('one') size(bitmap)
         kit.add(scene, 'old', bitmap, 99, 99, 0, 5) kit.sprite(scene, 'above', 'red.png', 99, 99)",
    );
    assert_eq!(project.output(1), ["20x23", "80x47", "37x22"]);
    let draws = project.draws(1);
    assert_eq!((draws.len(), draws[1].as_str()), (2, "above"), "global Z does not reach the label inside");
}

#[test]
fn lines_that_are_spaced_beyond_any_texture_leave_the_first_in_view() {
    let text = |lines: &str, spacing: &str| {
        let code = format!("local l = system('l', '{lines}'); l:setDimensions(90, 90); l:setLineSpacing({spacing})");
        scene(&code).picture(1)
    };
    assert!(text("a\\nb", "-1e10") == text("a", "0"));
}

#[test]
fn misuse_and_limits_name_the_line_and_the_cause() {
    let error =
        |code: &str| scene(&format!("\n{code}")).with("bad.fnt", "common lineHeight=x").with("bad.ttf", "?").error(1);
    assert_mentions(error("system('l', ''):setString(('a'):rep(20000))"), &["scene.lua:2", "16384"]);
    assert_mentions(
        error("cc.Label:createWithSystemFont(('W'):rep(500), 'Arial', 40):retain()"),
        &["scene.lua:2", "8192"],
    );
    assert_mentions(error("kit.ttf(scene, 'l', 'a', 1e6)"), &["font size", "1024"]);
    assert_mentions(error("cc.Label:createWithBMFont('bad.fnt', '')"), &["scene.lua:2", "bad.fnt: line 1: lineHeight"]);
    assert_mentions(
        error("cc.Label:createWithTTF('', 'bad.ttf', 9)"),
        &["scene.lua:2", "bad.ttf: this is not a TrueType"],
    );
    assert_mentions(error("cc.Label:createWithCharMap('digits.png', 0, 20, 48)"), &["scene.lua:2", "0x20"]);
    assert_mentions(error("system('l', 'a'):setLineHeight(9)"), &["scene.lua:2", "system font", "asserts"]);
    assert_mentions(
        error("kit.bitmap(scene, 'l', 'a', 'bitmap.fnt'):enableOutline(cc.RED, 1)"),
        &["setColor", "asserts"],
    );
}
