-- class()-style subclasses with fields of their own, each updated through a method.
local count, random = require("count"), require("kit").random(1)
local Mover = class("Mover", function() return cc.Sprite:create("dot-a.png") end)
function Mover:ctor() self.x, self.y, self.speed = random(0, 960), random(0, 640), random(10, 90) end
function Mover:step(dt)
    self.x = (self.x + self.speed * dt) % 960
    self:setPosition(self.x, self.y)
end

local scene, movers = cc.Scene:create(), {}
for i = 1, count do movers[i] = Mover.new():addTo(scene) end
scene:scheduleUpdateWithPriorityLua(function(dt)
    for i = 1, count do movers[i]:step(dt) end
end, 0)
return scene
