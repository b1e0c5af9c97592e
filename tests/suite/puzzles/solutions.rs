//! What a player types into each level's script. The Z orders of the solutions are in `tests/puzzles/solutions.lua`.

use batchlab_puzzle::Level;

/// Empty for a level that takes only Z orders.
pub fn rewrites(level: &Level) -> &'static [(&'static str, &'static str)] {
    match &*level.id {
        "loose-change" => &[("local HEAP", "kit.sheets('all')\nlocal HEAP"), (r#""lab/" .. name"#, "'#' .. name")],
        "old-habits" => &[(r#"SpriteBatchNode:create("lab/all.png")"#, "Node:create()")],
        "health-check" => &[
            (
                r#"cc.ProgressTimer:create(cc.Sprite:create("lab/fill-red.png")), x, y + 76"#,
                "cc.Sprite:create('lab/fill-red.png', cc.rect(0, 0, 1.48 * health, 16)), x - 74, y + 76, 1",
            ),
            ("bar:setType(", "bar:setAnchorPoint(0, 0.5) --[["),
            ("bar:setPercentage(health)", "]]"),
        ],
        "quest-log" => &[
            ("(row, \"icon\"", "(list, \"icon\""),
            ("50, 36)", "-230, y, 1)"),
            ("(row, \"text\"", "(list, \"text\""),
            ("100, 38)", "-180, y + 2, 2)"),
        ],
        "behind-the-dialog" => &[("bag = cc.Node:", "bag = cc.NodeGrid:")],
        "long-list" => &[("window = cc.Node:create()", "window = cc.ClippingRectangleNode:create(area)")],
        "empty-frame" => &[("discs[3]:setGlobalZOrder(1)", "")],
        "double-lock" => &[("prize:setOpacity(0)", ""), ("52, -1)", "52)")],
        "scene-in-a-scene" => &[("village = cc.Scene", "village = cc.Node"), ("hud = cc.Scene", "hud = cc.Layer")],
        "late-reward" => &[("(9999)", "(9999); dialog:setCameraMask(cc.CameraFlag.USER1)")],
        "turning-pages" => &[("guard.atlas", "guard-all.atlas"), (r#"sheets("ui")"#, "sheets('all')")],
        "rainbow-slimes" => &[("State(state)", "State(state); state:updateBatchId()"), ("x, y)", "x, y, kind)")],
        _ => &[],
    }
}

pub fn rewritten(level: &Level, script: &str) -> String {
    rewrites(level).iter().fold(script.to_owned(), |script, (old, new)| {
        assert!(script.contains(old), "{}: {old}", level.id);
        script.replace(old, new)
    })
}
