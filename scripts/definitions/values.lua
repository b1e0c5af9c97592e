---@meta
-- The engine's API as batchlab binds it, for the Lua language server.

cc, ccui, ccs, ccb, ccexp, sp, gl, tolua = {}, {}, {}, {}, {}, {}, {}, {}

---@alias cc.Color3B { r: number, g: number, b: number }
---@alias cc.Color4B { r: number, g: number, b: number, a: number? }
---@alias cc.Color4F { r: number, g: number, b: number, a: number }
---@alias cc.Vec3 { x: number, y: number, z?: number }
---@alias cc.Vec4 { x: number, y: number, z: number, w: number }
---@alias cc.BlendFunc { src: integer, dst: integer }
---@alias cc.AffineTransform { a: number, b: number, c: number, d: number, tx: number, ty: number }
---@alias cc.ResolutionPolicy integer
---@alias cc.Handler integer
---@alias gl.BlendFactor integer
---@alias gl.Filter integer
---@alias gl.Wrap integer
---@alias cc.TTFConfig { fontFilePath: string, fontSize: number?, [string]: any }
---@alias cc.FontDefinition { fontName: string?, fontSize: number?, [string]: any }
