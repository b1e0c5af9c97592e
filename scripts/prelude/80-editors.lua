-- What a game's framework adds for Cocos Studio and CocosBuilder. A game that carries its own replaces these.

local loadScene = ccs.SceneReader.createNodeWithSceneFile
local COCOS_STUDIO = 1

---A scene's triggers go to the framework, which runs them in Lua.
---@param file string
---@param attach? integer 1 puts what a component draws in place of its node
---@return cc.Node?
---@diagnostic disable-next-line: duplicate-set-field
function ccs.SceneReader:createNodeWithSceneFile(file, attach)
    local root, triggers = loadScene(self, file, attach)
    local parse = rawget(_G, "__onParseConfig")
    if triggers and parse then parse(COCOS_STUDIO, triggers) end
    return root
end

---Gives a table its outlets, and has its functions called.
---@param proxy cc.CCBProxy
---@param target? table
---@param source any a reader or a manager
---@param getters string how the names of the source's lists start
local function connect(proxy, target, source, getters)
    if not target then return end
    local function list(name) return source[getters .. name](source) end
    local outlets, callers, events = list("OutletNodes"), list("CallbackNodes"), list("CallbackControlEvents")
    for place, name in ipairs(list("CallbackNames")) do
        if type(target[name]) == "function" then proxy:setCallback(callers[place], target[name], events[place]) end
    end
    for place, name in ipairs(list("OutletNames")) do target[name] = outlets[place] end
end

---Loads a `.ccbi` file, and connects it to `owner` and to its controllers in `ccb`.
---@param file string
---@param proxy cc.CCBProxy
---@param owner? table
---@return cc.Node?
function _G.CCBReaderLoad(file, proxy, owner)
    local reader = proxy:createCCBReader()
    local root = reader:load(file)
    connect(proxy, owner, reader, "getOwner")
    for _, manager in ipairs(reader:getAnimationManagersForNodes()) do
        local controller = _G.ccb[manager:getDocumentControllerName()]
        if controller then controller.mAnimationManager = manager end
        connect(proxy, controller, manager, "getDocument")
        for _, key in ipairs(manager:getKeyframeCallbacks()) do
            local target = ({ ["1:"] = controller, ["2:"] = owner })[key:sub(1, 2)]
            local callback = target and target[key:sub(3)]
            if callback then manager:setCallFuncForLuaCallbackNamed(cc.CallFunc:create(callback), key) end
        end
        -- It began before it had those callbacks.
        local first = manager:getAutoPlaySequenceId()
        if first ~= -1 then manager:runAnimationsForSequenceIdTweenDuration(first, 0) end
    end
    return root
end
