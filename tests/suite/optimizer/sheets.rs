//! Art moves to a sheet whole, under its own names.

use batchlab_assets::Sheet;
use batchlab_optimize::Allow;
use batchlab_session::Inputs;

use super::{Fixed, SHEETS, later, on_secret_key};
use crate::support::{Project, assert_mentions, assets};

/// Takes turns with a hero, which is on another sheet.
fn beside_heroes(make: &str) -> String {
    format!(
        "{SHEETS}\nfor i = 1, 3 do\ndisplay.newSprite('#hero1.png', i * 100, 100):addTo(scene)\n{make}:move(i * 100, 200):addTo(scene)\nend\n"
    )
}

fn asset(name: &str) -> Vec<u8> {
    std::fs::read(assets().join(name)).unwrap()
}

#[test]
fn every_frame_of_a_plist_keeps_its_name_rotation_and_trimming() {
    for plist in ["format0", "format1", "format2", "format3", "polygons"] {
        let old = Sheet::parse(&asset(&format!("{plist}.plist"))).unwrap();
        let show = |(place, (name, _)): (usize, &(String, _))| {
            format!("display.newSprite('#{name}', {}, 280):addTo(scene):setScale(1.3)\n", 40 + place * 60)
        };
        let all: String = old.frames.iter().enumerate().map(show).collect();
        let code = format!(
            "kit.sheets('{plist}') {}{}",
            beside_heroes(&format!("display.newSprite('#{}')", old.frames[0].0)),
            on_secret_key(&all)
        );
        let fixed = Fixed::of(Project::scene(&code), Allow::Assets);
        assert_eq!(fixed.check(&later(), [4, 6])[1], 1, "{plist}: {}", fixed.text());
        let new = Sheet::parse(fixed.file(&format!("{plist}.plist")).as_bytes()).unwrap();
        let shape = |sheet: &Sheet| {
            Vec::from_iter(
                sheet
                    .frames
                    .iter()
                    .map(|(name, it)| (name.clone(), it.rotated, it.offset, it.rect.size, it.untrimmed_size)),
            )
        };
        assert_eq!((shape(&new), new.aliases), (shape(&old), old.aliases));
        assert!(!fixed.outcome.report.patch.contains(".lua"), "no code needs to change");
    }
}

#[test]
fn a_computed_name_brings_the_files_like_it_and_falls_back_for_others() {
    let make = "local function gem(number) return cc.Sprite:create('gems/gem' .. number .. '.png') end\n";
    let more = on_secret_key("gem(2):move(50, 50):addTo(scene) gem('-big'):move(150, 50):addTo(scene)");
    let project = Project::scene(&format!("{make}{}{more}", beside_heroes("gem(1)")));
    let project = [("1", "red"), ("2", "green"), ("-big", "ring")].iter().fold(project, |project, (name, art)| {
        project.with(&format!("gems/gem{name}.png"), asset(&format!("{art}.png")))
    });
    let fixed = Fixed::of(project, Allow::Assets);
    assert_eq!(fixed.outcome.report.sheets[0].members, ["gems/gem1.png", "gems/gem2.png", "heroes.plist"]);
    assert_eq!(fixed.check(&later(), [4, 6]), [8, 2]);
}

#[test]
fn animations_widgets_and_layouts_are_packed_in_all_their_states() {
    let animated = "local function walker()
        local animation = cc.Animation:create()
        for _, name in ipairs({ 'red', 'green', 'blue' }) do animation:addSpriteFrameWithFile(name .. '.png') end
        animation:setDelayPerUnit(0.1)
        local sprite = cc.Sprite:create('red.png')
        sprite:runAction(cc.RepeatForever:create(cc.Animate:create(animation)))
        return sprite
    end\n";
    let config = Project::scene(&format!("{animated}{}", beside_heroes("walker()")));
    assert_eq!(Fixed::new(&config.config, 10, Allow::Assets).check(&Inputs::default(), [9, 16, 22])[1], 1);

    let mut held = Inputs::default();
    batchlab_player::Gesture::Drag { from: [100.0, 200.0].into(), to: [100.0, 200.0].into(), frames: 20, times: 1 }
        .add_to(&mut held, 3);
    let fixed =
        Fixed::of(Project::scene(&beside_heroes("ccui.Button:create('button.png', 'button-down.png')")), Allow::Assets);
    assert_eq!(fixed.check(&held, [10])[1], 1);

    let fixed = Fixed::of(Project::scene(&beside_heroes("cc.CSLoader:createNode('studio-slot.csb')")), Allow::Assets);
    let [old, new] = fixed.check(&Inputs::default(), [1]);
    assert!(new * 2 <= old, "{}", fixed.text());
}

#[test]
fn a_picture_among_sprites_that_blend_by_alpha_does_so_too() {
    let make = "display.newSprite('#item1.png', 0, 0):setBlendFunc(cc.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA))";
    let code = format!(
        "{SHEETS} local rings = {{}}\nfor i = 1, 4 do\n{make}:move(i * 90, 100):addTo(scene)\nrings[i] = cc.Sprite:create('ring.png'):move(i * 90, 110):addTo(scene):setOpacity(150)\nend\n"
    );
    let copy = on_secret_key(
        "cc.Sprite:createWithSpriteFrame(rings[1]:getSpriteFrame()):move(50, 200):addTo(scene) rings[2]:setOpacity(255)",
    );
    let fixed = Fixed::of(Project::scene(&(code + &copy)), Allow::Assets);
    assert_eq!(fixed.counts(), (8, 1), "{}", fixed.text());
    fixed.check(&later(), [4, 6]);
}

#[test]
fn bars_batch_with_empty_sprites_that_were_animated_and_neither_changes() {
    let walk = "cc.Animate:create(cc.Animation:createWithSpriteFrames({ display.newSpriteFrame('#hero1.png') }, 0.1))";
    let code = format!(
        "{SHEETS} for i = 1, 4 do
            local hero = cc.Sprite:create():move(i * 90, 100):addTo(scene)
            hero:runAction({walk})
            cc.Sprite:create('ring.png'):addTo(hero)
            cc.ProgressTimer:create(cc.Sprite:create('disc.png')):setType(1):setPercentage(50):addTo(hero)
        end
        local idle = cc.Sprite:create():move(50, 250):addTo(scene)
        {}",
        on_secret_key(&format!("idle:runAction({walk})"))
    );
    let project = Project::scene(&code);
    let fixed = Fixed::new(&project.config, 4, Allow::Assets);
    assert_eq!(fixed.counts(), (13, 2), "{}", fixed.text());
    fixed.check(&later(), [4, 9]);
}

#[test]
fn every_call_that_names_a_plists_image_follows_it_even_if_it_never_ran() {
    let load = "cc.SpriteFrameCache:getInstance():removeSpriteFrames()
        local cache, name = cc.SpriteFrameCache:getInstance(), 'items'
        cache:addSpriteFrames('heroes.plist', 'heroes.png')
        cache:addSpriteFrames(name .. '.plist', name .. '.png')
        cache:addSpriteFrames('u' .. 'i.plist', 'ui.png')
        for i, frame in ipairs({ '#hero2.png', '#item4.png', '#star.png' }) do display.newSprite(frame, i * 50, 30):addTo(scene) end";
    let fixed = Fixed::of(
        Project::scene(&(beside_heroes("display.newSprite('#item1.png')") + &on_secret_key(load))),
        Allow::Assets,
    );
    assert_eq!(fixed.check(&later(), [4, 6]), [9, 2]);
}

#[test]
fn a_plist_and_a_font_as_windows_saves_them_move_and_keep_their_line_endings() {
    let windows = |name| format!("\u{FEFF}{}", String::from_utf8(asset(name)).unwrap().replace('\n', "\r\n"));
    let project = Project::scene(&beside_heroes("cc.Label:createWithBMFont('bitmap.fnt', 'A')"))
        .with("heroes.plist", windows("heroes.plist"))
        .with("bitmap.fnt", windows("bitmap.fnt"))
        .with("bitmap.png", asset("bitmap.png"));
    let fixed = Fixed::of(project, Allow::Assets);
    assert_eq!(fixed.check(&Inputs::default(), [1]), [6, 1]);
    for text in ["heroes.plist", "bitmap.fnt"].map(|name| fixed.file(name)) {
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    }
}

#[test]
fn plists_in_two_folders_share_one_texture() {
    let project = Project::scene(
        "local cache = cc.SpriteFrameCache:getInstance()
        cache:addSpriteFrames('a/items.plist')
        cache:addSpriteFrames('b/heroes.plist')
        for i = 1, 6 do display.newSprite(i % 2 == 0 and '#hero1.png' or '#item1.png', i * 60, 100):addTo(scene) end",
    );
    let files = ["a/items.plist", "a/items.png", "b/heroes.plist", "b/heroes.png"];
    let fixed =
        Fixed::of(files.iter().fold(project, |project, name| project.with(name, asset(&name[2..]))), Allow::Assets);
    assert_eq!(fixed.counts(), (6, 1));
}

#[test]
fn art_that_needs_its_own_texture_keeps_it() {
    let cases = [
        (
            "cc.Director:getInstance():getTextureCache():addImage('red.png'):setAliasTexParameters()",
            "cc.Sprite:create('red.png')",
            "nearest texel",
        ),
        ("", "cc.Sprite:create('v3-4444.pvr.ccz')", "fewer bits"),
        (
            &*on_secret_key("cc.SpriteBatchNode:create('items.png'):addChild(display.newSprite('#item1.png'))"),
            "display.newSprite('#item1.png')",
            "batch node",
        ),
    ];
    for (first, make, reason) in cases {
        let fixed = Fixed::of(Project::scene(&format!("{first}\n{}", beside_heroes(make))), Allow::Assets);
        assert_mentions(fixed.text(), &[reason]);
        assert!(fixed.outcome.report.sheets.is_empty());
    }
}

#[test]
fn an_armatures_sheets_stay_and_do_not_hold_others_back() {
    let golem = "ccs.ArmatureDataManager:getInstance():addArmatureFileInfo('art/golem.ExportJson')
        ccs.Armature:create('golem'):move(400, 40):addTo(scene):getAnimation():play('march')
        display.newSprite('#golem-face.png', 20, 20):addTo(scene)";
    let project = Project::scene(&format!("{}{golem}", beside_heroes("display.newSprite('#item1.png')")));
    let files = ["golem.ExportJson", "golem0.plist", "golem0.png", "golem1.plist", "golem1.png"];
    let copy = |project: Project, name| project.with(&format!("art/{name}"), asset(&format!("armature/{name}")));
    let fixed = Fixed::of(files.into_iter().fold(project, copy), Allow::Assets);
    assert_eq!(fixed.check(&Default::default(), [1, 20]), [7, 2], "{}", fixed.text());
    assert!(!fixed.outcome.report.patch.contains("golem0"), "{}", fixed.text());
    assert_mentions(fixed.text(), &["an armature"]);
}

#[test]
fn text_is_baked_with_the_letters_of_the_source_and_its_data() {
    let words = on_secret_key("label:setString(cc.FileUtils:getInstance():getStringFromFile('words.txt') .. 'Ж')");
    let code = format!(
        "cc.FileUtils:getInstance():isFileExist('words.txt')\n{}label = cc.Label:createWithTTF('é', 'DejaVuSans.ttf', 20):move(50, 50):addTo(scene)\n{words}",
        beside_heroes("display.newSprite('#hero2.png')")
    );
    let fixed = Fixed::of(Project::scene(&code).with("words.txt", "λ→"), Allow::Assets);
    assert_eq!(fixed.check(&later(), [4, 6]), [2, 1]);
}
