//! Every version and form of one skeleton gives the same pose, and bad files are refused by their cause.

use batchlab_base::geometry::{Vec2, vec2};
use batchlab_spine::{Atlas, BlendMode, Occasion, SkeletonData};
use batchlab_test_support::{assert_mentions, assets};
use serde_json::{Value, json};

use super::{data, posed};

const VERSIONS: [u8; 8] = [21, 35, 36, 37, 38, 40, 41, 42];

fn name_of(version: u8) -> String {
    format!("{}.{}.12", version / 10, version % 10)
}

/// An arm that turns on a curve, with an additive mesh that fades, deforms and sends an event.
fn as_json(version: u8) -> Value {
    let pick = |old: &'static str, since: u8, new| if version < since { old } else { new };
    let mut first = json!({ "time": 0, pick("angle", 40, "value"): 0 });
    match version {
        38 => [first["curve"], first["c3"]] = [0.25, 0.5].map(Value::from),
        40.. => first["curve"] = json!([0.25, 0, 0.5, 80]),
        _ => first["curve"] = json!([0.25, 0, 0.5, 1]),
    }
    let mesh = json!({ "type": pick("skinnedmesh", 35, "mesh"), "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2],
        "vertices": [1, 1, 0, 0, 1, 1, 1, 10, 0, 1, 1, 0, 0, 10, 1], "hull": 3 });
    let slots = json!({ "hand": { "glove": mesh } });
    let deform = json!([{ "time": 0 }, { "time": 1, "offset": 2, "vertices": [8, 4] }]);
    let deform = if version < 41 { deform } else { json!({ "deform": deform }) };
    let (blend, additive) = if version < 35 { ("additive", json!(true)) } else { ("blend", json!("additive")) };
    json!({
        "skeleton": { "spine": name_of(version) },
        "bones": [{ "name": "root" }, { "name": "arm", "parent": "root", "x": 5, "rotation": 10 }],
        "slots": [{ "name": "hand", "bone": "arm", "attachment": "glove", blend: additive }],
        "skins": if version < 38 { json!({ "default": slots }) } else { json!([{ "name": "default", "attachments": slots }]) },
        "events": { "hit": { "int": -3 } },
        "animations": { "wave": {
            "slots": { "hand": { pick("color", 40, "rgba"): [{ "color": "ffffffff" }, { "time": 1, "color": "ff00ff00" }] } },
            "bones": { "arm": { "rotate": [first, { "time": 1, pick("angle", 40, "value"): 80 }] } },
            pick(pick("ffd", 35, "deform"), 41, "attachments"): { "default": { "hand": { "glove": deform } } },
            "events": [{ "time": 0.25, "name": "hit" }],
        } },
    })
}

struct Writer {
    version: u8,
    bytes: Vec<u8>,
}

impl Writer {
    /// Small numbers, flags and colours.
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn floats(&mut self, floats: &[f32]) -> &mut Self {
        self.bytes(&Vec::from_iter(floats.iter().flat_map(|float| float.to_be_bytes())))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(&[text.len() as u8 + 1]).bytes(text.as_bytes())
    }

    fn since(&mut self, version: u8, bytes: &[u8]) -> &mut Self {
        if self.version >= version { self.bytes(bytes) } else { self }
    }

    fn glove(&mut self) -> &mut Self {
        if self.version >= 38 { self.bytes(&[1]) } else { self.text("glove") }
    }

    /// Two keys, at 0 and 1, and the curve between them.
    fn keys(&mut self, [first, second]: [&[u8]; 2], curve: &[u8]) -> &mut Self {
        let (early, late): (&[u8], &[u8]) = if self.version < 40 { (curve, &[]) } else { (&[], curve) };
        self.bytes(&[2])
            .since(40, &[1])
            .floats(&[0.0])
            .bytes(first)
            .bytes(early)
            .floats(&[1.0])
            .bytes(second)
            .bytes(late)
    }
}

fn as_binary(version: u8) -> Vec<u8> {
    let file = &mut Writer { version, bytes: if version < 40 { b"\x05hash".into() } else { vec![7; 8] } };
    file.text(&name_of(version)).bytes(&[0; 9]).since(38, &[0; 8]).since(42, &[0; 4]);
    file.since(38, b"\x02\x06glove\x04hit").bytes(&[2]);
    file.text("root").floats(&[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0]).bytes(&[0]).since(38, &[0]);
    file.text("arm").bytes(&[0]).floats(&[10.0, 5.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0]).bytes(&[0]).since(38, &[0]);
    file.bytes(&[1]).text("hand").bytes(&[1, 255, 255, 255, 255]).since(36, &[255; 4]).glove().bytes(&[1]);
    file.bytes(&[0; 3]).since(42, &[0]).bytes(&[1, 0, 1]).glove();

    let uvs = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0];
    match version {
        42 => file.bytes(&[0x82, 3, 3]),
        _ => file.bytes(&[0, 2, 0, 255, 255, 255, 255, 3]).floats(&uvs).bytes(&[3, 0, 0, 0, 1, 0, 2, 1]),
    };
    for (bone, x, y) in [(1, 0.0, 0.0), (1, 10.0, 0.0), (0, 0.0, 10.0)] {
        file.bytes(&[1, bone]).floats(&[x, y, 1.0]);
    }
    if version == 42 {
        file.floats(&uvs).bytes(&[0, 1, 2])
    } else {
        file.bytes(&[3]).since(41, &[0])
    };

    file.bytes(&[0, 1]);
    if (38..42).contains(&version) {
        file.bytes(&[2])
    } else {
        file.text("hit")
    };
    file.bytes(&[5]).floats(&[0.0]).bytes(&[0]).since(37, &[0]).bytes(&[1]).text("wave").since(40, &[4]);
    file.bytes(&[1, 0, 1, 1]).keys([&[255; 4], &[255, 0, 255, 0]], &[0]);
    let handles = [0.25f32, 0.0, 0.5, if version < 40 { 1.0 } else { 80.0 }].map(f32::to_be_bytes);
    file.bytes(&[1, 1, 1, 0]).keys([&[0; 4], &80f32.to_be_bytes()], &[&[2], handles.as_flattened()].concat());
    file.bytes(&[0; 3]).since(42, &[0]).bytes(&[1, 0, 1, 0, 1]).glove().since(41, &[0]);
    file.bytes(&[2]).since(40, &[0]).floats(&[0.0]).bytes(&[0]);
    if version < 40 {
        file.bytes(&[0]).floats(&[1.0])
    } else {
        file.floats(&[1.0]).bytes(&[0])
    };
    file.bytes(&[2, 2]).floats(&[8.0, 4.0]).bytes(&[0, 1]).floats(&[0.25]).bytes(&[0, 5]).floats(&[0.0]).bytes(&[0]);
    file.bytes.clone()
}

#[track_caller]
fn assert_half_way(data: SkeletonData, case: &str) {
    // The curve's middle is at this time, and half way in value.
    let (skeleton, player) = posed(data, 0.40625);
    let (data, time) = (skeleton.data(), 0.40625);
    let vertices = Vec::from_iter(skeleton.posed(0, data.attachments[0].shape.vertices().unwrap()));
    let tip = vec2(5.0, 0.0) + Vec2::from_angle(50f32.to_radians()).rotate(vec2(10.0, 0.0) + vec2(8.0, 4.0) * time);
    assert!(vertices[1].abs_diff_eq(tip, 1e-3) && vertices[2] == vec2(0.0, 10.0), "{case}: {vertices:?}");
    assert_eq!(skeleton.color(0).to_array(), [1.0, 1.0 - time, 1.0, 1.0 - time], "{case}");
    assert_eq!(data.slots[0].blend, BlendMode::Additive, "{case}");
    assert!(matches!(&player.notifications[1].occasion, Occasion::Event(event) if event.int == -3), "{case}");
}

#[test]
fn each_version_gives_the_same_pose() {
    for version in VERSIONS {
        assert_half_way(data(&as_json(version)), &format!("JSON of {version}"));
    }
    for version in &VERSIONS[1..] {
        assert_half_way(SkeletonData::from_binary(&as_binary(*version)).unwrap(), &format!("binary of {version}"));
    }
}

#[test]
fn another_version_is_refused_by_name() {
    for version in [20, 34, 43, 50] {
        let json = SkeletonData::from_json(as_json(version).to_string().as_bytes());
        for read in [json, SkeletonData::from_binary(&as_binary(version))] {
            assert_mentions(read.err().unwrap(), &[&format!("Spine {}", name_of(version)), "3.5 to 3.8"]);
        }
    }
    assert_mentions(SkeletonData::from_binary(&as_binary(21)).err().unwrap(), &["binary export of Spine 2.1"]);
    assert_mentions(SkeletonData::from_binary(b" {\"bones\": []}").err().unwrap(), &["it is JSON"]);
}

#[test]
fn a_beta_export_that_cannot_be_read_is_called_one() {
    let error = SkeletonData::from_binary(b"12345678\x0c4.2.09-beta").err().unwrap();
    assert_mentions(error, &["Spine 4.2", "from a beta"]);
}

#[test]
fn a_damaged_binary_file_is_refused_or_plays() {
    for version in &VERSIONS[1..] {
        let whole = as_binary(*version);
        for place in 0..whole.len() {
            assert!(SkeletonData::from_binary(&whole[..place]).is_err(), "{place} bytes of {version}");
            for byte in [0, 2, 0x7f, 0xff] {
                let damaged = [&whole[..place], &[byte], &whole[place + 1..]].concat();
                _ = SkeletonData::from_binary(&damaged).map(|data| posed(data, 0.5));
            }
        }
    }
}

#[test]
fn an_error_says_where_in_the_file_it_is() {
    let glove = "/skins/default/hand/glove";
    let bones = Value::from_iter((0..5000).map(|bone| json!({ "name": format!("b{bone}") })));
    for (place, value, words) in [
        ("/bones/1/parent", json!("elbow"), &["bone \"arm\"", "no bone \"elbow\""][..]),
        ("/bones/1/x", json!("five"), &["bone \"arm\"", "`x` should be a number"]),
        ("/bones", bones, &["limit of 4096 bones"]),
        (&format!("{glove}/triangles/2"), json!(3), &["slot \"hand\"", "attachment \"glove\"", "vertex 3, of 3"]),
        (&format!("{glove}/vertices/1"), json!(9), &["bone 9, of 2"]),
        ("/animations/wave/deform/default/hand/glove/1/offset", json!(5), &["animation \"wave\"", "more vertices"]),
        ("/animations/wave/events/0/name", json!("miss"), &["no event \"miss\""]),
    ] {
        let mut json = as_json(36);
        *json.pointer_mut(place).unwrap() = value;
        assert_mentions(SkeletonData::from_json(json.to_string().as_bytes()).err().unwrap(), words);
    }
    assert_mentions(SkeletonData::from_json(b"{\n\"bones\": [,").err().unwrap(), &["not JSON", "line 2"]);
    assert_half_way(SkeletonData::from_json(format!("\u{feff}{}\0", as_json(36)).as_bytes()).unwrap(), "with a BOM");
}

#[test]
fn an_atlas_reads_alike_in_each_spelling() {
    let read = |text: &str| {
        let atlas = Atlas::read(text.as_bytes()).unwrap();
        let blade = atlas.region("blade").unwrap();
        (atlas.pages[blade.page].file.clone(), blade.image_to_page())
    };
    let old = std::fs::read_to_string(assets().join("spine/puppet.atlas")).unwrap();
    let new =
        "other.png\n\npuppet.png\n\tpma: true\nblade\n\tbounds: 128,2,56,12\n\toffsets: 12,9,72,24\n\trotate: 90\n";
    for text in
        [new, &format!("\u{feff}{}", old.replace('\n', "\r\n")), &old.replace('\n', "\n\n"), &old.replace("xy", "XY")]
    {
        assert_eq!(read(text), read(&old), "{text}");
    }
    assert_mentions(Atlas::read(old.replace("128, 2", "128").as_bytes()).err().unwrap(), &["line 30", "`xy`"]);
}

#[test]
fn a_region_may_be_turned_any_way() {
    for (turn, top_left, top_right) in
        [(0, [0, 0], [4, 0]), (90, [0, 4], [0, 0]), (180, [4, 2], [0, 2]), (270, [2, 0], [2, 4])]
    {
        let atlas = Atlas::read(format!("a.png\nb\nbounds: 0,0,4,2\nrotate: {turn}").as_bytes()).unwrap();
        let corners = [Vec2::ZERO, Vec2::X].map(|it| atlas.regions[0].image_to_page().transform_point2(it).as_ivec2());
        assert_eq!(corners, [top_left.into(), top_right.into()], "{turn}");
    }
}
