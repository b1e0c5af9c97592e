use std::io::Write;

use batchlab_test_support::{assert_mentions, assets};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

fn pvr3(format: u64, side: u32, data: &[u8]) -> Vec<u8> {
    let header = [0x0352_5650, 0, format as u32, (format >> 32) as u32, 0, 0, side, side, 1, 1, 1, 1, 0];
    header.into_iter().flat_map(u32::to_le_bytes).chain(data.iter().copied()).collect()
}

fn pvr2(format: u32, side: u32, data: &[u8]) -> Vec<u8> {
    let header = [52, side, side, 0, format, data.len() as u32, 0, 0, 0, 0, 0, u32::from_le_bytes(*b"PVR!"), 1];
    header.into_iter().flat_map(u32::to_le_bytes).chain(data.iter().copied()).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// PVRTC blocks whose two colours are both opaque red.
fn red_blocks(count: usize) -> Vec<u8> {
    [0, 0, 0, 0, 0x00, 0xFC, 0x00, 0xFC].repeat(count)
}

#[test]
fn each_pixel_format_decodes() {
    let cases: [(Vec<u8>, [u8; 4]); 10] = [
        (pvr2(0x10, 1, &[0x34, 0x12]), [0x11, 0x22, 0x33, 0x44]),
        (pvr2(0x11, 1, &[0x3E, 0xF8]), [255, 0, 255, 0]),
        (pvr2(0x13, 1, &[0xE0, 0x07]), [0, 255, 0, 255]),
        (pvr2(0x17, 1, &[7, 9]), [7, 7, 7, 9]),
        (pvr2(0x1A, 1, &[1, 2, 3, 4]), [3, 2, 1, 4]),
        (pvr2(0x19, 8, &red_blocks(4)), [255, 0, 0, 255]),
        (pvr3(0x0008_0808_0062_6772, 1, &[1, 2, 3]), [1, 2, 3, 255]),
        (pvr3(1, 16, &red_blocks(8)), [255, 0, 0, 255]),
        (pvr3(3, 2, &red_blocks(4)), [255, 0, 0, 255]),
        (gzip(&pvr3(0x0000_0008_0000_0061, 1, &[9])), [0, 0, 0, 9]),
    ];
    for (case, (file, expected)) in cases.into_iter().enumerate() {
        let image = Image::decode(&file).unwrap();
        assert_eq!(image, Image::filled(image.size, expected, false), "case {case}");
    }
}

#[test]
fn webp_is_premultiplied() {
    let mut file = Vec::new();
    let encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut file);
    encoder.encode(&[200, 100, 0, 127], 1, 1, image::ExtendedColorType::Rgba8).unwrap();
    assert_eq!(Image::decode(&file).unwrap().pixels, [[100, 50, 0, 127]]);
}

#[test]
fn refusals_give_their_cause() {
    let error = |file: Vec<u8>| scene("cc.Sprite:create('t.pvr')").with("t.pvr", file).error(1);
    assert_mentions(error(pvr2(0x12, 4, &[0; 63])), &["t.pvr", "cut short"]);
    assert_mentions(error(pvr3(3, 12, &red_blocks(9))), &["powers of two"]);
    assert_mentions(error(pvr2(0x12, 1 << 20, &[])), &["1048576x1048576"]);
    assert_mentions(error(b"CCZp\0\0\0\0\0\0\0\0\0\0\0\0".into()), &["encrypted"]);
}

#[test]
fn a_format_that_the_engine_declines_gives_nil_and_is_listed_with_the_cause() {
    let report = scene("print(cc.Sprite:create('t.pvr'))").with("t.pvr", pvr3(22, 4, &[0; 8])).report(1);
    assert_eq!(report.output, ["nil"]);
    assert_mentions(&report.missing_files[0], &["t.pvr", "pixel format 0x16"]);
}

#[test]
fn an_unbound_image_loads_without_its_callback() {
    let project = scene(
        "local cache = cc.Director:getInstance():getTextureCache()
        local function load(file) cache:addImageAsync(file, function() print(file) end) end
        load('red.png'); cache:unbindAllImageAsync(); load('green.png'); load('blue.png')
        cache:unbindImageAsync('green.png')
        cache:addImageAsync('disc.png', function() print(cache:getTextureForKey('red.png') ~= nil) end)",
    );
    assert_eq!(project.output(3), ["blue.png", "true"]);
}

#[test]
fn damaged_files_never_panic() {
    let names = ["v2-8888.pvr.ccz", "v3-565.pvr", "etc1.pkm", "packed/dxt3.dds", "packed/atc-explicit.ktx", "red.tga"];
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(1);
        move || random.u8(..)
    })
    .take(512)
    .collect();
    let made = [0, 2, 6].map(|format| pvr3(format, 32, &noise));
    for clean in names.map(|name| std::fs::read(assets().join(name)).unwrap()).into_iter().chain(made) {
        Image::decode(&clean).unwrap();
        assert!(damaged(&clean, 400).filter(|bytes| Image::decode(bytes).is_err()).count() >= 50);
    }
}

#[test]
fn a_game_can_declare_its_pvr_premultiplied_and_give_etc1_an_alpha_file() {
    let etc1 = std::fs::read(assets().join("etc1.pkm")).unwrap();
    let project = scene(
        "local function show(file) print(cc.Sprite:create(file):getTexture():hasPremultipliedAlpha()) end
        show('a.pvr'); show('etc1.pkm'); show('b.pkm')
        cc.Texture2D:PVRImagesHavePremultipliedAlpha(true); show('v2-8888.pvr.ccz')",
    );
    let project = project.with("a.pvr", pvr2(0x12, 1, &[0; 4])).with("b.pkm", &etc1).with("b.pkm@alpha", &etc1);
    assert_eq!(project.output(1), ["false", "false", "true", "true"]);
}
