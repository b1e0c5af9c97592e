//! CocosBuilder's documents and their sequences.

use batchlab_editor_files::Decode;
use batchlab_editor_files::ccbi::Document;
use batchlab_test_support::{Project, assert_mentions, seeded};
use proptest::prelude::*;

use self::Part::{Byte, Count, Float, Integer, Text};

/// A file is a row of these, after its table of strings.
#[derive(Clone, Copy)]
enum Part {
    Byte(u8),
    Count(usize),
    Integer(i32),
    Float(f32),
    Text(&'static str),
}

type Parts = Vec<Part>;

const CONTROLLER: usize = 1;
const OWNER: usize = 2;
const LINEAR: usize = 1;

fn gamma(number: usize) -> Vec<u8> {
    let length = number.ilog2() as usize;
    let mut bytes = vec![0; length / 4 + 1];
    for place in length..=2 * length {
        bytes[place / 8] |= ((number >> (2 * length - place) & 1) as u8) << (place % 8);
    }
    bytes
}

fn list(entries: &[Parts]) -> Parts {
    [vec![Count(entries.len())], entries.concat()].concat()
}

/// The first sequence plays by itself.
fn document(sequences: &[Parts], root: Parts) -> Vec<u8> {
    let (mut strings, mut body) = (Vec::new(), Vec::new());
    for part in [list(sequences), vec![Integer(if sequences.is_empty() { -1 } else { 0 })], root].concat() {
        body.extend(match part {
            Byte(byte) => vec![byte],
            Count(count) => gamma(count + 1),
            Integer(number) => gamma(number.unsigned_abs() as usize * 2 + usize::from(number >= 0)),
            Float(number) => [&[5], &number.to_le_bytes()[..]].concat(),
            Text(text) => {
                strings.push([&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat());
                gamma(strings.len())
            }
        });
    }
    [b"ibcc".to_vec(), gamma(6), vec![1], gamma(strings.len() + 1), strings.concat(), body].concat()
}

fn sequence(id: usize, name: &'static str, seconds: f32, next: i32, callbacks: &[Parts]) -> Parts {
    [vec![Float(seconds), Text(name), Count(id), Integer(next)], list(callbacks), list(&[])].concat()
}

/// It is an outlet of the controller `Main`.
fn node(class: &'static str, name: &'static str, tracks: &[Parts], properties: &[Parts], children: &[Parts]) -> Parts {
    let head = vec![Text(class), Text("Main"), Count(CONTROLLER), Text(name)];
    [head, list(tracks), vec![Count(properties.len()), Count(0)], properties.concat(), list(children)].concat()
}

fn property(kind: usize, name: &'static str, value: &[Part]) -> Parts {
    [&[Count(kind), Text(name), Byte(0)], value].concat()
}

fn position(x: f32, y: f32, unit: usize) -> Parts {
    property(0, "position", &[Float(x), Float(y), Count(unit)])
}

fn size(name: &'static str, width: f32, height: f32, unit: usize) -> Parts {
    property(1, name, &[Float(width), Float(height), Count(unit)])
}

fn picture(name: &'static str, file: &'static str) -> Parts {
    property(10, name, &[Text(""), Text(file)])
}

/// Each key is a time, an easing and an x.
fn slide(sequence: usize, keys: &[(f32, usize, f32)]) -> Parts {
    let keys = keys.iter().map(|&(time, easing, x)| vec![Float(time), Count(easing), Float(x), Float(0.0)]);
    [vec![Count(sequence), Count(1), Text("position"), Count(0)], list(&Vec::from_iter(keys))].concat()
}

fn screen(sequences: &[Parts], children: &[Parts]) -> Vec<u8> {
    document(sequences, node("CCLayer", "root", &[], &[size("contentSize", 100.0, 100.0, 1)], children))
}

/// The code has the controller `main` and `owner`, both of which print the callback `ring`.
fn project(file: Vec<u8>, code: &str) -> Project {
    Project::scene(&format!(
        "local main, owner = {{ ring = function() print('main') end }}, {{ ring = function() print('owner') end }}
         ccb.Main = main; scene:addChild(CCBReaderLoad('main.ccbi', cc.CCBProxy:create(), owner)); {code}"
    ))
    .with("main.ccbi", file)
}

#[test]
fn each_class_gets_its_properties_and_names_its_place_in_the_file() {
    let string = property(18, "string", &[Text("12")]);
    let cases = [
        ("CCSprite", vec![picture("displayFrame", "red.png")], "cc.Sprite", "getContentSize().width", "48"),
        (
            "CCLayerColor",
            vec![size("contentSize", 80.0, 20.0, 2), property(12, "opacity", &[Byte(255)])],
            "cc.LayerColor",
            "getContentSize().width",
            "400",
        ),
        (
            "CCScale9Sprite",
            vec![picture("spriteFrame", "button.png"), size("preferedSize", 50.0, 30.0, 3)],
            "ccui.Scale9Sprite",
            "getContentSize().width",
            "240",
        ),
        (
            "CCLabelBMFont",
            vec![property(17, "fntFile", &[Text("bitmap.fnt")]), string.clone()],
            "cc.Label",
            "getString()",
            "12",
        ),
        (
            "CCLabelTTF",
            vec![property(26, "fontSize", &[Float(30.0), Count(0)]), string],
            "cc.Label",
            "getSystemFontSize()",
            "30",
        ),
        (
            "CCControlButton",
            vec![picture("backgroundSpriteFrame|1", "button.png"), size("preferedSize", 90.0, 40.0, 0)],
            "cc.ControlButton",
            "getContentSize().width",
            "90",
        ),
    ];
    for (class, mut properties, made, getter, value) in cases {
        properties.push(position(50.0, 50.0, 4));
        let file = screen(&[], &[node(class, "it", &[], &properties, &[])]);
        let project = project(file, &format!("print(tolua.type(main.it), main.it:{getter})"));
        assert_eq!(project.output(1), [format!("{made}\t{value}")]);
        assert_eq!(project.report(1).draws[0].nodes[0].source, "main.ccbi:it", "{class}");
    }
}

#[test]
fn a_position_is_measured_from_a_corner_or_in_percent() {
    for (unit, expected) in [(0, "10\t20"), (1, "10\t300"), (2, "470\t300"), (3, "470\t20"), (4, "48\t64")] {
        let file = screen(&[], &[node("CCNode", "it", &[], &[position(10.0, 20.0, unit)], &[])]);
        assert_eq!(project(file, "print(main.it:getPosition())").output(1), [expected]);
    }
}

#[test]
fn a_menu_item_calls_its_controller_or_the_owner() {
    for (target, expected) in [(CONTROLLER, "main"), (OWNER, "owner")] {
        let properties =
            [picture("normalSpriteFrame", "red.png"), property(21, "block", &[Text("ring"), Count(target)])];
        let menu = node("CCMenu", "menu", &[], &[], &[node("CCMenuItemImage", "item", &[], &properties, &[])]);
        assert_eq!(project(screen(&[], &[menu]), "main.item:activate()").output(1), [expected]);
    }
}

#[test]
fn a_sequence_glides_calls_back_and_hands_over_to_the_next() {
    let ring = vec![Float(0.25), Text("ring"), Count(CONTROLLER)];
    let sequences = [sequence(0, "in", 1.0, 1, &[ring]), sequence(1, "rest", 9.0, -1, &[])];
    let tracks = [slide(0, &[(0.0, LINEAR, 0.0), (1.0, LINEAR, 120.0)])];
    let project = project(
        screen(&sequences, &[node("CCNode", "it", &tracks, &[position(7.0, 0.0, 0)], &[])]),
        "local frame = 0
         scene:scheduleUpdateWithPriorityLua(function()
             frame = frame + 1
             local x, name = math.floor(main.it:getPositionX() + 0.5), main.mAnimationManager:getRunningSequenceName()
             if frame % 40 == 31 then print(name, x) end
         end, 0)",
    );
    // A property that a sequence has no keys for goes back to its usual value.
    assert_eq!(project.output(80), ["main", "in\t60", "rest\t7"]);
}

#[test]
fn a_nested_document_takes_the_place_of_its_node() {
    let nested =
        |file| node("CCBFile", "slot", &[], &[position(30.0, 40.0, 0), property(23, "ccbFile", &[Text(file)])], &[]);
    let coin = document(&[], node("CCSprite", "coin", &[], &[picture("displayFrame", "red.png")], &[]));
    let code = "print(main.slot == main.coin, main.coin:getPosition())";
    assert_eq!(project(screen(&[], &[nested("coin.ccb")]), code).with("coin.ccbi", coin).output(1), ["true\t30\t40"]);
    assert_mentions(project(screen(&[], &[nested("main.ccb")]), "").error(1), &["main.ccbi", "itself"]);
    assert_mentions(project(screen(&[], &[nested("gone.ccb")]), "").error(1), &["gone.ccb", "missing"]);
}

#[test]
fn a_bad_document_is_named_with_its_fault() {
    let good = screen(&[], &[]);
    let deep = (0..101).fold(node("CCNode", "it", &[], &[], &[]), |inner, _| node("CCNode", "it", &[], &[], &[inner]));
    for (file, cause) in [
        (good[..good.len() - 1].to_vec(), "cut short"),
        (b"<plist>".to_vec(), "publishes a .ccb"),
        ([b"ibcc".to_vec(), gamma(5)].concat(), "its version is 4"),
        (document(&[], deep), "more than 100 deep"),
        (screen(&[], &[node("Dragon", "it", &[], &[], &[])]), "\"Dragon\" is the game's own C++"),
    ] {
        assert_mentions(project(file, "").error(1), &["main.ccbi", cause]);
    }
}

proptest! {
    #![proptest_config(seeded!(500))]

    #[test]
    fn a_damaged_document_gives_an_error_or_a_tree(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let tracks = [slide(0, &[(0.0, LINEAR, 0.0), (1.0, LINEAR, 120.0)])];
        let child = node("CCSprite", "it", &tracks, &[picture("displayFrame", "red.png")], &[]);
        let mut file = screen(&[sequence(0, "in", 1.0, -1, &[])], &[child]);
        let length = file.len();
        changes.into_iter().for_each(|(place, byte)| file[place % length] = byte);
        match Document::decode(&file) {
            Ok((_, entries)) => prop_assert!(entries.iter().enumerate().all(|(place, it)| it.parent as usize <= place)),
            Err(cause) => prop_assert!(cause.contains("at byte")),
        }
    }
}
