-- In every hundred nodes, a clip and a timer that runs.
local count, kit = require("count"), require("kit")
local scene, random = cc.Scene:create(), kit.random(5)
for _ = 1, count / 100 do
    local clip = kit.clip(scene, "clip", kit.box(40, 40), random(0, 960), random(0, 640))
    for _ = 1, 96 do kit.sprite(clip, "", "dot-a.png", random(-30, 30), random(-30, 30)) end
    local timer = kit.add(clip, "", kit.radial("ring.png", 1))
    timer:runAction(cc.RepeatForever:create(cc.ProgressFromTo:create(random(1, 3), 1, 100)))
end
return scene
