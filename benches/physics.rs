//! How a frame's time grows with the number of bodies: `cargo bench --bench physics`. It fails if 2,000 cost more than
//! 12 times what 200 do. Each is a sprite in a crate of 50, so the contacts grow with them.

mod growth;

const SCENE: &str = "
    local scene = cc.Scene:createWithPhysics()
    scene:getPhysicsWorld():setGravity(cc.p(0, -300))
    for crate = 0, COUNT / 50 - 1 do
        local left, bottom = crate % 8 * 120, math.floor(crate / 8) * 130
        local walls = cc.Node:create():setPosition(left + 55, bottom + 60)
        scene:addChild(walls:setPhysicsBody(cc.PhysicsBody:createEdgeBox(cc.size(110, 120), nil, 3)))
        for i = 0, 49 do
            local sprite = cc.Sprite:create('red.png')
            local body = i % 2 == 0 and cc.PhysicsBody:createCircle(5) or cc.PhysicsBody:createBox(cc.size(9, 9))
            sprite:setPosition(left + 12 + i % 7 * 13 + i % 3, bottom + 12 + math.floor(i / 7) * 13)
            scene:addChild(sprite:setPhysicsBody(body))
        end
    end
    return scene";

fn main() -> std::process::ExitCode {
    growth::check("bodies", SCENE)
}
