--[[ puzzle, format 1
title: Rainbow Slimes
kind: fix
par: 4
moves: local-z, shader-state
brief: This game has moved to Axmol. One image and one custom program make slimes of three colours, and each slime is a
    draw call. Sorting them by colour is only half of the answer.
hint: In Axmol a custom program never batches, even with one shared state, until the state has a batch id.
hint: state:updateBatchId() makes the id from the uniforms as they are then, so call it after setUniform.
hint: Add that call to tint. Then give each colour a local Z of its own, with kind as the last argument of kit.sprite.
lesson: Axmol batches neighbours whose states have one batch id. Set the uniforms, then call updateBatchId, before the
    node is first drawn. Call it too early, and all are drawn with the last one's uniforms.
]]
lab.configure({ engine = "axmol" })
local kit = require("lab.kit")

local scene = ax.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

local programs = axb.ProgramManager:getInstance()
local program = programs:loadProgram("positionTextureColor_vs", "hsv_fs")
local function tint(sprite, hue)
    local state = axb.ProgramState:new(program)
    state:setUniform("u_hsv", ax.bytearray.from_vec3(ax.vec3(hue, 1, 1)))
    sprite:setProgramState(state)
end

for i = 1, 12 do
    local kind, x, y = i % 3, i * 72 + 12, 110 + i % 2 * 150
    local slime = kit.sprite(scene, "slime" .. i, "lab/slime.png", x, y)
    tint(slime, kind * 120)
end

return scene
