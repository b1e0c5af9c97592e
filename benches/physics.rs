//! How a frame's time grows with the number of bodies: `cargo bench --bench physics`. It fails if 2,000 cost more than
//! 12 times what 200 do. Each is a sprite in a crate of 50, so the contacts grow with them.

use std::process::ExitCode;
use std::time::Instant;

use batchlab_test_support::Project;

const MOST: f64 = 12.0;
const FRAMES: u32 = 240;
const RUNS: usize = 5;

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

fn milliseconds_a_frame(count: u32) -> f64 {
    let mut session = Project::new(SCENE.replace("COUNT", &count.to_string())).run(1);
    let start = Instant::now();
    (0..FRAMES).for_each(|_| _ = session.step().unwrap());
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES)
}

fn main() -> ExitCode {
    let runs = (0..RUNS).map(|_| [200, 2000].map(milliseconds_a_frame));
    let [few, many] = runs.fold([f64::MAX; 2], |least, run| [least[0].min(run[0]), least[1].min(run[1])]);
    println!("200 bodies: {few:.2} ms a frame\n2,000 bodies: {many:.2} ms, {:.1} times as much", many / few);
    if many / few <= MOST { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
