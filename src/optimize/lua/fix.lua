-- The rest of this file finds the nodes and edits them, each just before it is first drawn.
--
-- A path is the names of a node's ancestors and its own. "#2" is the second unnamed child that its parent has had,
-- and "icon#2" the second one called "icon".

---@class fix.Rule
---@field edit string a key of `fix.edits`; the other fields are its arguments
---@field nodes string[] paths

---@class fix.Stage
---@field number integer
---@field rules table<string, fix.Rule[]> by path, until the node is found
---@field paths table<cc.Node, string>
---@field parents table<cc.Node, cc.Node> as first seen
---@field tallies table<string, integer>

local fix = {
    ---@type table<string, fun(node: cc.Node, rule: table, stage: fix.Stage)>
    edits = {},
    ---@type table<cc.Node, integer> the nodes made here, each with the number of its stage
    made = {},
    ---@type fun()[] run once, when a stage has edited all the nodes that a frame has brought
    afterwards = {},
    ---@type fun()[] run before every frame
    always = {},
}

-- The parts of a node that are not among its children.
local DOORS = {
    { class = "cc.ClippingNode", step = ":stencil", method = "getStencil" },
    { class = "ccui.Button", step = ":title", method = "getTitleRenderer" },
    { class = "ccui.ScrollView", step = ":content", method = "getInnerContainer", hasTheChildren = true },
}

---Names the nodes that are new, and adds them to `found`, parents first.
---@param stage fix.Stage
---@param node cc.Node
---@param name string
---@param parent? cc.Node
---@param found cc.Node[]
local function look(stage, node, name, parent, found)
    if not stage.paths[node] and (fix.made[node] or 0) < stage.number then
        local path = (parent and stage.paths[parent] .. "/" or "") .. name
        local tally = (stage.tallies[path] or 0) + 1
        stage.tallies[path], stage.parents[node] = tally, parent
        stage.paths[node] = (tally > 1 or name == "") and path .. "#" .. tally or path
        found[#found + 1] = node
    end
    -- A node that was made here has no path.
    local known = stage.paths[node] and node or parent
    for _, door in ipairs(DOORS) do
        local part = tolua.iskindof(node, door.class) and node[door.method](node)
        if part then
            look(stage, part, door.step, known, found)
            if door.hasTheChildren then return end
        end
    end
    -- These are the engine's own methods, since a game's classes may have others of the same name.
    cc.Node.sortAllChildren(node)
    for _, child in ipairs(cc.Node.getChildren(node)) do
        if not tolua.iskindof(child, "cc.Camera") then
            look(stage, child, cc.Node.getName(child):match("^[A-Za-z0-9_. -]*$") or "", known, found)
        end
    end
end

---@param stage fix.Stage
---@param scene cc.Scene
local function edit(stage, scene)
    local found = {}
    look(stage, scene, "scene", nil, found)
    for _, node in ipairs(found) do
        local path = stage.paths[node]
        for _, rule in ipairs(stage.rules[path] or {}) do fix.edits[rule.edit](node, rule, stage) end
        stage.rules[path] = nil
    end
    for _, work in ipairs(fix.afterwards) do work() end
    fix.afterwards = {}
end

---@param lists fix.Rule[][] each is applied to the scene as the one before has left it
function fix.start(lists)
    local director, stages = cc.Director:getInstance(), {}
    for number, list in ipairs(lists) do
        local rules = {}
        for _, rule in ipairs(list) do
            for _, path in ipairs(rule.nodes) do
                rules[path] = rules[path] or {}
                table.insert(rules[path], rule)
            end
        end
        stages[number] = { number = number, rules = rules, paths = {}, parents = {}, tallies = {} }
    end
    local function update()
        local scene = director:getRunningScene()
        for _, stage in ipairs(stages) do
            if scene and next(stage.rules) then edit(stage, scene) end
        end
        for _, work in ipairs(fix.always) do work() end
    end
    for _, event in ipairs({ "director_before_draw", "director_after_set_next_scene" }) do
        local listener = cc.EventListenerCustom:create(event, update)
        director:getEventDispatcher():addEventListenerWithFixedPriority(listener, 1000000)
    end
end

function fix.edits.globalZ(node, rule)
    node:setGlobalZOrder(rule.z)
end

function fix.edits.localZ(node, rule)
    node:getParent():reorderChild(node, rule.z)
end
