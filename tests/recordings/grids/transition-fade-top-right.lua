-- TransitionFadeTR shrinks the tiles of the old scene, last at the top right.
local kit, stage, director = require("kit"), require("stage"), cc.Director:getInstance()
local scene = cc.Scene:create()
scene:addChild(stage.poster(cc.c4b(110, 40, 40, 255), "hero"))
stage.cues(scene, {[3]=function()
local s=cc.Scene:create() s:addChild(stage.poster(cc.c4b(40, 60, 120, 255), "item")) director:replaceScene(cc.TransitionFadeTR:create(.61,s)) end})
return scene
