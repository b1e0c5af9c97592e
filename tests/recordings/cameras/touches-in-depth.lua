-- A turned button is hit where it shows, but no widget follows its scene when that moves.
local kit, stage, director = require("kit"), require("stage"), cc.Director:getInstance()
local scene = cc.Scene:create()
scene:setPosition(60,0)
local b=kit.add(scene,"b",ccui.Button:create("red.png"),100,160) b:addClickEventListener(function() print("b",director:getTotalFrames()) end)
local t=kit.add(scene,"t",ccui.Button:create("green.png"),300,160) t:setScale(3) t:setRotation3D(cc.vec3(0,60,0)) t:addClickEventListener(function() print("t",director:getTotalFrames()) end)
return scene
