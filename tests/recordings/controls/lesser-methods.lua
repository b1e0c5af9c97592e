-- Methods that few games call, and what they answer.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

local image = cc.Image:new()
image:initWithImageFile("photo.jpg")
kit.show("image", image:getFileType(), image:getBitPerPixel(), image:hasAlpha(), image:isCompressed(), image:getRenderFormat())
cc.Image:setPNGPremultipliedAlphaEnabled(false)
kit.add(scene, "ground", cc.LayerColor:create(cc.c4b(40, 40, 90, 255)))
kit.show("taken as it is", kit.sprite(scene, "bright", "spark.png", 60, 260):getTexture():hasPremultipliedAlpha())
cc.Image:setPNGPremultipliedAlphaEnabled(true)

local frame = cc.SpriteFrame:create("panel.png", cc.rect(0, 0, 30, 30))
frame:setCenterRectInPixels(cc.rect(10, 10, 10, 10))
kit.add(scene, "sliced", cc.Sprite:createWithSpriteFrame(frame), 200, 260):setContentSize(cc.size(120, 70))

local shaded = kit.sprite(scene, "shaded", "green.png", 340, 260)
shaded:updateDisplayedOpacity(100)
kit.show("shaded", shaded:getDisplayedOpacity(), shaded:getResourceName(), shaded:getResourceType())

local button = kit.add(scene, "button", ccui.Button:create("button.png", "button-down.png"), 60, 160)
button:resetNormalRender()
local unified = kit.add(scene, "unified", ccui.ImageView:create("blue.png"), 200, 160)
unified:setUnifySizeEnabled(true)
unified:setContentSize(cc.size(90, 30))
stage.showBox(unified)

local rich = ccui.RichText:createWithXML("<a href='x'>link</a>", { KEY_FONT_FACE = "DejaVuSans.ttf", KEY_FONT_SIZE = 24, KEY_ANCHOR_FONT_COLOR_STRING = "#ff8000" })
local icon = ccui.RichElementImage:create(1, cc.c3b(255, 255, 255), 255, "red.png")
icon:setWidth(70)
icon:setHeight(12)
rich:pushBackElement(icon)
kit.add(scene, "rich", rich, 360, 160)
kit.show("rich", rich:getFontSize(), rich:getAnchorFontColor3B().g, rich:stringWithColor3B(cc.c3b(1, 2, 255)))

local control = cc.ControlButton:create("Go", "Arial", 20)
control:registerControlEventHandler(function(_, event) kit.show("event", event) end, cc.CONTROL_EVENTTYPE_TOUCH_UP_INSIDE)
control:sendActionsForControlEvents(cc.CONTROL_EVENTTYPE_TOUCH_UP_INSIDE)
kit.show("control", tolua.iskindof(control, "cc.Control"), control:getHorizontalOrigin(), control:getTitleTTFSizeForState(1), control:isPushed())

local moved = mat4_multiply(mat4_createRotationZ(scene:getNodeToParentTransform(), 0.5), mat4_createTranslation(10, 20, 0))
local back = mat4_getInversed(moved)
kit.show("matrices", moved[13], moved[14], back[2] * 100, back[13], mat4_multiply(moved, back)[1])
kit.sprite(scene, "twice", "ring.png", 100, 60):setOpacity(100)
stage.cues(scene, { [3] = function() scene:getChildByName("twice"):draw() end })

return scene
