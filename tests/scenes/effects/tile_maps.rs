use std::path::Path;

use batchlab_assets::Files;
use batchlab_assets::tile_map::TileMap;
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_test_support::{assert_mentions, assets};

use super::*;

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="32" tileheight="32"><image source="tiles.png"/>
    <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;

fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn xml(attributes: &str, body: &str) -> String {
    format!(r#"<map {attributes} width="2" height="2" tilewidth="32" tileheight="32">{body}</map>"#)
}

/// With `map`, of a class in `namespace`.
fn loaded(namespace: &str, attributes: &str, body: &str, code: &str) -> Project {
    let project =
        scene(&format!("local map = kit.add(scene, 'map', {namespace}.TMXTiledMap:create('m.tmx'), 0, 0); {code}"));
    let image = std::fs::read(assets().join("tiles.png")).unwrap();
    project.with("m.tmx", xml(attributes, &format!("{TILESET}{body}"))).with("tiles.png", image)
}

fn corners(project: &Project) -> Vec<Vec2> {
    project.run(1).frame().list.quads.iter().map(|quad| quad.origin).collect()
}

#[test]
fn each_visible_layer_with_tiles_is_a_draw_call() {
    let hidden = layer("hidden", "1,1,1,1").replace("<layer", r#"<layer visible="0""#);
    let body =
        [layer("a", "1,2,3,4"), hidden, layer("empty", "0,0,0,0"), format!("<group>{}</group>", layer("b", "0,0,0,1"))];
    for namespace in ["cc", "ccexp"] {
        let code = "print(map:getLayer('hidden'), map:getLayer('b'):getLocalZOrder(), map:getContentSize().width)";
        let project = loaded(namespace, "", &body.concat(), code);
        assert_eq!(reasons(&project, 1), ["first", "draws-alone"]);
        assert_eq!(project.output(1), ["nil\t2\t64"]);
    }
}

#[test]
fn only_a_ccexp_layer_culls_and_batches_its_tile_sprites() {
    let draws = |namespace, code| loaded(namespace, "", &layer("a", "1,2,3,4"), code).draws(1);
    assert_eq!([draws("cc", "map:setPositionX(900)").len(), draws("ccexp", "map:setPositionX(900)").len()], [1, 0]);
    let code = "for x = 0, 1 do map:getLayer('a'):getTileAt(cc.p(x, 0)) end";
    assert_eq!([draws("cc", code), draws("ccexp", code)], [vec!["TMXLayer"], vec!["TMXLayer", "Sprite Sprite"]]);
    let rows = layer("a", "1,2,3,4")
        .replace("<data", r#"<properties><property name="cc_vertexz" value="automatic"/></properties><data"#);
    assert_eq!(loaded("ccexp", "", &rows, "").draws(1).len(), 2);
}

#[test]
fn a_layer_with_a_depth_for_each_row_drops_texels_up_to_its_alpha_func() {
    let properties = r#"<properties><property name="cc_vertexz" value="automatic"/>
        <property name="cc_alpha_func" value="1"/></properties><data"#;
    let plain = layer("a", "1,1,1,1");
    for namespace in ["cc", "ccexp"] {
        let shown = |body: &str| batchlab_test_support::pixel(&loaded(namespace, "", body, "").picture(1), 16, 16);
        assert_ne!(shown(&plain), BLACK);
        assert_eq!(shown(&plain.replace("<data", properties)), BLACK);
    }
}

#[test]
fn each_orientation_places_its_cells() {
    let cases = [
        (r#"orientation="orthogonal""#, [(0, 32), (32, 32), (0, 0), (32, 0)]),
        (r#"orientation="isometric""#, [(16, 32), (32, 16), (0, 16), (16, 0)]),
        (r#"orientation="staggered""#, [(0, 16), (32, 16), (16, 0), (48, 0)]),
        (
            r#"orientation="hexagonal" hexsidelength="16" staggeraxis="y" staggerindex="odd""#,
            [(0, 24), (32, 24), (16, 0), (48, 0)],
        ),
        (
            r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="even""#,
            [(24, 48), (0, 32), (24, 16), (0, 0)],
        ),
    ];
    for (attributes, expected) in cases {
        let project = loaded("cc", attributes, &layer("a", "1,1,1,1"), "");
        assert_eq!(corners(&project), expected.map(|(x, y)| vec2(x as f32, y as f32)), "{attributes}");
    }
}

#[test]
fn flip_bits_turn_tiles() {
    let cells = [1u32 << 31, 1 << 30, 0b101 << 29, 1 << 29].map(|bits| (bits + 1).to_string()).join(",");
    let session = loaded("cc", "", &layer("a", &cells), "print(map:getLayer('a'):getTileGIDAt(cc.p(1, 0)))").run(1);
    let axes: Vec<_> = session.frame().list.quads.iter().map(|quad| [quad.across / 32.0, quad.up / 32.0]).collect();
    assert_eq!(axes, [[-Vec2::X, Vec2::Y], [Vec2::X, -Vec2::Y], [-Vec2::Y, Vec2::X], [-Vec2::Y, -Vec2::X]]);
    assert_eq!(session.world.log.output(), ["1\t1073741824"]);
}

#[test]
fn tiles_change_between_frames() {
    let code = "local a = map:getLayer('a'); local tile = a:getTileAt(cc.p(0, 0))
        local steps = { function() tile:setPositionX(200) end, function() a:setTileGID(3, cc.p(1, 1)) end,
            function() tile:removeFromParent(); print((a:getTileGIDAt(cc.p(0, 0)))) end }
        scene:scheduleUpdateWithPriorityLua(function() table.remove(steps, 1)() end, 0)";
    let mut session = loaded("cc", "", &layer("a", "1,0,0,0"), code).run(1);
    let mut step = || session.step().unwrap().list.quads.iter().map(|quad| quad.origin.x).collect::<Vec<_>>();
    assert_eq!([step(), step(), step()], [vec![200.0], vec![200.0, 32.0], vec![32.0]]);
    assert_eq!(session.world.log.output(), ["0"]);
    let outside = loaded("cc", "", &layer("a", "1,0,0,0"), "map:getLayer('a'):getTileAt(cc.p(2, 0))");
    assert_mentions(outside.error(1), &["(2, 0) is outside the 2x2 layer"]);
}

#[test]
fn objects_and_properties_read_as_in_the_engine() {
    let body = r#"<properties><property name="level" value="3"/></properties><objectgroup name="things">
        <object name="door &amp; key" x="10.7" y="20" width="8" height="4">
        <properties><property name="to" value="cave"/></properties>
        <polygon points="0,0 5,-6"/></object></objectgroup>"#;
    let code = "local door = map:getObjectGroup('things'):getObject('door & key')
        print(door.x, door.y, door.to, door.points[2].y,
            type(map:getProperty('level')), map:getPropertiesForGID(2).solid)";
    assert_eq!(loaded("cc", "", body, code).output(1), ["10\t40\tcave\t-6\tstring\ttrue"]);
}

#[test]
fn an_external_tileset_and_xml_cells_give_the_same_map() {
    let plain = loaded("cc", "", &layer("a", "1,0,3,4"), "");
    let cells =
        r#"<layer width="2" height="2"><data><tile gid="5"/><tile/><tile gid="7"/><tile gid="8"/></data></layer>"#;
    let other = loaded("cc", "", "", "")
        .with(
            "m.tmx",
            format!("\u{FEFF}{}", xml("", &format!(r#"<tileset firstgid="5" source="sets\t.tsx"/>{cells}"#))),
        )
        .with("sets/t.tsx", TILESET.replace("tiles.png", "../tiles.png").replace('\n', "\r\n"));
    assert!(plain.picture(1) == other.picture(1));
}

#[test]
fn a_damaged_map_is_named_with_the_cause() {
    let error = |body: &str| loaded("cc", "", body, "").error(1);
    assert_mentions(error(&layer("a", "1,2,3")), &["m.tmx", "line 2", "3 cells"]);
    assert_mentions(error(&layer("a", "1").replace(r#""2""#, r#""90000""#)), &["limit of 4194304 cells"]);
    assert_mentions(error(r#"<tileset firstgid="9" source="gone.tsx"/>"#), &["gone.tsx", "not found"]);

    let clean = std::fs::read(assets().join("map.tmx")).unwrap();
    let parse = |bytes: &Vec<u8>| TileMap::parse(bytes, "m.tmx", Path::new(""), &mut Files::default());
    assert!(damaged(&clean, 1000).filter(|bytes| parse(bytes).is_err()).count() > 250);
}
