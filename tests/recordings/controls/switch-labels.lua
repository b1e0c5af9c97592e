-- A switch's labels slide with its faces, and a disabled one fades only its mask.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

kit.sheets("ui")
for i = 1, 2 do
    local on, off = cc.Label:createWithBMFont("bitmap-small.fnt", "On"), cc.Label:createWithBMFont("bitmap-small.fnt", "Off")
    local switch = cc.ControlSwitch:create(kit.image("bar.png"), kit.image("#fill.png"), kit.image("#track.png"), kit.image("#star.png"), on, off)
    kit.add(scene, "switch" .. i, switch, 240, i * 100):setScale(2)
    switch:setOn(i == 1)
    switch:setEnabled(i == 1)
end
local view = kit.add(scene, "view", cc.ScrollView:create(cc.size(80, 80)), 10, 230)
view:setContentSize(cc.size(80, 80))
view:setMaxScale(4)
kit.sprite(view, "zoomed", "ring.png", 40, 40)
view:setZoomScaleInDuration(2, 0.1)
stage.cues(scene, { [20] = function() kit.show("zoom", view:getZoomScale()) end })

return scene
