-- Infinity and NaN are taken. A sprite that they reach is culled.
local kit = require("kit")
local scene = cc.Scene:create()

local function sprite(name) return kit.sprite(scene, name, "green.png", 240, 160) end
kit.sprite(scene, "before", "red.png", 100, 160)
sprite("scaled"):setScale(1 / 0)
sprite("far"):setPosition(-1 / 0, 0)
sprite("nowhere"):setPosition(cc.p(0 / 0, 0))
sprite("turned"):setRotation(1 / 0)
kit.sprite(scene, "after", "red.png", 340, 160):runAction(cc.MoveBy:create(math.huge, cc.p(100, 0)))
sprite("top"):setGlobalZOrder(math.huge)
print(scene:getChildByName("scaled"):getScaleX())

return scene
