-- Skinned meshes
-- Each koi is a lab.SkinnedMesh on a chain of bones, which are plain nodes that actions turn. A mesh batches like a
-- sprite of its texture: with its shadow and its fry. Only the glints between them break that, for 8 draw calls.
-- Try: change `GLINT_Z = 0` to `GLINT_Z = 1` for 4 draw calls.
local GLINT_Z = 0
local BONES, ROWS, WIDTH, LENGTH = 5, 16, 96, 256

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/world.plist")
local scene = cc.Scene:create()
cc.LayerGradient:create(cc.c4b(72, 178, 196, 255), cc.c4b(22, 84, 128, 255), cc.p(0.4, -1)):addTo(scene)

local function newSpine(beat)
    local bones = {}
    for i = 1, BONES do
        local bone = cc.Node:create()
        if i == 1 then bone:move(WIDTH / 2, LENGTH) else bone:move(0, -LENGTH / BONES):addTo(bones[i - 1]) end
        local function turn(way) return cc.EaseSineInOut:create(cc.RotateTo:create(beat, way * i * 3.5)) end
        local function sway() bone:runAction(cc.RepeatForever:create(cc.Sequence:create(turn(-1), turn(1)))) end
        bone:runAction(cc.Sequence:create(cc.DelayTime:create(i * beat / 4), cc.CallFunc:create(sway)))
        bones[i] = bone
    end
    return bones
end

-- A ladder of vertices from head to tail. Each rung is shared between the two bones whose middles are nearest.
local function newBody(bones)
    local vertices, triangles = {}, {}
    for row = 0, ROWS do
        local along = math.max(1, math.min(row / ROWS * BONES + 0.5, BONES))
        local bone = math.min(math.floor(along), BONES - 1)
        for side = 0, 1 do
            vertices[#vertices + 1] = { x = side * WIDTH, y = LENGTH * (1 - row / ROWS),
                bones = { bone, bone + 1 }, weights = { bone + 1 - along, along - bone } }
        end
        for _, corner in ipairs(row < ROWS and { 1, 2, 3, 3, 2, 4 } or {}) do
            triangles[#triangles + 1] = row * 2 + corner
        end
    end
    return lab.SkinnedMesh:create("lab/fish.png", { bones = bones, vertices = vertices, triangles = triangles })
end

local function addKoi(x, y, radius, angle, seconds)
    local orbit = cc.Node:create():move(x, y):addTo(scene)
    orbit:setRotation(angle)
    orbit:runAction(cc.RepeatForever:create(cc.RotateBy:create(seconds, -360)))
    for _, isShadow in ipairs({ true, false }) do
        local bones = newSpine(seconds / 24)
        local body = newBody(bones):move(radius + (isShadow and 12 or 0), isShadow and -150 or -138):addTo(orbit)
        for i, bone in ipairs(bones) do bone:setRotation(i == 1 and -14 or 11) end
        if isShadow then body:setColor(cc.c3b(0, 20, 50)) body:setOpacity(60) end
    end
    for i = 1, 3 do
        display.newSprite("lab/fish.png", radius - 75 + i % 2 * 30, i * 44 - 110):addTo(orbit):setScale(0.22)
    end
    local glint = display.newSprite("lab/spark.png", x + radius / 3, y + 40):addTo(scene, GLINT_Z)
    glint:runAction(cc.RepeatForever:create(cc.Sequence:create(cc.FadeTo:create(1, 40), cc.FadeIn:create(1))))
end

addKoi(270, 350, 130, 200, 19)
addKoi(500, 300, 100, 75, 15)
addKoi(680, 330, 130, 330, 22)

for i = 0, 27 do
    local x, y = i % 14 * 74 + i * 7 % 20, i < 14 and i * 11 % 22 or 640 - i * 11 % 22
    display.newSprite(i % 3 == 0 and "#rock.png" or "#bush.png", x, y):addTo(scene, 2):setScale(1.5)
    if i % 4 == 1 then display.newSprite("#flower.png", x, y + 22):addTo(scene, 3) end
end

return scene
