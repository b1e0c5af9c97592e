//! Reports to share, as a browser and GitHub's Markdown show them.
#![cfg(target_os = "linux")]

mod browser;
mod html;
mod markdown;

use crate::support::Project;

/// Text that would be markup, a script or a request if it were not kept as text.
const HOSTILE: [&str; 4] = [
    "</script><img src=absent.png onerror=alert(1)>",
    "\"'><b id=made onclick=a()>&amp;<!--",
    "a|b `c` **d** [e](f) ![g](h) </details>",
    "@all #1 _i_ $j$ \\",
];

/// Coins from line 3 and keys from line 4, in turn, and a star from line 6 on frames 10 to 19. The keys have this Z.
fn shelf(z: i32, star_x: i32) -> String {
    format!(
        "local scene, frame = cc.Scene:create(), 1
        for i = 1, 3 do
            display.newSprite('lab/coin.png', i * 240, 160):addTo(scene):setName('coin' .. i)
            display.newSprite('lab/key.png', i * 240, 480):addTo(scene, {z}):setName('key' .. i)
        end
        local star = display.newSprite('lab/star.png', {star_x}, 320):addTo(scene, 2):setName('star'):hide()
        scene:onUpdate(function() frame = frame + 1; star:setVisible(frame >= 10 and frame < 20) end)
        return scene"
    )
}

/// Each hostile text is a node's name, a line of code, a printed line and a missing file. So is the scene's name.
fn hostile() -> (Project, &'static str) {
    let line = |(place, text): (usize, &&str)| {
        format!("put([[{text}]], {place})\ncc.Sprite:create():addTo(scene):add(cc.Node:create()):setName([[{text}]])\n")
    };
    let code = format!(
        "local scene = cc.Scene:create()
        local function put(text, place)
            local layer = cc.LayerColor:create(cc.RED, 40, 40):move(place * 99, 99):addTo(scene):setName(text)
            print(text); cc.Sprite:create(text .. '.png')
        end
        {}return scene",
        String::from_iter(HOSTILE.iter().enumerate().map(line))
    );
    let name = "<i>`*&.lua";
    (Project::new(shelf(0, 99)).with(name, code), name)
}
