-- Each draw of a GLNode's handler is a draw call, in the scene's space until it loads the node's matrix.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

local draw, texture = cc.DrawPrimitives, cc.Director:getInstance():getTextureCache():addImage("green.png")
texture:retain()
kit.sprite(scene, "before", "red.png", 40, 280)
kit.add(scene, "idle", gl.glNodeCreate())
kit.sprite(scene, "between", "red.png", 100, 280)
local node = kit.add(scene, "node", gl.glNodeCreate(), 240, 120)
node:setRotation(-10)

local corners = gl.createBuffer()
gl.bindBuffer(gl.ARRAY_BUFFER, corners.buffer_id)
gl.bufferData(gl.ARRAY_BUFFER, 9, { 0, 100, -1, 80, 100, -1, 40, 170, -1 }, gl.STATIC_DRAW)
local colors = gl.createBuffer()
gl.bindBuffer(gl.ARRAY_BUFFER, colors.buffer_id)
gl.bufferData(gl.ARRAY_BUFFER, 9, { 1, 0, 0, 0, 1, 0, 0, 0, 1 }, gl.STATIC_DRAW)
gl.bindBuffer(gl.ARRAY_BUFFER, 0)
local waves = cc.GLProgram:createWithByteArrays(
    "attribute vec4 a_position; varying vec2 v; void main() { v = a_position.xy; gl_Position = CC_MVPMatrix * (a_position + vec4(100.0, 0.0, 0.0, 0.0)); }",
    "varying vec2 v; uniform float pitch; void main() { gl_FragColor = vec4(0.5 + 0.5 * sin(v.x / pitch), 0.4, 0.8, 1.0); }")
waves:retain()

node:registerScriptDrawHandler(function(transform)
    draw.drawSolidRect(cc.p(10, 10), cc.p(60, 50), cc.c4f(0, 0.5, 0.5, 0.5))
    kmGLPushMatrix()
    kmGLLoadMatrix(transform)
    draw.drawColor4B(255, 255, 0, 255)
    draw.drawSolidCircle(cc.p(-100, 0), 40, 0, 12, 1, 1.5)
    draw.drawRect(cc.p(0, 0), cc.p(30, 20))
    texture:drawInRect(cc.rect(80, -60, 90, 50))
    gl.bindBuffer(gl.ARRAY_BUFFER, corners.buffer_id)
    gl.glEnableVertexAttribs(cc.VERTEX_ATTRIB_FLAG_POSITION + cc.VERTEX_ATTRIB_FLAG_COLOR)
    gl.vertexAttribPointer(cc.VERTEX_ATTRIB_POSITION, 2, gl.FLOAT, false, 12, 0)
    gl.bindBuffer(gl.ARRAY_BUFFER, colors.buffer_id)
    gl.vertexAttribPointer(cc.VERTEX_ATTRIB_COLOR, 3, gl.FLOAT, false, 0, 0)
    for _, program in ipairs({ cc.GLProgramCache:getInstance():getGLProgram("ShaderPositionColor"), waves }) do
        program:use()
        program:setUniformsForBuiltins()
        if program == waves then program:setUniformLocationF32(gl.getUniformLocation(program:getProgram(), "pitch"), 6) end
        gl.drawArrays(gl.TRIANGLES, 0, 3)
    end
    gl.bindBuffer(gl.ARRAY_BUFFER, 0)
    kmGLPopMatrix()
end)
kit.sprite(scene, "after", "red.png", 160, 280)

return scene
