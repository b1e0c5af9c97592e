-- A listener hears a touch once for each camera.
local kit, stage, director = require("kit"), require("stage"), cc.Director:getInstance()
local scene = cc.Scene:create()
scene:addChild(cc.Scene:create())
local l=cc.EventListenerTouchOneByOne:create() for _,p in ipairs{"BEGAN","ENDED"} do l:registerScriptHandler(function() print(p) return true end, cc.Handler["EVENT_TOUCH_"..p]) end scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(l,scene)
return scene
