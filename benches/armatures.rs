//! How a frame's time grows with the number of armatures: `cargo bench --bench armatures`.

mod growth;

const SCENE: &str = "
    local scene = cc.Scene:create()
    ccs.ArmatureDataManager:getInstance():addArmatureFileInfo('armature/golem.ExportJson')
    for i = 0, COUNT - 1 do
        local golem = ccs.Armature:create('golem'):setPosition(i * 37 % 480, i * 53 % 320)
        golem:getAnimation():setSpeedScale(0.5 + i % 10 / 10)
        golem:getAnimation():play('march', 0, 1)
        scene:addChild(golem)
    end
    return scene";

fn main() -> std::process::ExitCode {
    growth::check("armatures", SCENE)
}
