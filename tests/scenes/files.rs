//! Files as people save them give the clean file's result, and damaged ones their name and the cause.

use std::io::Cursor;

use batchlab_test_support::{Project, assert_mentions, assets};
use image::{DynamicImage, ImageFormat};

fn asset(name: &str) -> Vec<u8> {
    std::fs::read(assets().join(name)).unwrap()
}

fn shown(name: &str) -> Project {
    Project::scene(&format!("\nkit.sprite(scene, 'a', [[{name}]], 100, 100)"))
}

fn utf16(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn lua_runs_in_any_encoding_and_with_any_line_ending() {
    let clean = "-- 日本\n\nprint('hi')\nreturn cc.LayerColor:create()\n";
    let variants = [
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(clean).0.into_owned(),
        encoding_rs::GBK.encode(clean).0.into_owned(),
    ];
    let expected = Project::new(clean).report(1);
    assert_eq!(expected.draws[0].nodes[0].source, "scene.lua:4");
    variants.into_iter().for_each(|variant| assert_eq!(Project::new(variant).report(1), expected));
    let mut wide = Project::new(utf16(clean)).report(1);
    assert_eq!(wide.findings.pop().unwrap().rule, "engine-cannot-read");
    assert_eq!(wide, expected);
    assert_eq!(Project::new("\r\n\r\nerror('x')\r\n").error(1).trace[0].text(), "error('x')");
}

#[test]
fn paths_may_hold_spaces_japanese_and_backslashes() {
    let expected = shown("red.png").picture(1);
    for name in ["my art/赤い 絵.png", "my art\\赤い 絵.png", "./other/../my art//赤い 絵.png"] {
        assert!(shown(name).with("my art/赤い 絵.png", asset("red.png")).picture(1) == expected, "{name}");
    }
}

#[test]
fn another_letter_case_is_found_and_listed() {
    let project = Project::scene(
        "require('UI.hud'); kit.sprite(scene, 'a', 'Art/Coin.PNG'); kit.sprite(scene, 'b', 'art/coin.png')",
    );
    let project = project.with("art/coin.png", asset("red.png")).with("ui/Hud.lua", "");
    assert_eq!(project.draws(1), ["a b"]);
    let miscased = project.report(1).miscased_files;
    assert_eq!((miscased["Art/Coin.PNG"].as_str(), miscased["UI/hud.lua"].as_str()), ("art/coin.png", "ui/Hud.lua"));
}

#[test]
fn an_image_is_known_by_its_content() {
    assert!(shown("x.png").with("x.png", asset("photo.jpg")).picture(1) == shown("photo.jpg").picture(1));
    let red = image::load_from_memory(&asset("red.png")).unwrap();
    for (image, format) in [(DynamicImage::from(red.to_rgba16()), ImageFormat::Png), (red, ImageFormat::WebP)] {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        assert!(
            shown("x.png").with("x.png", bytes.into_inner()).picture(1) == shown("red.png").picture(1),
            "{format:?}"
        );
    }
    let interlaced = include_bytes!("../files/red-interlaced.png");
    assert!(shown("x.png").with("x.png", interlaced).picture(1) == shown("red.png").picture(1));
}

#[test]
fn a_damaged_image_is_named_with_the_line_that_loads_it() {
    let half = |name| asset(name)[..asset(name).len() / 2].to_vec();
    for bytes in [half("red.png"), half("photo.jpg"), Vec::new(), b"<html>".to_vec()] {
        assert_mentions(shown("x.png").with("x.png", bytes).error(1), &["x.png: ", "image"]);
    }
}

#[test]
fn a_missing_image_gives_nil_and_explains_the_error_that_follows() {
    let report = Project::scene("print(cc.Sprite:create('absent.png'))").report(1);
    assert_eq!((report.output[0].as_str(), report.missing_files[0].name.as_str()), ("nil", "absent.png"));
    for code in ["cc.Sprite:create('absent.png'):setPosition(1, 2)", "scene:addChild(cc.Sprite:create('absent.png'))"] {
        assert_mentions(
            Project::scene(code).error(1),
            &[
                "scene.lua:1",
                "\"absent.png\" was not found in",
                dunce::canonicalize(assets()).unwrap().to_str().unwrap(),
            ],
        );
    }
    assert_mentions(Project::scene("require('a.absent')").error(1), &["scene.lua:1", "a/absent.lua"]);
}

fn sheet(plist: impl AsRef<[u8]>) -> Project {
    let code = "kit.sheets('sheet'); for i = 0, 7 do kit.sprite(scene, i, '#item' .. i .. '.png', i * 50 + 30, 99) end";
    Project::scene(code).with("sheet.plist", plist).with("items.png", asset("items.png"))
}

#[test]
fn sheets_load_as_tools_and_people_write_them() {
    let clean = String::from_utf8(asset("items.plist")).unwrap();
    let body = &clean[clean.find("<plist").unwrap()..];
    let mut binary = Vec::new();
    plist::Value::from_reader_xml(clean.as_bytes()).unwrap().to_writer_binary(&mut binary).unwrap();
    let texts = [
        format!("\u{FEFF}{clean}"),
        format!("\n\n{}", clean.replace('\n', "\r\n\r\n")),
        format!(
            "<?xml version=\"1.0\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\"\"plist.dtd\">\n<!-- packed -->{body}"
        ),
        clean.replace(',', ", "),
        clean.replace("<integer>2</integer>", "<string>2</string>"),
        clean.replace("items.png", "Items.PNG"),
        clean.replace("<integer>2</integer>", "<real>2.0f</real>").replace(',', "px,") + "\0 R&D",
    ];
    let expected = sheet(&clean).picture(1);
    for (index, variant) in texts.map(String::into_bytes).into_iter().chain([utf16(&clean), binary]).enumerate() {
        assert!(sheet(variant).picture(1) == expected, "variant {index}");
    }
}

#[test]
fn a_damaged_sheet_is_named_with_the_cause() {
    let clean = String::from_utf8(asset("items.plist")).unwrap();
    assert_mentions(sheet(&clean[..clean.len() / 2]).error(1), &["sheet.plist: ", "cut short"]);
    assert_mentions(sheet("\n\n<plist>\n<dict>\n</array>\n</plist>").error(1), &["sheet.plist: line 5: "]);
    assert_mentions(sheet(clean.replace("<integer>2", "<integer>7")).error(1), &["sheet.plist: ", "format 7"]);
    let nested = format!("<plist>{}{}</plist>", "<array>".repeat(200_000), "</array>".repeat(200_000));
    assert_mentions(sheet(nested).error(1), &["sheet.plist: ", "nest over 64 deep"]);
}

#[test]
fn search_paths_are_tried_in_order() {
    let code = "local files = cc.FileUtils:getInstance()
        files:addSearchPath('low'); print(files:getStringFromFile('a.txt'))
        files:addSearchPath('high/', true); print(files:getStringFromFile('a.txt'))
        files:addSearchResolutionsOrder('hd'); print(files:getStringFromFile('a.txt'), files:isFileExist('b.txt'))
        print(files:getValueMapFromFile('items.plist').metadata.format)";
    let project = Project::scene(code)
        .with("a.txt", "root")
        .with("low/a.txt", "low")
        .with("high/a.txt", "high")
        .with("high/hd/a.txt", "hd");
    assert_eq!(project.output(1), ["low", "high", "hd\tfalse", "2"]);
}
