-- A ComponentLua lends its script's fields to its whole class, as in the engine: the last one made decides.
local host = ...

local create, methods = cc.ComponentLua.create, getmetatable(cc.ComponentLua)

host.extendClass("cc.ComponentLua", {
    create = function(class, file)
        local component = create(class, file)
        for key, value in pairs(component:getScriptObject() or {}) do rawset(methods, key, value) end
        return component
    end,
})
